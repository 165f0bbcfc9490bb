#pragma once

#include "core/scenario/scenario.h"

#include <QColor>
#include <QFont>

// The colours of the map, which are the same in the light and the dark theme.
namespace defilade::ui {

/// A colour scale whose lightness changes evenly in OKLab, so that it reads in order whatever the viewer's
/// colour vision, and in grey.
class Ramp {
public:
    /// Pale yellow through green and blue to violet.
    static const Ramp& cost();

    /// Amber to red.
    static const Ramp& danger();

    /// Blue through white to orange, for values on either side of 0.
    static const Ramp& difference();

    /// `share` is held to between 0 and 1.
    QRgb at(double share) const {
        return colours_[static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * 255)];
    }

    /// For values beyond the top of the scale. It is darker than all the rest.
    QRgb overflow() const { return overflow_; }

private:
    struct Oklch {
        double lightness;
        double chroma;
        double hue; ///< Degrees.
    };

    Ramp(Oklch low, Oklch high, QRgb overflow);

    std::array<QRgb, 256> colours_{};
    QRgb overflow_;
};

QColor colourOf(Ground ground);
QString titleOf(Ground ground);

/// The fill of an APP-6 frame.
QColor fillOf(Affiliation side);

/// For that side's lines.
QColor lineOf(Affiliation side);

/// For each of allFactors, and for each pinned route in turn. The first are from Okabe and Ito's set, which
/// can be told apart with any colour vision.
QColor colourOfFactor(std::size_t index);
QColor colourOfPin(std::size_t index);

namespace colours {

inline constexpr QColor ink{24, 28, 36};
inline constexpr QColor mutedInk{88, 94, 106};
inline constexpr QColor halo{255, 255, 255, 225};
inline constexpr QColor hazard{200, 32, 40};
inline constexpr QColor frontier{226, 24, 170};
inline constexpr QColor repair{40, 20, 170};
inline constexpr QColor ownRoute{20, 20, 20};
inline constexpr QColor opponentView{150, 16, 40};
inline constexpr QColor cursorView{0, 200, 190};
inline constexpr QColor earlierRoute{52, 58, 72};
inline constexpr QColor tiredness{226, 140, 20};
inline constexpr QColor suppression{126, 60, 190};
inline constexpr QColor replan{255, 196, 32};
inline constexpr QColor contour{122, 88, 52};
inline constexpr QColor selection{255, 214, 10};

} // namespace colours

inline QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

/// `share` of the way from `under` to `over`, opaque.
inline QRgb mixed(QRgb under, QRgb over, double share) {
    const auto weight = static_cast<unsigned>(share * 256);
    const auto lanes = [&](unsigned mask) {
        return ((under & mask) * (256 - weight) + (over & mask) * weight) >> 8U & mask;
    };
    return 0xFF000000U | lanes(0xFF00FFU) | lanes(0xFF00U);
}

/// The same over a pixel that may be clear, with its colour multiplied by its opacity.
inline QRgb laidOver(QRgb under, QRgb over, double share) {
    const auto weight = static_cast<unsigned>(share * 256);
    const unsigned opacity = ((under >> 24U) * (256 - weight) + 255 * weight) >> 8U;
    return (mixed(under, over, share) & 0xFFFFFFU) | opacity << 24U;
}

QFont mapFont(int pixels, QFont::Weight weight = QFont::Normal);

QString capitalised(std::string_view word);

/// Three or four figures, as in 8.25, 950 or 41.2k.
QString formatCompact(double value);

/// The largest of 1, 2, 5, 10, 20, 50… or their tenths that is not above `limit`.
double roundNumberBelow(double limit);

} // namespace defilade::ui
