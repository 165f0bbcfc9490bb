#include "core/route/pace.h"

#include "core/base/clock.h"

namespace defilade {

std::string TimeBand::text() const {
    const double step = soonest < 300 ? 1 : 60;
    return formatSpan(std::round(soonest / step) * step) + " to " +
           formatSpan(std::round(latest / step) * step);
}

double Pace::on(WayKind kind) const {
    // In the dark a path is easier than open country, and harder than a road.
    const double onFootpath = (1 + offRoad_) / 2;
    switch (kind) {
    case WayKind::Road:
        return on(Ground::Road);
    case WayKind::Track:
        return platform_->trackPace;
    case WayKind::Footpath:
        return platform_->pathPace * onFootpath;
    case WayKind::Steps:
        return platform_->stepsPace * onFootpath;
    default:
        return 0;
    }
}

double Pace::on(const WayPiece& piece, const Terrain& terrain) const {
    const WayNetwork& network = terrain.ways();
    const double dry = on(network.wayOf(piece).kind);
    // Degrees. A made surface grips better than the ground, and a map's heights exaggerate its climbs.
    constexpr double allowance = 10;
    const auto index = static_cast<std::size_t>(&piece - network.pieces().data());
    const WayHeights& heights = *terrain.laid.heights;
    if (dry == 0 || !canCross(piece.depth) || heights.sheer[index] ||
        (network.wayOf(piece).kind != WayKind::Steps &&
         heights.sustained[index] > platform_->steepest + allowance)) {
        return 0;
    }
    if (piece.wet == 0) {
        return dry;
    }
    return 1 / (1 / dry + piece.wet / network.lengthOf(piece) * (1 / wading(dry) - 1 / dry));
}

} // namespace defilade
