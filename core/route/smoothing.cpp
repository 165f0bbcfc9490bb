#include "core/route/smoothing.h"

#include "core/base/cancel.h"

namespace defilade {
namespace {

/// True if going straight between the ends of `stretch` is at least as clear of every stand-off as the
/// stretch.
bool keepsItsDistance(const DangerField& danger, std::span<const Point> stretch) {
    return std::ranges::all_of(danger.standOffs(), [&](const Shape& shape) {
        if (!shape.enteredBy(stretch.front(), stretch.back())) {
            return true;
        }
        const double gap = shape.distanceToCore(stretch.front(), stretch.back());
        for (std::size_t i = 1; i < stretch.size(); ++i) {
            if (shape.enteredBy(stretch[i - 1], stretch[i]) &&
                shape.distanceToCore(stretch[i - 1], stretch[i]) <= gap + 1e-9) {
                return true;
            }
        }
        return false;
    });
}

/// From each corner that is kept, goes on to the farthest one that it finds a fair shortcut to.
Polyline shortenOnce(const TerrainGraph& graph, const Polyline& route, const std::stop_token& stop) {
    std::vector<double> costTo{0};
    for (std::size_t i = 1; i < route.size(); ++i) {
        const Factors factors = graph.factorsOfStep(route, i).value_or(Factors{});
        costTo.push_back(costTo.back() + graph.weights().costOf(factors));
    }
    // One that saves much less than a shorter one would spend, on bad going, what that had saved.
    const auto savingOf = [&](std::size_t from, std::size_t to, double toMatch) -> std::optional<double> {
        constexpr double forFewerCorners = 0.05;
        const std::optional<Factors> straight = graph.factorsAlong(route[from], route[to]);
        if (!straight || graph.terrain().wallBetween(route[from], route[to])) {
            return std::nullopt;
        }
        const double cost = graph.weights().costOf(*straight);
        const double saving = costTo[to] - costTo[from] + costTo[to] * 1e-13 - cost;
        return saving >= std::max(0.0, toMatch - forFewerCorners * cost) &&
                       keepsItsDistance(graph.danger(), std::span(route).subspan(from, to - from + 1))
                   ? std::optional(saving)
                   : std::nullopt;
    };

    constexpr int patience = 8;
    const std::size_t last = route.size() - 1;
    Polyline kept{route.front()};
    for (std::size_t from = 0; from < last;) {
        throwIfCancelled(stop);
        std::size_t best = from + 1;
        int failures = 0;
        double mostSaved = 0;
        // Strides grow with the distance, which keeps a long straight from taking time in the square of its
        // length.
        for (std::size_t to = best; to < last && failures < patience;) {
            to = std::min(last, to + 1 + (to - from) / 16);
            const std::optional<double> saving = savingOf(from, to, mostSaved);
            if (saving) {
                best = to;
                mostSaved = std::max(mostSaved, *saving);
            }
            failures = saving ? 0 : failures + 1;
        }
        kept.push_back(route[best]);
        from = best;
    }
    return kept;
}

} // namespace

Polyline smoothed(const TerrainGraph& graph, Polyline route, const std::stop_token& stop) {
    for (std::size_t before = 0; route.size() > 2 && route.size() != before;) {
        before = route.size();
        route = shortenOnce(graph, route, stop);
    }
    return route;
}

} // namespace defilade
