#include "core/base/text.h"
#include "core/plans/command_kind.h"

namespace defilade {
namespace {

/// The place on the barrier that is to be opened, and the unit vector across it there.
std::pair<Point, Point> siteOn(const Graphic& barrier, Point wanted) {
    if (barrier.isEntrance()) {
        wanted = placeAlong(barrier.points, length(barrier.points) / 2);
    }
    std::pair<Point, Point> best{barrier.points.front(), {0, 1}};
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < barrier.points.size(); ++i) {
        const Point along = barrier.points[i] - barrier.points[i - 1];
        const Point near = nearestOnSegment(wanted, barrier.points[i - 1], barrier.points[i]);
        if (distance(wanted, near) < least && length(along) > 0) {
            least = distance(wanted, near);
            best = {near, Point{-along.y, along.x} * (1 / length(along))};
        }
    }
    return best;
}

/// The site, and where to work at it from: on the side that the breacher can get to soonest.
Polyline surveySite(const CommandContext& context, const Graphic& barrier, const Agent& breacher) {
    const Point here = breacher.body.position;
    const auto [site, across] =
        siteOn(barrier, context.command.points.empty() ? here : context.command.points.front());
    const TerrainGraph graph = breacher.plainGraph(context.scenario);
    const Point near =
        across * ((dot(here - site, across) < 0 ? -1 : 1) * std::max(1.0, graph.grid().cellSize));
    const auto costTo = [&](Point place) {
        const SearchResult result = RoutePlanner().search(Planner::AStar, graph, here, std::array{place});
        return std::pair{!result.found(), result.found() ? result.cost : 0};
    };
    const bool straight = graph.factorsAlong(here, site + near).has_value();
    return {site, !straight && costTo(site - near) < costTo(site + near) ? site - near : site + near};
}

/// Metres along the barrier that everybody keeps from a charge.
constexpr double blastStandOff = 12;

template <Breach Means>
void castBreach(CommandContext& context) {
    const Graphic* barrier = context.scenario.find(GraphicId{context.command.barrier});
    std::vector<Agent*> team = context.movers();
    // The leader is the last to be made the breacher.
    const auto next = std::find_if(team.rbegin(), team.rend(), [](const Agent* member) {
        return member->unit.platform == Platform::Foot;
    });
    if (barrier == nullptr || !isBarrier(barrier->kind) || next == team.rend()) {
        return;
    }
    Agent* breacher = context.holderOf("breacher") != nullptr ? context.holderOf("breacher") : *next;
    Polyline& places = context.run.places;
    if (places.empty()) {
        places = surveySite(context, *barrier, *breacher);
    }
    const Point site = places[0];
    const Point stand = places[1];
    const Point back = (stand - site) * (1 / distance(site, stand));
    const Point along{-back.y, back.x};
    const double clear = Means == Breach::Explosive ? blastStandOff : 0;
    context.give(*breacher, {.role = "breacher",
                             .way = {stand},
                             .front = site,
                             .refuge = context.standingPlace(*breacher, stand, stand + along * clear),
                             .subject = barrier->id.text,
                             .delay = barrier->delayOf(Means),
                             .breach = Means});
    std::erase(team, breacher);
    for (std::size_t i = 0; i < team.size(); ++i) {
        const std::size_t pair = i / 2 + 1;
        const Point aside = along * (i % 2 == 0 ? 1 : -1);
        const Point post = context.standingPlace(
            *team[i], stand,
            stand + aside * clear +
                (aside + back * (clear > 0 ? 0.1 : 0.5)) *
                    (context.command.spacing.value_or(Command::closeSpacing) * static_cast<double>(pair)));
        context.give(
            *team[i],
            {.role = "cover", .way = {post}, .front = post + (aside - back) * context.scenario.combat.range});
    }
}

/// It does not wait for those who cover.
CommandResult judgeBreach(CommandContext& context) {
    if (context.holderOf("breacher") == nullptr) {
        return CommandResult::failure(context.scenario.find(GraphicId{context.command.barrier}) == nullptr
                                          ? "its barrier is not there"
                                          : "nobody in its team is on foot");
    }
    const bool open = std::ranges::any_of(context.openings, [&](const Opening& opening) {
        return opening.barrier.text == context.command.barrier && !context.run.places.empty() &&
               distance(opening.place, context.run.places[0]) < opening.radius;
    });
    return open ? CommandResult::success() : context.reportsOf("breacher");
}

void checkBarrier(const Command& command, const Scenario& scenario, const Complain& complain) {
    const Graphic* barrier = scenario.find(GraphicId{command.barrier});
    if (command.barrier.empty()) {
        complain("barrier", "It has no barrier. Pick a wall, a fence, a gate or a door.");
    } else if (barrier == nullptr) {
        complain("barrier", "There is no barrier called " + inQuotes(command.barrier) +
                                ". Pick another, or draw it again.");
    } else if (!isBarrier(barrier->kind)) {
        complain("barrier", command.barrier + " is no barrier. Pick a wall, a fence, a gate or a door.");
    }
}

template <Breach Means>
CommandKind breachKind(const std::string& name, const std::string& title, const std::string& how) {
    return {.name = name,
            .title = title,
            .help = "One member opens the barrier " + how +
                    ", while the others cover. Another takes over if it is lost.",
            .keys = {"team", "barrier", "points", "spacing", "gait"},
            .mostPlaces = 1,
            .approaches = true,
            .roles = {{"breacher", "breach"}, {"cover", "cover"}},
            .tasks = {tasks::watchful("breach", {{.behaviour = "breach", .priority = 0.85, .ends = true}}),
                      tasks::watchful("cover", {{.behaviour = "move", .ends = true},
                                                {"hold", 0.2, "1"},
                                                tasks::reactToContact()})},
            .cast = castBreach<Means>,
            .judge = judgeBreach,
            .check = checkBarrier};
}

} // namespace

CommandKind mechanicalBreachKind() {
    return breachKind<Breach::Mechanical>("mechanical-breach", "Mechanical breach", "slowly and quietly");
}

CommandKind explosiveBreachKind() {
    return breachKind<Breach::Explosive>("explosive-breach", "Explosive breach", "quickly and loudly");
}

} // namespace defilade
