#pragma once

#include "core/base/grid.h"

#include <cstdint>
#include <memory>
#include <string>

namespace defilade {

/// A map or a photograph that lies on the land, for the eye alone. Copies share it.
class Backdrop {
public:
    /// The most pixels each way.
    static constexpr int largestSide = 4096;

    struct Picture {
        Grid grid;                         ///< A cell is a pixel.
        std::vector<std::uint32_t> pixels; ///< 0xAARRGGBB, row by row, and either opaque or all zero.
        std::string file; ///< The GeoTIFF that they were decoded from, which is what is stored.
    };

    Backdrop() = default;
    explicit Backdrop(Picture picture) : picture_(std::make_shared<Picture>(std::move(picture))) {}

    bool operator==(const Backdrop& other) const {
        return picture_ == other.picture_ ||
               (picture_ && other.picture_ && picture_->file == other.picture_->file);
    }

    /// Null if there is none.
    const Picture* picture() const { return picture_.get(); }

private:
    std::shared_ptr<const Picture> picture_;
};

} // namespace defilade
