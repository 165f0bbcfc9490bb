#include "ui/paint/labels.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

#include <QCache>
#include <QPainter>
#include <QPainterPath>

#include <map>

namespace defilade::ui {
namespace {

QFont labelFont(bool minor = false) {
    return minor ? mapFont(10, QFont::Medium) : mapFont(12, QFont::DemiBold);
}

double coveredBy(const std::vector<QRectF>& others, const QRectF& box) {
    double covered = 0;
    for (const QRectF& other : others) {
        const QRectF common = box & other;
        covered += common.width() * common.height();
    }
    return covered;
}

QRectF movedInto(const QRectF& screen, QRectF box) {
    box.moveLeft(std::max(screen.left(), std::min(box.left(), screen.right() - box.width())));
    box.moveTop(std::max(screen.top(), std::min(box.top(), screen.bottom() - box.height())));
    return box;
}

/// Letters with a halo are slow to draw, and a map has a hundred such words.
QImage pictureOfLettering(const Lettering& lettering, double ratio) {
    struct Look {
        int size;
        QFont::Weight weight;
        bool italic;
        QRgb ink;
    };
    constexpr std::array<Look, 5> looks{{{12, QFont::DemiBold, false, 0x181C24},
                                         {10, QFont::Medium, false, 0x3A2C1C},
                                         {10, QFont::Medium, false, 0x3A3E48},
                                         {11, QFont::Medium, true, 0x1C5A96},
                                         {9, QFont::Medium, false, 0x7A4A1C}}};
    thread_local QCache<QString, QImage> kept(1000);
    const QString key = QString("%1 %2 ").arg(static_cast<int>(lettering.style)).arg(ratio) + lettering.text;
    if (const QImage* picture = kept.object(key)) {
        return *picture;
    }
    const Look& look = looks.at(static_cast<std::size_t>(lettering.style));
    QFont font = mapFont(look.size, look.weight);
    font.setItalic(look.italic);
    const QFontMetricsF metrics(font);
    const QString text = metrics.elidedText(lettering.text, Qt::ElideRight, 240);
    QImage picture((QSizeF(metrics.horizontalAdvance(text) + 6, metrics.height() + 2) * ratio).toSize(),
                   QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainterPath letters;
    letters.addText(3, 1 + metrics.ascent(), font, text);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(letters, linePen(faded(Qt::white, 190), 2.8));
    painter.fillPath(letters, QColor(look.ink));
    painter.end();
    kept.insert(key, new QImage(picture));
    return picture;
}

} // namespace

void LabelLayout::add(const QRectF& mark, const QString& text, const QColor& colour, bool centred) {
    avoid(centred ? QRectF() : mark);
    labels_.push_back(
        {mark, QFontMetricsF(labelFont()).elidedText(text, Qt::ElideRight, 400), colour, centred});
}

void LabelLayout::addMinor(const QRectF& mark, const QString& text, const QColor& colour) {
    add(mark, text, colour);
    labels_.back().minor = true;
}

std::vector<QRectF> LabelLayout::arrange(const QRectF& screen) const {
    const auto areaOf = [](const QRectF& box) { return box.width() * box.height(); };
    std::vector<QRectF> placed;
    for (const Label& label : labels_) {
        QRectF box(
            0, 0, QFontMetricsF(labelFont(label.minor)).horizontalAdvance(label.text) + (label.minor ? 5 : 8),
            label.minor ? 13 : 17);
        std::pair best{std::numeric_limits<double>::max(), box};
        for (int choice = label.centred ? -1 : 0; choice < 24 && best.first > 0; ++choice) {
            constexpr std::array<QPointF, 8> ways{
                {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
            const QPointF way = choice < 0 ? QPointF() : ways.at(choice % 8);
            const int ring = choice / 8;
            const QSizeF reach = (label.mark.size() + box.size()) / 2 + QSizeF(3, 3 + 18 * ring);
            box.moveCenter(label.mark.center() + QPointF(way.x() * reach.width(), way.y() * reach.height()));
            double covered = screen.intersects(label.mark) && !screen.contains(box)
                                 ? areaOf(box) - areaOf(box & screen)
                                 : 0;
            covered += coveredBy(taken_, box) + 4 * coveredBy(placed, box);
            if (covered < best.first) {
                best = std::pair{covered, box};
            }
        }
        const QRectF whole = screen.intersects(best.second) ? movedInto(screen, best.second) : best.second;
        const bool ofUnseen = whole != best.second && !screen.intersects(label.mark.adjusted(-1, -1, 1, 1));
        const bool crowded =
            coveredBy(placed, whole) > 0 || (label.minor && coveredBy(taken_, whole) > areaOf(whole) / 4);
        placed.push_back(ofUnseen || crowded ? QRectF() : whole);
    }
    return placed;
}

void LabelLayout::drawLetterings(QPainter& painter, const QRectF& screen, std::vector<QRectF> taken) const {
    constexpr double betweenRepeats = 260;
    taken.insert(taken.end(), taken_.begin(), taken_.end());
    std::vector<Lettering> all = letterings_;
    std::ranges::stable_sort(all, {}, &Lettering::style);
    const double ratio = std::min(4.0, std::sqrt(std::abs(painter.deviceTransform().determinant())));
    std::multimap<QString, QPointF> drawn;
    for (const Lettering& lettering : all) {
        const auto [first, last] = drawn.equal_range(lettering.text);
        if (!screen.contains(lettering.pixel) || std::any_of(first, last, [&](const auto& same) {
                return QLineF(same.second, lettering.pixel).length() < betweenRepeats;
            })) {
            continue;
        }
        const QPointF along = lettering.along.x() < 0 ? -lettering.along : lettering.along;
        const QImage picture = pictureOfLettering(lettering, along.y() == 0 ? ratio : 2 * ratio);
        QRectF box(QPointF(), picture.deviceIndependentSize());
        // A summit's mark is the first letter, and stands on the place.
        box.translate(lettering.style == Lettering::Style::Summit ? -7 : -std::round(box.width() / 2),
                      -std::round(box.height() / 2));
        const QTransform placing =
            QTransform::fromTranslate(std::round(lettering.pixel.x()), std::round(lettering.pixel.y()))
                .rotateRadians(std::atan2(along.y(), along.x()));
        const QRectF room = placing.mapRect(box).adjusted(-3, -3, 3, 3);
        if (coveredBy(taken, room) > 0 || !screen.contains(placing.mapRect(box))) {
            continue;
        }
        taken.push_back(room);
        drawn.emplace(lettering.text, lettering.pixel);
        painter.save();
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setTransform(placing, true);
        painter.drawImage(box, picture);
        painter.restore();
    }
}

void LabelLayout::draw(QPainter& painter, const QRectF& screen) const {
    const std::vector<QRectF> places = arrange(screen);
    drawLetterings(painter, screen, places);
    // One that had to go out of its way is tied to its mark.
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        const auto nearestIn = [](const QRectF& box, QPointF to) {
            return QPointF(std::clamp(to.x(), box.left(), box.right()),
                           std::clamp(to.y(), box.top(), box.bottom()));
        };
        const QPointF end = nearestIn(places[i], labels_[i].mark.center());
        if (const QLineF tie(nearestIn(labels_[i].mark.normalized(), end), end);
            !places[i].isNull() && tie.length() > 6) {
            painter.setPen(linePen(faded(Qt::white, 200), 3));
            painter.drawLine(tie);
            painter.setPen(linePen(labels_[i].colour, 1.1));
            painter.drawLine(tie);
        }
    }
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        if (places[i].isNull()) {
            continue;
        }
        painter.setFont(labelFont(labels_[i].minor));
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(255, 255, 255, 215));
        painter.drawRoundedRect(places[i], 4, 4);
        painter.setPen(labels_[i].colour);
        painter.drawText(places[i], Qt::AlignCenter, labels_[i].text);
    }
}

} // namespace defilade::ui
