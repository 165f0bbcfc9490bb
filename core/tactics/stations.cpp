#include "core/tactics/stations.h"

#include <numbers>

namespace defilade {

Point stationOf(Formation formation, std::size_t number, double spacing) {
    const std::size_t pair = (number + 1) / 2;
    const double out = spacing * static_cast<double>(pair);
    const double side = number % 2 == 1 ? 1 : -1;
    if (formation == Formation::File) {
        return {0, spacing * static_cast<double>(number)};
    }
    return formation == Formation::Line ? Point{side * out, 0}
                                        : Point{side * out, out} * (1 / std::numbers::sqrt2);
}

double spacingOf(const Unit& leader, const Command* order) {
    const double onFoot = order != nullptr ? Command::closeSpacing : 5;
    const double usual = leader.groupOrder.spacing.value_or(leader.platform == Platform::Foot ? onFoot : 30);
    return order != nullptr ? order->spacing.value_or(usual) : usual;
}

Point stationOf(const Unit& leader, const Command* order, std::size_t number) {
    const bool ordered = order != nullptr && order->formation != Formation::Group;
    return stationOf(ordered ? order->formation : leader.groupOrder.formation, number,
                     spacingOf(leader, order));
}

LeaderTrack::LeaderTrack(Polyline ahead, const Polyline& trail, Point facing)
    : ahead_(std::move(ahead)), behind_{ahead_.front()}, facing_(facing) {
    behind_.insert(behind_.end(), trail.rbegin(), trail.rend());
}

Point LeaderTrack::headingAt(double metres, double span) const {
    const Point chord = at(metres + span) - at(metres - span);
    return length(chord) > 1e-3 ? chord * (1 / length(chord)) : facing_;
}

std::optional<double> LeaderTrack::find(Point place) const {
    constexpr double tolerance = 1e-4;
    double metres = 0;
    for (std::size_t i = 1; i < behind_.size(); ++i) {
        if (distance(place, nearestOnSegment(place, behind_[i - 1], behind_[i])) < tolerance) {
            return -metres - distance(behind_[i - 1], place);
        }
        metres += distance(behind_[i - 1], behind_[i]);
    }
    return place == behind_.front() ? std::optional(0.0) : std::nullopt;
}

Polyline LeaderTrack::part(double from, double to) const {
    Polyline way;
    double metres = 0;
    for (std::size_t i = 0; i < behind_.size() && metres > from; ++i) {
        if (metres < to) {
            way.push_back(behind_[i]);
        }
        metres -= distance(behind_[i], behind_[std::min(i + 1, behind_.size() - 1)]);
    }
    way.push_back(at(from));
    std::ranges::reverse(way);
    metres = 0;
    for (std::size_t i = 1; i < ahead_.size(); ++i) {
        metres += distance(ahead_[i - 1], ahead_[i]);
        if (metres >= to) {
            break;
        }
        way.push_back(ahead_[i]);
    }
    way.push_back(at(to));
    return way;
}

Point LeaderTrack::beside(double metres, Point station, double share) const {
    const Point heading = headingAt(metres, std::max(2.0, std::abs(station.x)));
    return at(metres) + Point{heading.y, -heading.x} * (station.x * share);
}

double LeaderTrack::spreadFor(Point station, double worst,
                              const std::function<double(Point, Point)>& seconds) const {
    const auto secondsIn = [&](double share) {
        constexpr int pieces = 6;
        double total = 0;
        Point from = beside(-station.y, station, share);
        for (int i = 1; i <= pieces; ++i) {
            const Point to = beside(laneLength * i / pieces - station.y, station, share);
            total += seconds(from, to);
            from = to;
        }
        return total;
    };
    const double allowed = worst * secondsIn(0) + 1;
    for (const double share : {1.0, 0.5}) {
        if (secondsIn(share) <= allowed) {
            return share;
        }
    }
    return 0;
}

Point LeaderTrack::placeOf(Point station, double spread, double metres,
                           const std::function<bool(Point, Point)>& clear) const {
    const double width = std::abs(station.x);
    for (const double share : {1.0, 0.5}) {
        if (width == 0 || share > spread) {
            continue;
        }
        const double along = metres - station.y - (1 - share) * width;
        const Point place = beside(along, station, share);
        if (clear(at(along), place) && clear(beside(along - width * share, station, share), place) &&
            clear(beside(along + width * share, station, share), place)) {
            return place;
        }
    }
    return at(metres - station.y - width * (station.x < 0 ? 0.75 : 0.25));
}

} // namespace defilade
