#include "ui/import/crop_view.h"

#include "ui/paint/colours.h"
#include "ui/paint/furniture.h"
#include "ui/paint/symbols.h"

#include <QMouseEvent>

namespace defilade::ui {

CropView::CropView() {
    setObjectName("preview");
    setMinimumSize(380, 340);
    setCursor(Qt::CrossCursor);
}

void CropView::display(const QImage& picture, const Box& extent, const QString& text) {
    picture_ = picture;
    part_ = {};
    text_ = text;
    if (!picture.isNull() && extent_ != extent) {
        extent_ = extent;
        if (crop_ && !crop_->overlaps(extent)) {
            crop_.reset();
            Q_EMIT cropped();
        }
    }
    update();
}

void CropView::displayPart(const QImage& picture, const Box& extent) {
    part_ = picture;
    partExtent_ = extent;
    update();
}

void CropView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Dark));
    if (picture_.isNull()) {
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, text_);
        return;
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(viewport().toScreen(extent_), picture_);
    painter.drawImage(viewport().toScreen(partExtent_), part_);
    if (crop_) {
        QPainterPath kept;
        kept.addRect(viewport().toScreen(*crop_));
        QPainterPath rest = kept;
        rest.addRect(rect());
        painter.fillPath(rest, QColor(20, 24, 32, 120));
        strokeCased(painter, kept, linePen(colours::selection, 1.5), colours::ink);
    }
    paintScaleBar(painter, rect(), viewport().scale());
}

void CropView::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->position();
}

void CropView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF span = event->position() - pressedAt_;
    const Box box = boundsOf(viewport().toMap(pressedAt_), viewport().toMap(event->position()));
    const bool meant =
        !picture_.isNull() && std::min(std::abs(span.x()), std::abs(span.y())) >= 3 && box.overlaps(extent_);
    crop_ = meant ? std::optional(box) : std::nullopt;
    update();
}

void CropView::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (!crop_) {
        part_ = {};
    }
    Q_EMIT cropped();
}

} // namespace defilade::ui
