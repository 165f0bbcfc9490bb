#pragma once

#include "ui/paint/projection.h"

#include <QImage>
#include <QWidget>

namespace defilade::ui {

/// A picture of all that could be imported, on which a drag marks the part to keep and a click clears the
/// mark.
class CropView : public QWidget {
    Q_OBJECT

public:
    CropView();

    /// `picture` covers `extent`. With a null one, `text` shows instead.
    void display(const QImage& picture, const Box& extent, const QString& text = {});

    /// A finer picture of the part that is kept, on which the view closes in until the mark is cleared.
    void displayPart(const QImage& picture, const Box& extent);

    const std::optional<Box>& crop() const { return crop_; }
    Viewport viewport() const {
        return part_.isNull() ? Viewport::fitting(extent_, size(), 8)
                              : Viewport::fitting(partExtent_, size(), 44);
    }

Q_SIGNALS:
    void cropped();

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    QImage picture_;
    Box extent_{{0, 0}, {1, 1}};
    QImage part_;
    Box partExtent_;
    QString text_;
    std::optional<Box> crop_;
    QPointF pressedAt_;
};

} // namespace defilade::ui
