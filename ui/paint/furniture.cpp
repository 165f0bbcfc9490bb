#include "ui/paint/furniture.h"

#include "ui/paint/colours.h"

#include <QPainter>

namespace defilade::ui {

namespace {

/// In pixels.
constexpr double longestBar = 170;
constexpr double roomBesideBar = 74;

} // namespace

void drawCard(QPainter& painter, const QRectF& box) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 45), 1));
    painter.setBrush(QColor(255, 255, 255, 236));
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void drawWords(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment alignment) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()),
                     alignment | Qt::AlignVCenter);
}

void paintScaleBar(QPainter& painter, const QRectF& screen, double scale) {
    const double metres = roundNumberBelow(longestBar / scale);
    const QString text = metres >= 1000 ? QString("%1 km").arg(metres / 1000) : QString("%1 m").arg(metres);
    const QRectF card(screen.left() + cardMargin, screen.bottom() - cardMargin - 26,
                      metres * scale + roomBesideBar, 26);
    const QRectF bar(card.left() + cardPadding, card.top() + 10, metres * scale, 6);
    painter.save();
    drawCard(painter, card);
    painter.setPen(QPen(colours::ink, 1));
    painter.setBrush(Qt::white);
    painter.drawRect(bar);
    painter.fillRect(bar.adjusted(0, 0, -bar.width() / 2, 0), colours::ink);
    drawWords(painter, card.adjusted(bar.width() + 18, 0, 0, 0), text, mapFont(11, QFont::Medium),
              colours::ink);
    painter.restore();
}

void paintNorthArrow(QPainter& painter, const QRectF& screen, double heading) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(screen.topLeft() + QPointF(cardMargin + 21, cardMargin + 21));
    painter.setPen(QPen(QColor(0, 0, 0, 45), 1));
    painter.setBrush(QColor(255, 255, 255, 236));
    painter.drawEllipse(QPointF(), 21, 21);
    painter.rotate(-heading);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::ink);
    painter.drawPolygon(QPolygonF({{0, -5}, {6, 14}, {0, 10}, {-6, 14}}));
    drawWords(painter, QRectF(-10, -19, 20, 13), "N", mapFont(11, QFont::Bold), colours::ink,
              Qt::AlignHCenter);
    painter.restore();
}

std::vector<QRectF> roomOfArrowAndScale(const QRectF& screen) {
    const QRectF inner = screen.adjusted(cardMargin, cardMargin, -cardMargin, -cardMargin);
    return {{inner.topLeft(), QSizeF(42, 42)},
            {inner.left(), inner.bottom() - 26, longestBar + roomBesideBar, 26}};
}

void paintCaption(QPainter& painter, const QRectF& screen, const QString& text) {
    const double width = std::min(QFontMetricsF(mapFont(11)).horizontalAdvance(text) + 2 * cardPadding + 2,
                                  screen.width() - 2 * cardMargin);
    const QRectF card(screen.left() + cardMargin, screen.bottom() - cardMargin - 26, width, 26);
    painter.save();
    drawCard(painter, card);
    drawWords(painter, card.adjusted(cardPadding, 0, -cardPadding, 0), text, mapFont(11), colours::ink);
    painter.restore();
}

} // namespace defilade::ui
