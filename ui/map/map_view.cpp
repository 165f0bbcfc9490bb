#include "ui/map/map_view.h"

#include "ui/paint/furniture.h"

#include <QPainter>

namespace defilade::ui {

MapView::MapView(Workspace& workspace, Toolbox& toolbox, QWidget* parent)
    : Surface(workspace, toolbox, parent) {
    setObjectName("map");
    setAccessibleName("Map");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 200);
    connect(&ground_.worker(), &Worker::failed, &workspace, &Workspace::notice);
    connect(&ground_, &GroundImage::ready, this, &MapView::updateWhenWhole);

    connect(&workspace.document(), &Document::opened, this, [this, &workspace] {
        if (workspace.forking()) {
            return;
        }
        ground_.clear();
        overview_.clear();
        showWholeMap();
    });
}

Viewport MapView::wholeMap() const {
    return Viewport::fitting(terrain().grid.bounds(), size(), 6);
}

void MapView::showWholeMap() {
    view_ = wholeMap();
    fitted_ = true;
    update();
    leadLinked();
}

void MapView::zoom(QPointF pixel, double factor) {
    constexpr double widestCell = 160;
    const double farthest = wholeMap().scale() / 2;
    const double scale = std::clamp(view_.scale() * factor, farthest,
                                    std::max(farthest * 2, widestCell / terrain().grid.cellSize));
    look(between(view_.toMap(pixel), view_.centre(), view_.scale() / scale), scale);
}

void MapView::pan(QPointF from, QPointF to) {
    look(view_.centre() + view_.toMap(from) - view_.toMap(to), view_.scale());
}

void MapView::look(Point centre, double scale) {
    view_ = {terrain().grid.clamp(centre), scale, size()};
    fitted_ = false;
    update();
    leadLinked();
}

void MapView::linkWith(MapView& other) {
    linked_ = &other;
    other.linked_ = this;
}

void MapView::leadLinked() const {
    if (linked_ != nullptr) {
        linked_->fitted_ = fitted_;
        linked_->view_ =
            fitted_ ? linked_->wholeMap() : Viewport(view_.centre(), view_.scale(), linked_->size());
        linked_->update();
    }
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    view_ = fitted_ ? wholeMap() : Viewport(view_.centre(), view_.scale(), size());
}

void MapView::requestLand() {
    if (const double ratio = devicePixelRatioF(); isVisible()) {
        ground_.request(workspace().groundContent(perspective()),
                        {view_.centre(), view_.scale() * ratio, size() * ratio}, ratio);
    }
}

void MapView::showCamera(const std::optional<CameraMark>& camera) {
    if (camera_ != camera) {
        camera_ = camera;
        update();
    }
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    requestLand();

    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Dark));
    const Box drawn = ground_.extent().grown(1 / view_.scale());
    const Box wanted = view_.visible();
    const bool covered = drawn.low.x <= wanted.low.x && drawn.low.y <= wanted.low.y &&
                         drawn.high.x >= wanted.high.x && drawn.high.y >= wanted.high.y;
    if (!covered || ground_.image().isNull()) {
        overview_.request(workspace().groundContent(perspective()),
                          Viewport::fitting(terrain().grid.bounds(), {480, 480}), 0.7);
        drawGround(painter, overview_);
    }
    drawGround(painter, ground_);
    paintOverLand(painter, contourInterval(view_.scale(), terrain()),
                  workspace().overlayContent(perspective()));
    if (camera_) {
        paintCameraMark(painter, view_, *camera_);
    }
    paintScaleBar(painter, rect(), view_.scale());
    paintNorthArrow(painter, rect(), MgrsGrid(workspace().locator(), view_.centre()).bearingOfTop());
}

void MapView::drawGround(QPainter& painter, const GroundImage& ground) const {
    const QRectF whole = view_.toScreen(ground.extent());
    const QRectF target = whole & QRectF(rect());
    if (ground.image().isNull() || target.isEmpty()) {
        return;
    }
    const double scale = ground.image().width() / whole.width();
    painter.drawImage(target, ground.image(),
                      QRectF((target.topLeft() - whole.topLeft()) * scale, target.size() * scale));
}

} // namespace defilade::ui
