#include "core/analysis/reach.h"
#include "core/ask/question.h"
#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/plans/command_kind.h"

#include <fmt/format.h>

#include <numeric>

namespace defilade {
namespace {

constexpr const char* goingAssumed =
    "Each takes the quickest way for its platform, load and the light, at the pace of its group's slowest, "
    "and round known danger areas. Halts are not counted, and nobody tires or minds being seen.";

/// How many cells are reached by each time, to a part in some thousands of the longest.
class TimeCounts {
public:
    explicit TimeCounts(const Raster<float>& times) {
        const std::vector<float> all = times.read(times.cells());
        std::ranges::for_each(all, [&](float time) { longest_ = std::max(longest_, time); });
        for (const float time : all) {
            if (!std::isnan(time)) {
                ++counts_[binOf(time)];
            }
        }
        std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
    }

    double longest() const { return longest_; }
    double total() const { return counts_.back(); }
    double by(double seconds) const { return counts_[binOf(seconds)]; }
    double timeOfShare(double share) const {
        return static_cast<double>(std::ranges::lower_bound(counts_, share * total()) - counts_.begin()) *
               longest_ / bins;
    }

private:
    static constexpr std::size_t bins = 1 << 16;

    std::size_t binOf(double seconds) const {
        return static_cast<std::size_t>(std::min(1.0, seconds / longest_) * bins);
    }

    float longest_ = 1;
    std::vector<double> counts_ = std::vector<double>(bins + 1);
};

/// The earliest at its goal, or anywhere on its goal's line; NaN if there is none.
float timeAtGoal(const Scenario& scenario, const Unit& unit, const Raster<float>& times) {
    const Grid& grid = scenario.terrain.grid;
    const Graphic* area = scenario.goalAreaOf(unit);
    const Polyline line =
        area != nullptr ? area->edge() : Polyline(2, unit.goal.value_or(grid.centreOf({-1, -1})));
    float earliest = noValue;
    for (const Point place :
         evenlyAlong(line, 2 + static_cast<int>(std::min(1e4, 2 * length(line) / grid.cellSize)))) {
        if (grid.contains(place)) {
            earliest = std::fmin(earliest, times.at(grid.cellAt(place)));
        }
    }
    return earliest;
}

double roundIntervalFor(double longest) {
    constexpr double mostLines = 12;
    for (const double round : {5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (round * mostLines >= longest) {
            return round;
        }
    }
    return 86'400 * std::ceil(longest / 86'400 / mostLines);
}

/// Each line is labelled on the way to the middle of the map.
void labelLines(Answer::View& view, const Grid& grid, Point from) {
    const Raster<float>& times = view.field.values;
    const Point towards = grid.bounds().centre() + Point{0, 1} - from;
    std::map<int, std::pair<double, Point>> best;
    grid.cells().grown(-1).forEach([&](Cell cell) {
        const double line = std::floor(times.at(cell) / view.lineEvery);
        if (line >= 1 && line * view.lineEvery <= view.field.high &&
            std::min({times.at(cell + Cell{1, 0}), times.at(cell + Cell{0, 1}), times.at(cell - Cell{1, 0}),
                      times.at(cell - Cell{0, 1})}) < line * view.lineEvery) {
            const Point offset = grid.centreOf(cell) - from;
            const double ahead = dot(offset, towards) / std::max(length(offset), 1e-9);
            if (auto& kept =
                    best.try_emplace(static_cast<int>(line), ahead, grid.centreOf(cell)).first->second;
                ahead > kept.first) {
                kept = {ahead, grid.centreOf(cell)};
            }
        }
    });
    for (const auto& [line, label] : best) {
        view.labels.emplace_back(label.second, formatSpan(line * view.lineEvery));
    }
}

Answer askReach(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Grid& grid = scenario.terrain.grid;
    const Unit& unit = asking.unit();
    const Point from = asking.query.from.value_or(unit.position);
    const double setsOut = asking.query.seconds;
    Raster<float> times = travelTimes(scenario, unit, std::array{from}, setsOut, asking.stop);
    const auto reached = std::make_shared<const TimeCounts>(times);
    if (reached->total() == 0) {
        throw Failure(fmt::format("{} cannot stand at {}, and so can get nowhere from there.", unit.id.text,
                                  formatPoint(from)));
    }
    const auto areaBy = [reached, square = grid.cellSize * grid.cellSize](double seconds) {
        return square * reached->by(seconds);
    };
    const double longest = std::max(1.0, reached->timeOfShare(0.98));
    const double every = roundIntervalFor(longest);
    const double high = every * std::ceil(longest / every);
    const bool hours = high >= 7200;
    Answer answer{
        .assumes = goingAssumed,
        .figures = {{"reachable_m2", areaBy(reached->longest())}, {"longest_s", reached->longest()}}};
    const bool redirected =
        redirectionOf(scenario, unit) != nullptr || (!unit.goal && destinationUnderOrders(scenario, unit));
    if (const double goal = timeAtGoal(scenario, redirected ? asking.traveller() : unit, times);
        !std::isnan(goal)) {
        answer.figures.emplace_back("goal_s", goal);
        answer.sentence = fmt::format(" The quickest way to {} takes {}.",
                                      redirected ? "where it is ordered" : "its goal", formatRoughSpan(goal));
    }
    double toEdge = std::numeric_limits<double>::infinity();
    grid.cells().forEach([&](Cell cell) {
        if (!grid.cells().grown(-1).contains(cell) && times.at(cell) < toEdge) {
            toEdge = times.at(cell);
        }
    });
    answer.views = {{.name = "time",
                     .title = "Time to get there",
                     .unit = hours ? "hours" : "minutes",
                     .field = {.values = std::move(times),
                               .high = high,
                               .overflows = reached->longest() > high,
                               .note = "A line every " + formatSpan(every) + ". It follows the timeline"},
                     .shownPerValue = hours ? 1 / 3600.0 : 1 / 60.0,
                     .lineEvery = every}};
    labelLines(answer.views.front(), grid, from);
    answer.moveTo = [=, name = unit.id.text, start = scenario.start,
                     ofGoal = answer.sentence](Answer& moved, double seconds) {
        const double gone = seconds - setsOut;
        moved.views.front().upTo = gone > 0 ? std::optional(gone) : std::nullopt;
        const std::string when = gone > 0
                                     ? fmt::format("By {}, after {},", formatMoment(start, roughly(seconds)),
                                                   formatRoughSpan(gone))
                                     : "Within " + formatSpan(every);
        moved.sentence = fmt::format("{} {} could be anywhere in {}{}.{}", when, name,
                                     formatArea(areaBy(gone > 0 ? gone : every)),
                                     (gone > 0 ? gone : every) > toEdge ? ", or off the map" : "", ofGoal);
    };
    answer.moveTo(answer, 0);
    return answer;
}

/// The earliest of any of that side's groups. Those on foot who ride can also walk.
std::vector<float> timesOfSide(const Asking& asking, Side side) {
    const Scenario& scenario = *asking.scenario;
    const CellRect cells = scenario.terrain.grid.cells();
    std::map<std::tuple<Platform, double, bool>, std::pair<const Unit*, Polyline>> alike;
    for (const Unit& unit : scenario.units) {
        if (unit.side == side && (unit.follows.empty() || unit.rides)) {
            auto& [example, places] =
                alike[{unit.platform, QuickestGoing(scenario, unit, 1).secondsPerCost, unit.acceptsRisk}];
            example = &unit;
            places.push_back(unit.position);
        }
    }
    if (alike.empty()) {
        throw Failure(fmt::format("Nobody is on the {} side. Add a unit and an opponent.", nameOf(side)));
    }
    std::vector<float> earliest(cells.count(), noValue);
    for (const auto& [kind, group] : alike) {
        std::ranges::transform(earliest,
                               travelTimes(scenario, *group.first, group.second, 0, asking.stop).read(cells),
                               earliest.begin(), [](float a, float b) { return std::fmin(a, b); });
    }
    return earliest;
}

Answer askFirst(const Asking& asking) {
    const Grid& grid = asking.scenario->terrain.grid;
    const std::vector<float> red = timesOfSide(asking, Side::Red);
    std::vector<float> leads = timesOfSide(asking, Side::Blue);
    std::vector<float> margins;
    for (std::size_t i = 0; i < leads.size(); ++i) {
        if (const float margin = std::abs(red[i] - leads[i]); margin >= 0) {
            margins.push_back(margin);
        }
    }
    std::ranges::sort(margins);
    const double longest = margins.empty() ? 60 : std::max(1.0F, margins[margins.size() * 3 / 4]);
    const double every = roundIntervalFor(2 * longest);
    const auto high = static_cast<float>(every * std::ceil(longest / every));
    for (std::size_t i = 0; i < leads.size(); ++i) {
        // Where only one side can go, it is as far ahead as the scale shows.
        if (std::isnan(leads[i]) != std::isnan(red[i])) {
            leads[i] = std::isnan(red[i]) ? -high : high;
        } else {
            leads[i] -= red[i];
        }
    }
    const std::string blue = asking.scenario->titleOf(Side::Blue);
    const std::string other = asking.scenario->titleOf(Side::Red);
    const double square = grid.cellSize * grid.cellSize;
    const double ofBlue =
        square * static_cast<double>(std::ranges::count_if(leads, [](float lead) { return lead < 0; }));
    const double ofRed =
        square * static_cast<double>(std::ranges::count_if(leads, [](float lead) { return lead > 0; }));
    // The blue end of the scale is for the side that is drawn as friends.
    const bool swapped = asking.scenario->affiliationOf(Side::Red) == Affiliation::Friend &&
                         asking.scenario->affiliationOf(Side::Blue) != Affiliation::Friend;
    if (swapped) {
        std::ranges::transform(leads, leads.begin(), std::negate());
    }
    const std::string& friends = swapped ? other : blue;
    Field field{
        .values = {grid, noValue}, .low = -high, .high = high, .note = "Below 0, " + friends + " is first"};
    field.values.write(grid.cells(), leads);
    return {.sentence = fmt::format("{} could get first to {}, and {} to {}.", blue, formatArea(ofBlue),
                                    other, formatArea(ofRed)),
            .assumes = std::string("All set out at the start, from where they are placed. ") + goingAssumed,
            .views = {{.name = "lead",
                       .title = fmt::format("Lead of {} over {}", swapped ? blue : other, friends),
                       .unit = "minutes",
                       .field = std::move(field),
                       .colours = Answer::Colours::Difference,
                       .shownPerValue = 1 / 60.0,
                       .lineEvery = 1e12}},
            .figures = {{"blue_first_m2", ofBlue}, {"red_first_m2", ofRed}}};
}

} // namespace

Question reachQuestion() {
    return {.name = "reach", .title = "Where could they be?", .keys = {"unit", "from"}, .ask = askReach};
}

Question firstQuestion() {
    return {.name = "first", .title = "Who gets where first?", .ask = askFirst};
}

} // namespace defilade
