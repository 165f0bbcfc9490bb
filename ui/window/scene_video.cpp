#include "ui/window/scene_video.h"

#include "ui/picture/video.h"
#include "ui/scene/scene_view.h"

#include <QPainter>

namespace defilade::ui {

SceneVideo::SceneVideo(Workspace& workspace, ViewArea& views, const VideoPacing& pacing, Path file)
    : workspace_(&workspace),
      views_(&views),
      file_(std::move(file)),
      shownBefore_(workspace.player().frame().tick),
      modeBefore_(views.mode()),
      frames_(framesOfVideo(workspace.player().recording(), pacing)) {
    if (!views.scene().isVisible()) {
        views.setMode(ViewArea::Mode::Scene);
    }
    workspace.player().seek(frames_.front().tick);
    views.scene().setFilming(0);
    connect(&poll_, &QTimer::timeout, this, &SceneVideo::goOn);
    poll_.start(5);
}

SceneVideo::~SceneVideo() {
    workspace_->player().seek(shownBefore_);
    views_->scene().setFilming(std::nullopt);
    views_->setMode(modeBefore_);
}

void SceneVideo::goOn() {
    if (workspace_->busy() || views_->scene().busy()) {
        return;
    }
    try {
        QImage picture = views_->scene().picture();
        QPainter painter(&picture);
        paintSubtitles(painter, views_->scene().rect(), workspace_->player().recording(), frames_[done_]);
        painter.end();
        VideoEncoder& encoder =
            encoder_ ? *encoder_ : encoder_.emplace(file_, picture.size(), VideoOptions::framesPerSecond);
        encoder.add(picture.size().width() - encoder.size().width() <= 1
                        ? picture.copy(QRect(QPoint(), encoder.size()))
                        : picture);
        Q_EMIT progressed(static_cast<double>(++done_) / static_cast<double>(frames_.size()));
        if (done_ < frames_.size()) {
            workspace_->player().seek(frames_[done_].tick);
            views_->scene().setFilming(static_cast<double>(done_) / static_cast<double>(frames_.size() - 1));
            return;
        }
        poll_.stop();
        encoder.finish();
        Q_EMIT finished();
    } catch (const Failure& failure) {
        poll_.stop();
        Q_EMIT failed(failure.what());
    }
}

} // namespace defilade::ui
