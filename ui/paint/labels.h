#pragma once

#include <QColor>
#include <QRectF>
#include <QString>

#include <cstdint>
#include <vector>

class QPainter;

namespace defilade::ui {

/// Words that are a part of the map. They are left out if there is no room once all else is placed.
struct Lettering {
    /// The first have first claim to room.
    enum class Style : std::uint8_t { Place, Summit, Road, Water, Contour };

    QPointF pixel;
    QString text;
    Style style = Style::Place;
    QPointF along{1, 0}; ///< The way that it reads, or the reverse.
};

/// Gathers labels and then puts each where it covers least of the marks and of the other labels.
class LabelLayout {
public:
    void avoid(const QRectF& room) { taken_.push_back(room); }
    /// It goes beside `mark`; or, if `centred` and there is room, right on it.
    void add(const QRectF& mark, const QString& text, const QColor& colour, bool centred = false);

    /// In smaller letters.
    void addMinor(const QRectF& mark, const QString& text, const QColor& colour);

    void add(const Lettering& lettering) { letterings_.push_back(lettering); }

    /// Where each label goes, in the order that they were added. One that would lie on another is left out,
    /// and has no room; so is a minor one that would lie well over a mark.
    std::vector<QRectF> arrange(const QRectF& screen) const;
    void draw(QPainter& painter, const QRectF& screen) const;

private:
    struct Label {
        QRectF mark;
        QString text;
        QColor colour;
        bool centred;
        bool minor = false;
    };

    void drawLetterings(QPainter& painter, const QRectF& screen, std::vector<QRectF> taken) const;

    std::vector<Lettering> letterings_;
    std::vector<QRectF> taken_;
    std::vector<Label> labels_;
};

} // namespace defilade::ui
