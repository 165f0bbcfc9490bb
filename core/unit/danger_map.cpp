#include "core/unit/danger_map.h"

#include "core/base/gaps.h"
#include "core/sight/detection.h"

namespace defilade {
namespace {

/// Nobody walks along the very edge of what an opponent can see.
constexpr double rangeMargin = 0.1;

/// Danger is the chance of being noticed. From a certain sensor it falls from full beside the observer to
/// half at the limit of its range, so that a unit that cannot stay hidden still keeps away.
void markSeen(const Grid& grid, const Viewpoint& viewpoint, const Viewshed& viewshed, double strength,
              Raster<std::uint8_t>& seen) {
    const double range = std::max(viewpoint.sensor.range, grid.cellSize);
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.contains(cell)) {
            const double away = std::min(distance(grid.centreOf(cell), viewpoint.position) / range, 1.0);
            const double fading = viewpoint.sensor.model == SensorModel::Certain ? 1 - away / 2 : 1;
            const auto level =
                static_cast<std::uint8_t>(viewshed.seen[viewshed.window.indexOf(cell)] * strength * fading);
            seen.set(cell, std::max(seen.at(cell), level));
        }
    });
}

} // namespace

// What it could see is moved on by a third of the spread and widened by the rest. Nobody knows where it now
// looks from, so ground that conceals is the safer.
void DangerMap::markSpread(const Contact& contact, const View& view, double strength,
                           Raster<std::uint8_t>& seen) const {
    const Grid& grid = terrain_.grid;
    const double farthest = 3 * likelyRange(view.viewpoint.sensor);
    const double spread = contact.spread * farthest / (contact.spread + farthest) / grid.cellSize;
    if (!(spread >= 1)) {
        return;
    }
    const Point drift = contact.last.velocity * (spread / 3 / length(contact.last.velocity));
    const Cell shift{static_cast<int>(drift.x), static_cast<int>(-drift.y)};
    const Viewshed& viewshed = *view.viewshed;
    std::vector<Cell> watched;
    CellRect round;
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.seen[viewshed.window.indexOf(cell)] >= DangerField::fullView / 2) {
            watched.push_back(cell);
            round = round.joined(CellRect::of(cell));
        }
    });
    if (watched.empty()) {
        return;
    }
    const CellRect window =
        round.grown(static_cast<int>(std::min<double>(spread, Grid::largestSide)) + 1).within(grid.cells());
    std::vector<float> gaps(window.count(), 1e9F);
    for (const Cell cell : watched) {
        for (const Cell moved : {cell, cell + shift}) {
            if (window.contains(moved)) {
                gaps[window.indexOf(moved)] = 0;
            }
        }
    }
    measureGaps(window, gaps);
    window.forEach([&](Cell cell) {
        const double nearness = 1 - gaps[window.indexOf(cell)] / (spread * 2 / 3);
        if (nearness <= 0) {
            return;
        }
        const double level =
            DangerField::fullView / 2.0 * strength * nearness * grounds_[terrain_.ground.at(cell)].exposure;
        seen.set(cell, std::max(seen.at(cell), static_cast<std::uint8_t>(level)));
    });
}

void DangerMap::update(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs,
                       const Visibility& visibility, Commons& commons, const std::stop_token& stop) {
    forgetStaleViews(scenario, unit, commons);
    const std::vector<View> earlier = std::exchange(views_, {});
    const auto viewFrom = [&](Viewpoint viewpoint, double margin) -> const View& {
        viewpoint = visibility.cautious().limited(viewpoint, scenario.platforms[unit.platform].signature);
        // Danger by chance already tails off.
        viewpoint.sensor.range *=
            viewpoint.sensor.model == SensorModel::Certain || margin > rangeMargin ? 1 + margin : 1;
        const auto kept = std::ranges::find(earlier, viewpoint, &View::viewpoint);
        return views_.emplace_back(
            kept != earlier.end()
                ? *kept
                : View{viewpoint, commons.viewFrom(terrain_, grounds_, viewpoint, height_, stop)});
    };
    std::vector<View> posts;
    std::vector<std::pair<const Contact*, View>> roving;
    for (const Contact& contact : beliefs.contacts()) {
        // A soldier has the combat danger for those who are near, but still keeps out of a far post's view.
        const bool farPost =
            contact.last.briefed || (!contact.everMoved && contact.last.range > scenario.combat.horizon());
        if (contact.last.missing || (unit.tactical() && !farPost)) {
            continue;
        }
        if (contact.post && contact.everMoved) {
            posts.push_back(viewFrom(contact.post->viewpoint, rangeMargin));
        }
        const View& view = viewFrom(contact.feared, contact.last.moving ? Contact::driftShare : rangeMargin);
        if (!contact.everMoved && contact.stage == 0 && contact.spread == 0) {
            posts.push_back(view);
        } else {
            roving.emplace_back(&contact, view);
        }
    }
    markPosts(std::move(posts));
    Raster<std::uint8_t> seen = posts_.seen;
    for (const auto& [contact, view] : roving) {
        const double strength = 1 - static_cast<double>(contact->stage) / Contact::stages;
        markSeen(terrain_.grid, view.viewpoint, *view.viewshed, strength, seen);
        markSpread(*contact, view, strength, seen);
    }
    field_.setSeen(std::move(seen), posts_.seen);

    markStandOffs(scenario, unit, beliefs, commons, stop);
}

void DangerMap::markPosts(std::vector<View> views) {
    if (views == posts_.views && posts_.over.sameAs(shunned_)) {
        return;
    }
    posts_ = {std::move(views), shunned_, shunned_};
    for (const View& view : posts_.views) {
        markSeen(terrain_.grid, view.viewpoint, *view.viewshed, 1, posts_.seen);
    }
}

void DangerMap::markStandOffs(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs,
                              Commons& commons, const std::stop_token& stop) {
    std::vector<KeptArea> areas;
    std::vector<Shape> shapes;
    for (const Hazard& hazard : scenario.hazards) {
        if (beliefs.fears(hazard, unit.side)) {
            shapes.push_back(beliefs.keptShape(hazard, unit));
            areas.push_back({hazard.shape(), hazard.size(), shapes.back()});
        }
    }
    field_.setStandOffs(std::move(shapes), unit.heat == HeatModel::Thesis);
    const std::tuple grounds{areas, scenario.heat, unit.heat, beliefs.judgedHot(), terrain_.grid};
    // A goal on a line moves as the unit learns more, but its likes do not.
    const Unit* authored = unit.whim != 0 ? scenario.find(unit.id) : nullptr;
    const Whim whim =
        authored != nullptr ? Whim{unit.whim, authored->weights, authored->position, authored->goal} : Whim();
    if (grounds != addedDangerInputs_ || whim != whim_) {
        field_.setAddedDanger(withWhim(commons.unease(grounds, stop), terrain_.grid, whim));
        addedDangerInputs_ = grounds;
        whim_ = whim;
    }
}

void DangerMap::forgetStaleViews(const Scenario& scenario, const Unit& unit, Commons& commons) {
    if (unit.wariness != wariness_ || scenario.terrain != terrain_) {
        shunned_ = commons.shunned(scenario.terrain, unit.wariness);
        wariness_ = unit.wariness;
    }
    if (scenario.terrain.grid != terrain_.grid) {
        field_ = DangerField(scenario.terrain.grid);
        views_.clear();
    } else if (scenario.grounds != grounds_ || unit.height != height_) {
        views_.clear();
    } else {
        const CellRect changed = scenario.terrain.differenceFrom(terrain_);
        std::erase_if(views_, [&](const View& view) {
            return !changed.within(view.viewshed->window.grown(2)).empty();
        });
    }
    terrain_ = scenario.terrain;
    grounds_ = scenario.grounds;
    height_ = unit.height;
}

} // namespace defilade
