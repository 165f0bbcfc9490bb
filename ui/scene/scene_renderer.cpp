#include "ui/scene/scene_renderer.h"

#include "core/base/problem.h"
#include "ui/scene/scene_graph.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuick3D>
#include <QQuickGraphicsDevice>
#include <QQuickItem>
#include <QQuickRenderControl>
#include <QQuickRenderTarget>
#include <QQuickWindow>
#include <QThread>

#include <future>
#include <mutex>

namespace defilade::ui {
namespace {

/// Has `work` done on the thread of `receiver`. The thread sanitizer cannot see Qt hand it over, but does see
/// the lock.
void post(QObject& receiver, std::function<void()> work) {
    static std::mutex handingOver;
    const std::scoped_lock posting(handingOver);
    QMetaObject::invokeMethod(
        &receiver,
        [work = std::move(work)] {
            {
                const std::scoped_lock posted(handingOver);
            }
            work();
        },
        Qt::QueuedConnection);
}

void postAndWait(QObject& receiver, const std::function<void()>& work) {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    post(receiver, [work, done] {
        work();
        done->set_value();
    });
    finished.wait();
}

} // namespace

struct SceneRenderer::Parts {
    QThread thread;
    QObject onThread; ///< What is called through it runs there.
    QOpenGLContext context;
    QOffscreenSurface surface;
    QQuickRenderControl control;
    QQuickWindow window{&control};
    QQmlEngine engine;
    std::optional<SceneGraph> graph;
    std::unique_ptr<QQuickItem> root;
    std::shared_ptr<const SceneContent> content;

    // Only the thread touches these.
    bool ready = false;
    std::optional<QOpenGLFramebufferObject> target;

    void begin() {
        if (context.makeCurrent(&surface)) {
            window.setGraphicsDevice(QQuickGraphicsDevice::fromOpenGLContext(&context));
            ready = control.initialize();
        }
    }

    /// The window's thread waits for this, as it reads the items.
    void takeItems(QSize pixels, double screenRatio) {
        if (!ready) {
            return;
        }
        context.makeCurrent(&surface);
        if (!target || target->size() != pixels || window.renderTarget().devicePixelRatio() != screenRatio) {
            target.emplace(pixels);
            QQuickRenderTarget texture = QQuickRenderTarget::fromOpenGLTexture(target->texture(), pixels);
            texture.setDevicePixelRatio(screenRatio);
            window.setRenderTarget(texture);
        }
        control.beginFrame();
        control.sync();
    }

    QImage draw(QSize most) {
        if (!ready) {
            return {};
        }
        control.render();
        control.endFrame();
        context.makeCurrent(&surface);
        QImage picture = target->toImage().convertToFormat(QImage::Format_RGB32);
        return picture.width() > most.width()
                   ? picture.scaled(most, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                   : picture;
    }

    void end(QThread* home) {
        context.makeCurrent(&surface);
        control.invalidate();
        context.makeCurrent(&surface);
        target.reset();
        context.doneCurrent();
        context.moveToThread(home);
    }
};

SceneRenderer::SceneRenderer() {
    if (QGuiApplication::platformName() == "offscreen" || !QOpenGLContext().create()) {
        throw Failure(noOpenGL);
    }
    QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL);
    parts_ = std::make_unique<Parts>();
    Parts& parts = *parts_;
    parts.context.setFormat(QQuick3D::idealSurfaceFormat());
    QQmlComponent scene(&parts.engine, QUrl("qrc:/qml/Scene.qml"));
    parts.root.reset(qobject_cast<QQuickItem*>(scene.create()));
    if (!parts.root || !parts.context.create()) {
        qWarning("%s", qPrintable(scene.errorString()));
        throw Failure(noOpenGL);
    }
    parts.root->setParentItem(parts.window.contentItem());
    parts.graph.emplace(*parts.root);
    parts.surface.setFormat(parts.context.format());
    parts.surface.create();
    parts.control.prepareThread(&parts.thread);
    parts.context.moveToThread(&parts.thread);
    parts.onThread.moveToThread(&parts.thread);
    parts.thread.start();
    post(parts.onThread, [&parts] { parts.begin(); });
}

SceneRenderer::~SceneRenderer() {
    postAndWait(parts_->onThread, [this] { parts_->end(thread()); });
    parts_->thread.quit();
    parts_->thread.wait();
    // In Qt 6.4, a texture tells its custom material that it has gone even if the material went first.
    for (const QObject* part : parts_->root->findChildren<QObject*>()) {
        if (part->inherits("QQuick3DTexture")) {
            disconnect(part, &QObject::destroyed, nullptr, nullptr);
        }
    }
}

void SceneRenderer::render(std::shared_ptr<const SceneContent> content, double ratio,
                           std::function<void(const QImage&)> done) {
    constexpr int largestSide = 4096;
    Parts& parts = *parts_;
    const QSize view = content->camera.size();
    const double sharpness =
        std::min(content->detail.sharpness > 1 ? std::max(content->detail.sharpness, ratio)
                                               : content->detail.sharpness,
                 1.0 * largestSide / std::max(view.width(), view.height()));
    // Qt Quick 3D goes by the screen's ratio in some places and by the target's in others, so they must
    // agree.
    const double screenRatio = parts.window.devicePixelRatio();
    const QSize size = (view * (sharpness / screenRatio)).expandedTo({1, 1});
    parts.graph->fill(*content);
    parts.window.setGeometry(QRect(QPoint(), size));
    parts.window.contentItem()->setSize(size);
    parts.root->setSize(size);
    parts.control.polishItems();
    postAndWait(parts.onThread, [&] { parts.takeItems(size * screenRatio, screenRatio); });
    parts.content = std::move(content);
    post(parts.onThread, [this, most = view * ratio, done = std::move(done)] {
        post(*this, [done, picture = parts_->draw(most)] { done(picture); });
    });
}

} // namespace defilade::ui
