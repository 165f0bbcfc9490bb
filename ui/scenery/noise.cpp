#include "ui/scenery/noise.h"

#include "core/base/hash.h"

namespace defilade::ui {
namespace {

/// It repeats after `period`, which is a power of 2 up to 256.
double smoothNoise(double x, double y, unsigned period) {
    static const std::vector<float> table = [] {
        std::vector<float> values(std::size_t{256} * 256);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<float>(lotsFor(static_cast<std::int64_t>(i), 0, 0)[0]);
        }
        return values;
    }();
    // Truncating a figure that is never negative is much quicker than std::floor.
    constexpr double far = 0x1p32;
    const auto column = static_cast<std::int64_t>(x + far);
    const auto row = static_cast<std::int64_t>(y + far);
    const auto eased = [](double share) { return share * share * (3 - 2 * share); };
    const double across = eased(x + far - static_cast<double>(column));
    const double down = eased(y + far - static_cast<double>(row));
    const auto along = [&](std::int64_t line) {
        const float* values = &table[(line & (period - 1)) * 256];
        return values[column & (period - 1)] * (1 - across) + values[(column + 1) & (period - 1)] * across;
    };
    return along(row) * (1 - down) + along(row + 1) * down;
}

} // namespace

std::array<double, 4> lotsFor(std::int64_t column, std::int64_t row, int purpose) {
    const std::uint64_t bits = Hash().addBits(column).addBits(row).addBits(purpose).value();
    const auto part = [bits](unsigned shift) {
        return static_cast<double>(bits >> shift & 0xFFFFU) / 0x10000;
    };
    return {part(0), part(16), part(32), part(48)};
}

double noiseAt(Point place, double metres) {
    // Askew, or the blotches would line up with the map's cells.
    return smoothNoise((0.8 * place.x + 0.6 * place.y) / metres, (0.8 * place.y - 0.6 * place.x) / metres,
                       256);
}

const QImage& noisePicture() {
    static const QImage picture = [] {
        QImage image(256, 256, QImage::Format_RGBA8888);
        CellRect{0, 0, 256, 256}.forEach([&](Cell pixel) {
            const auto octave = [&](unsigned period) {
                return smoothNoise(pixel.column * period / 256.0, pixel.row * period / 256.0, period) - 0.5;
            };
            const auto byteOf = [](double value) {
                return std::clamp(static_cast<int>(128 + 255 * value), 0, 255);
            };
            image.setPixel(
                pixel.column, pixel.row,
                qRgb(byteOf(0.5 * octave(4) + 0.36 * octave(8) + 0.25 * octave(16) + 0.17 * octave(32) +
                            0.12 * octave(64) + 0.08 * octave(128)),
                     byteOf(0.15 * octave(8) + 0.25 * octave(32) + 0.35 * octave(64) + 0.45 * octave(256)),
                     0));
        });
        return image;
    }();
    return picture;
}

} // namespace defilade::ui
