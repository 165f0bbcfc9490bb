#include "core/study/footprint.h"

namespace defilade {
namespace {

// Each gap between places is written from its lowest digit. Its last digit is a letter from `lastDigits`, and
// any others from `otherDigits`.
constexpr std::size_t radix = 26;
constexpr char lastDigits = 'a';
constexpr char otherDigits = 'A';

enum Trace : std::uint8_t { Visited, Seen, Caught };

} // namespace

CellList CellList::of(std::vector<std::size_t> places) {
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    CellList list;
    std::size_t previous = 0;
    for (const std::size_t place : places) {
        std::size_t gap = place - std::exchange(previous, place);
        for (; gap >= radix; gap /= radix) {
            list.text += static_cast<char>(otherDigits + gap % radix);
        }
        list.text += static_cast<char>(lastDigits + gap);
    }
    list.text.shrink_to_fit();
    return list;
}

std::vector<std::size_t> CellList::places() const {
    std::vector<std::size_t> all;
    std::size_t place = 0;
    std::size_t worth = 1;
    for (const char letter : text) {
        place += worth * static_cast<std::size_t>(letter - (letter >= lastDigits ? lastDigits : otherDigits));
        worth *= radix;
        if (letter >= lastDigits) {
            all.push_back(place);
            worth = 1;
        }
    }
    return all;
}

void countCells(const CellList& cells, Raster<float>& counts) {
    const auto columns = static_cast<std::size_t>(counts.cells().width());
    for (const std::size_t place : cells.places()) {
        if (const Cell cell{static_cast<int>(place % columns), static_cast<int>(place / columns)};
            place < counts.cells().count()) {
            counts.set(cell, counts.at(cell) + 1);
        }
    }
}

FootprintObserver::FootprintObserver(const World& world, const UnitId& unit, Side side) {
    const Scenario& scenario = *world.scenario();
    const Unit* named = scenario.find(unit);
    for (const Agent& agent : world.agents()) {
        if (named != nullptr ? &scenario.leaderOf(scenario.units[agent.index]) == &scenario.leaderOf(*named)
                             : agent.unit.side == side) {
            members_.push_back(agent.index);
            last_.emplace_back(agent.body.position, scenario.terrain.grid.cellAt(agent.body.position));
            note(Visited, scenario.terrain.grid, last_.back().second);
        } else if (opposed(agent.unit.side, named != nullptr ? named->side : side) ||
                   (named != nullptr && named->isMissing())) {
            opponents_.push_back(agent.index);
        }
    }
}

void FootprintObserver::note(std::size_t kind, const Grid& grid, Cell cell) {
    std::vector<std::size_t>& cells = cells_.at(kind);
    // One who stays in a cell is noted again and again, in turn with the rest of its group.
    const std::size_t place = grid.cells().indexOf(cell);
    const auto lately = std::span(cells).last(std::min(cells.size(), members_.size()));
    if (grid.contains(cell) && std::ranges::count(lately, place) == 0) {
        cells.push_back(place);
    }
}

void FootprintObserver::observe(const World& world) {
    const Grid& grid = world.scenario()->terrain.grid;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const Point here = world.agents()[members_[i]].body.position;
        auto& [place, cell] = last_[i];
        if (const Point offCentre = here - grid.centreOf(cell);
            2 * std::max(std::abs(offCentre.x), std::abs(offCentre.y)) >= grid.cellSize) {
            walkCells(grid, place, here, [&](Cell crossed, double /*share*/) {
                note(Visited, grid, crossed);
                return true;
            });
            cell = grid.cellAt(here);
            note(Visited, grid, cell);
        }
        place = here;
    }
    noteSightings(world);
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::Caught &&
            std::ranges::binary_search(members_, world.find(event.unit)->index)) {
            note(Caught, grid, grid.cellAt(world.find(event.unit)->body.position));
        }
    }
}

void FootprintObserver::noteSightings(const World& world) {
    const Grid& grid = world.scenario()->terrain.grid;
    for (const std::size_t index : opponents_) {
        const Agent& opponent = world.agents()[index];
        for (const Contact& contact : opponent.beliefs.contacts()) {
            const bool now = contact.inSight && !contact.last.relayed && !contact.last.finished &&
                             contact.seenAt == world.seconds();
            if (const Agent* seen = now ? world.find(contact.last.id) : nullptr;
                seen != nullptr && std::ranges::binary_search(members_, seen->index)) {
                note(Seen, grid, grid.cellAt(seen->body.position));
            }
        }
    }
}

Footprint FootprintObserver::footprint() const {
    return {CellList::of(cells_[Visited]), CellList::of(cells_[Seen]), CellList::of(cells_[Caught])};
}

} // namespace defilade
