#include "ui/paint/colours.h"

#include <numbers>

namespace defilade::ui {
namespace {

/// With the matrices that Björn Ottosson published for OKLab.
QRgb fromOklab(double lightness, double a, double b) {
    const auto cube = [](double x) { return x * x * x; };
    const double l = cube(lightness + 0.3963377774 * a + 0.2158037573 * b);
    const double m = cube(lightness - 0.1055613458 * a - 0.0638541728 * b);
    const double s = cube(lightness - 0.0894841775 * a - 1.2914855480 * b);
    const auto encoded = [](double linear) {
        const double x = std::clamp(linear, 0.0, 1.0);
        return static_cast<int>(
            std::lround(255 * (x < 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055)));
    };
    return qRgb(encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

} // namespace

Ramp::Ramp(Oklch low, Oklch high, QRgb overflow) : overflow_(overflow) {
    for (std::size_t i = 0; i < colours_.size(); ++i) {
        const double share = static_cast<double>(i) / 255;
        const double hue = std::lerp(low.hue, high.hue, share) * std::numbers::pi / 180;
        const double chroma = std::lerp(low.chroma, high.chroma, share);
        colours_[i] = fromOklab(std::lerp(low.lightness, high.lightness, share), chroma * std::cos(hue),
                                chroma * std::sin(hue));
    }
}

const Ramp& Ramp::cost() {
    static const Ramp ramp({0.96, 0.15, 102}, {0.44, 0.13, 300}, qRgb(34, 24, 44));
    return ramp;
}

const Ramp& Ramp::danger() {
    static const Ramp ramp({0.85, 0.15, 78}, {0.58, 0.21, 28}, qRgb(112, 8, 28));
    return ramp;
}

const Ramp& Ramp::difference() {
    static const Ramp ramp = [] {
        const Ramp below({0.5, 0.14, 258}, {0.96, 0.02, 258}, 0);
        const Ramp above({0.96, 0.02, 45}, {0.56, 0.17, 45}, qRgb(110, 44, 4));
        Ramp both = above;
        const std::size_t half = both.colours_.size() / 2;
        for (std::size_t i = 0; i < half; ++i) {
            both.colours_.at(i) = below.colours_.at(2 * i);
            both.colours_.at(half + i) = above.colours_.at(2 * i + 1);
        }
        return both;
    }();
    return ramp;
}

QColor colourOf(Ground ground) {
    constexpr std::array<QColor, allGrounds.size()> table{{{238, 233, 211},
                                                           {247, 184, 96},
                                                           {166, 199, 146},
                                                           {120, 178, 222},
                                                           {84, 78, 80},
                                                           {255, 246, 226},
                                                           {208, 217, 166},
                                                           {176, 212, 203},
                                                           {196, 194, 200}}};
    return table[indexOf(ground)];
}

QString titleOf(Ground ground) {
    return capitalised(nameOf(ground));
}

QString capitalised(std::string_view word) {
    const QString text = QString::fromUtf8(word);
    return text.left(1).toUpper() + text.mid(1);
}

QColor fillOf(Affiliation side) {
    constexpr std::array<QColor, 4> fills{
        {{128, 224, 255}, {255, 128, 128}, {170, 255, 170}, {255, 255, 128}}};
    return fills.at(static_cast<std::size_t>(side));
}

QColor lineOf(Affiliation side) {
    constexpr std::array<QColor, 4> lines{{{16, 92, 232}, {196, 28, 36}, {16, 132, 64}, {150, 104, 0}}};
    return lines.at(static_cast<std::size_t>(side));
}

QColor colourOfFactor(std::size_t index) {
    constexpr std::array<QRgb, allFactors.size()> all{0x9AA3B0, 0x009E73, 0xE69F00,
                                                      0x56B4E9, 0xD55E00, 0xCC79A7};
    return all.at(index);
}

QColor colourOfPin(std::size_t index) {
    constexpr std::array<QRgb, 6> all{0xB5338A, 0xD55E00, 0x007A58, 0x6B46C1, 0x56B4E9, 0x8A6D00};
    return all.at(index % all.size());
}

QFont mapFont(int pixels, QFont::Weight weight) {
    QFont font("Inter");
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QString formatCompact(double value) {
    if (value < 0) {
        return "-" + formatCompact(-value);
    }
    QString suffix;
    for (const char* larger : {"k", "M", "G", "T"}) {
        if (value >= (suffix.isEmpty() ? 9999.5 : 999.5)) {
            value /= 1000;
            suffix = larger;
        }
    }
    const int decimals = (value > 0 && value < 99.95 ? 1 : 0) + (value > 0 && value < 9.995 ? 1 : 0);
    return QString::number(value, 'f', decimals) + suffix;
}

double roundNumberBelow(double limit) {
    const double power = std::pow(10, std::floor(std::log10(limit)));
    for (const double multiple : {5, 2}) {
        if (limit >= multiple * power) {
            return multiple * power;
        }
    }
    return power;
}

} // namespace defilade::ui
