#include "core/analysis/route_siting.h"
#include "core/ask/contest.h"
#include "core/ask/question.h"
#include "core/base/clock.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/sight/detection.h"
#include "core/sim/world.h"
#include "core/study/statistics.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr const char* adversaryAssumed =
    "They know where every post is, go upright in single file with no halts, and to stay unseen go "
    "wherever a way two and a half times as long could take them. A patrol may be anywhere on its round. "
    "Waypoints and hearing do "
    "not count.";

constexpr const char* wandererAssumed = "One who is missing takes the quickest way or one nearly as good, "
                                        "and avoids nobody. Waypoints do not count.";

/// The shares of the work that are done once places are found, and once the better set is chosen.
constexpr double sited = 0.05;
constexpr double chosen = 0.45;

/// The chance that a walker who spends a minute in a cell is seen by any of the posts, each in the light in
/// which the nearer of those routes passes it.
Answer::View viewOfWatch(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                         const std::array<Infiltration::Route, 2>& routes, const std::stop_token& stop) {
    Field field{.values = {scenario.terrain.grid, noValue}, .note = "One walker, at the hour of passing"};
    for (const Unit* post : watchersAgainst(scenario, unit)) {
        const Infiltration::Route& route = *std::ranges::min_element(routes, {}, [&](const auto& one) {
            const Polyline points = ways.pointsOf(one);
            const auto gapTo = [&](Point place) { return distance(place, post->position); };
            return gapTo(std::ranges::min(points, {}, gapTo));
        });
        forEachCellWatchedBy(
            scenario, *post, {&unit, 1, ways.timeNearest(route, post->position)},
            [&](Cell cell, double rate) {
                const double missed = std::isnan(field.values.at(cell)) ? 1 : 1 - field.values.at(cell);
                field.values.set(cell,
                                 static_cast<float>(1 - missed * portable::exp(-std::min(60 * rate, 50.0))));
            },
            stop);
    }
    return {.name = "watched",
            .title = "Chance of being seen",
            .unit = "% in a minute",
            .field = std::move(field),
            .colours = Answer::Colours::Danger,
            .shownPerValue = 100};
}

Answer askGap(const Asking& asking) {
    const Unit unit = asking.traveller();
    if (unit.isMissing()) {
        throw Failure(unit.id.text +
                      " is missing, and is not looking for a gap. Ask what ground gets searched.");
    }
    const Infiltration ways(*asking.scenario, unit, asking.stop);
    const auto [route, quickest] = ways.bestAndQuickest(watchersAgainst(*asking.scenario, unit), asking.stop);
    const Polyline points = ways.pointsOf(route);
    const bool spreadsOut =
        unit.groupOrder.formation != Formation::File && !asking.scenario->followersOf(unit).empty();
    return {
        .sentence =
            fmt::format("The chance that posts or patrols see {} is {} by the least watched way, which is {} "
                        "long and takes {}. By the quickest way it is {}.{}",
                        unit.id.text, formatPercent(route.chanceSeen()), formatDistance(length(points)),
                        formatRoughSpan(route.seconds), formatPercent(quickest.chanceSeen()),
                        spreadsOut ? " That is in file: their own formation is wider, and may be seen." : ""),
        .assumes = adversaryAssumed +
                   std::string(asking.unit().goal == unit.goal
                                   ? ""
                                   : " The way ends at the last place of its orders, short of any breach."),
        .views = {viewOfWatch(*asking.scenario, unit, ways, {route, quickest}, asking.stop)},
        .lines = {{points, "Seen: " + formatPercent(route.chanceSeen())},
                  {ways.pointsOf(quickest), "Quickest: " + formatPercent(quickest.chanceSeen()),
                   Answer::Line::Style::Other}},
        .lineKeys = {{Answer::Line::Style::Main, "The least watched way"},
                     {Answer::Line::Style::Other, "The quickest way"}},
        .figures = {{"chance_seen", route.chanceSeen()},
                    {"length_m", length(points)},
                    {"time_s", route.seconds},
                    {"chance_seen_quickest", quickest.chanceSeen()}}};
}

/// It reports to the team of those who are there already.
Unit newPost(const Asking& asking, const Unit& against) {
    const Scenario& scenario = *asking.scenario;
    const Query& query = asking.query;
    Unit post{.side = against.side == Side::Red ? Side::Blue : Side::Red,
              .symbol = Symbol::Post,
              .reaction = Reaction::Hold,
              .known = !against.isMissing()};
    if (against.isMissing()) {
        const auto searcher =
            std::ranges::find_if(scenario.units, [&](const Unit& other) { return other.looksFor(against); });
        post.side = searcher != scenario.units.end() ? searcher->side : Side::Blue;
    }
    for (const Unit& other : scenario.units) {
        if (other.side == post.side &&
            (post.soldiering.team.empty() || other.reaction == Reaction::Respond) &&
            !other.soldiering.team.empty()) {
            post.soldiering.team = other.soldiering.team;
        }
    }
    if (const Unit* like = scenario.find(query.like)) {
        post.sensor = like->sensor;
        post.sensor.fieldOfView = Sensor().fieldOfView;
    } else if (!query.like.text.empty()) {
        throw Failure("There is no unit called " + inQuotes(query.like.text) + ". " +
                      suggestion(query.like.text, namesOf(scenario.units)));
    }
    post.sensor.range = query.range.value_or(post.sensor.range);
    return post;
}

std::optional<Shape> allowedArea(const Asking& asking) {
    const Graphic* area = asking.area();
    std::optional<Shape> outline = area != nullptr ? outlineOf(*area) : std::nullopt;
    if (area != nullptr && !outline) {
        throw Failure(area->id.text + " encloses nothing. Draw a line that ends near where it began.");
    }
    return outline;
}

/// The more, the better for those who are to get past.
std::size_t escapesIn(const Tally& tally) {
    return tally.succeeded + tally.allThrough + tally.trials - tally.seen;
}

/// Empty if the posts plainly help.
std::string doubtsAbout(const Tally& before, const Tally& after, bool search) {
    const auto plainlyRises = [&](std::size_t from, std::size_t to) {
        const auto trials = static_cast<double>(after.trials);
        return statistics::proportionInterval(static_cast<double>(to), trials).low >
               static_cast<double>(from) / trials;
    };
    if (plainlyRises(before.seen, after.seen) || plainlyRises(before.caught, after.caught) ||
        (!search && plainlyRises(after.succeeded, before.succeeded))) {
        return "";
    }
    const bool better = search ? after.succeeded > before.succeeded : escapesIn(after) < escapesIn(before);
    return better ? " That gain may be chance." : " That is no better than now.";
}

/// On seeds that no other question uses.
void confirm(const Asking& asking, const ScenarioPtr& withPosts, Answer& answer) {
    Contest contest(asking, {{"As it is", asking.scenario}, {"With these posts", withPosts}},
                    scramble(asking.scenario->seed));
    const auto confirmed = [&] {
        Answer own = answer;
        const Tally& before = contest.entries.front().tally;
        const Tally& after = contest.entries.back().tally;
        own.sentence += fmt::format(
            " In {}, on fresh seeds, they are seen in {}, against {} now; and {} in {}, against {}.",
            contest.trialsInWords(), shareWithInterval(after.seen, after.trials),
            shareWithInterval(before.seen, before.trials), contest.aimInWords(),
            shareWithInterval(after.succeeded, after.trials),
            shareWithInterval(before.succeeded, before.trials));
        if (after.caught != before.caught && !contest.isSearch()) {
            own.sentence += fmt::format(" Someone is caught in {}, against {}.",
                                        shareWithInterval(after.caught, after.trials),
                                        shareWithInterval(before.caught, before.trials));
        }
        own.sentence += doubtsAbout(before, after, contest.isSearch());
        own.assumes +=
            (contest.isSearch()
                 ? " "
                 : " In the trials they are briefed of the new posts, and choose their own ways. ") +
            contest.assumes();
        const double left =
            1 - static_cast<double>(contest.trials()) / static_cast<double>(asking.query.trials);
        own.done = 1 - (1 - chosen) * left;
        contest.tabulate(own);
        return own;
    };
    contest.run(asking, [&] { asking.tell(confirmed()); });
    answer = confirmed();
}

std::string gainInWords(const Unit& unit, const Infiltration::Route& before,
                        const Infiltration::Route& after) {
    if (unit.isMissing()) {
        return fmt::format("With these posts the chance that {} is seen on the way is {}, against {} now.",
                           unit.id.text, formatPercent(after.chanceSeen()),
                           formatPercent(before.chanceSeen()));
    }
    if (after.cost < 1.1 * before.cost) {
        return fmt::format("These posts add almost nothing: {} could still pass with a chance of {} of being "
                           "seen. Try more posts, or a better sensor.",
                           unit.id.text, formatPercent(after.chanceSeen()));
    }
    if (after.chanceSeen() < before.chanceSeen() + 0.05) {
        return fmt::format(
            "These posts leave a gap, but to slip through it {} would need {}, where {} is enough now.",
            unit.id.text, formatRoughSpan(after.seconds), formatRoughSpan(before.seconds));
    }
    return fmt::format("These posts raise the chance that {} is seen on the least watched way from {} to {}. "
                       "That way then takes {}, and now {}.",
                       unit.id.text, formatPercent(before.chanceSeen()), formatPercent(after.chanceSeen()),
                       formatRoughSpan(after.seconds), formatRoughSpan(before.seconds));
}

ScenarioPtr withPostsAt(const Scenario& scenario, Unit post, const Polyline& places) {
    const auto changed = std::make_shared<Scenario>(scenario);
    for (const Point place : places) {
        post.id = {freshName("post", namesOf(changed->units))};
        post.position = place;
        changed->units.push_back(post);
    }
    return changed;
}

/// Of a few of those who differ in trials.
std::vector<Polyline> firstPlansIn(const Asking& asking, const Scenario& scenario) {
    constexpr std::size_t people = 8;
    const UnitId& leader = asking.unit().id;
    std::vector<Polyline> plans(people);
    inParallel(people, [&](std::size_t i) {
        const World world(
            scenarioOfTrial(scenario, {leader}, scramble(scenario.seed + 1), i, asking.query.varied),
            asking.stop);
        if (const std::shared_ptr<const Route>& route = world.find(leader)->navigation.main.route()) {
            plans[i] = route->points;
        }
    });
    std::erase(plans, Polyline());
    return plans;
}

/// True if, in a few trials on seeds of their own, the `other` posts see or stop them more often.
bool doesBetter(Asking asking, const ScenarioPtr& other, const ScenarioPtr& usual,
                const std::function<void(double share)>& tell) {
    asking.query.trials = 24;
    Contest contest(asking, {{"", usual}, {"", other}}, scramble(scramble(asking.scenario->seed)));
    contest.run(asking, [&] {
        tell(static_cast<double>(contest.trials()) / static_cast<double>(asking.query.trials));
    });
    return escapesIn(contest.entries[1].tally) < escapesIn(contest.entries[0].tally);
}

/// `onRoutes` says that they were sited by the likely ways, and not by the gaps.
Answer proposalOf(const Asking& asking, const Infiltration& ways, const Scenario& withPosts, bool adapts,
                  bool onRoutes) {
    const Scenario& scenario = *asking.scenario;
    const Unit unit = asking.traveller();
    const auto wayPast = [&](const Scenario& watched) {
        const auto [best, quickest] = ways.bestAndQuickest(watchersAgainst(watched, unit), asking.stop);
        return adapts ? best : quickest;
    };
    const Infiltration::Route before = wayPast(scenario);
    const Infiltration::Route after = wayPast(withPosts);
    Answer answer{
        .sentence = onRoutes
                        ? fmt::format("Posts on the likely ways of {} did better in trials than posts in the "
                                      "gaps. By the least watched way, the chance of being seen is {}.",
                                      unit.id.text, formatPercent(after.chanceSeen()))
                        : gainInWords(unit, before, after),
        .assumes = std::string(adapts ? adversaryAssumed : wandererAssumed) +
                   (asking.area() != nullptr
                        ? ""
                        : " Ground within a fifth of the journey of their start, or of a goal that is one "
                          "point, is neither used nor counted as watched."),
        .lines = {{ways.pointsOf(before), "Seen now: " + formatPercent(before.chanceSeen()),
                   Answer::Line::Style::Other},
                  {ways.pointsOf(after), "Seen then: " + formatPercent(after.chanceSeen())}},
        .lineKeys = {{Answer::Line::Style::Main, "The least watched way then"},
                     {Answer::Line::Style::Other, "The least watched way now"}},
        .figures = {{"chance_seen", after.chanceSeen()}, {"chance_seen_before", before.chanceSeen()}}};
    if (!adapts) {
        answer.lines = {{ways.pointsOf(after), "The quickest way"}};
        answer.lineKeys.clear();
    }
    answer.posts.assign(withPosts.units.begin() + std::ssize(scenario.units), withPosts.units.end());
    answer.views = {viewOfWatch(withPosts, unit, ways, {after, before}, asking.stop)};
    return answer;
}

Answer askPosts(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Unit unit = asking.traveller();
    const Unit post = newPost(asking, unit);
    const std::optional<Shape> area = allowedArea(asking);
    const Infiltration ways(scenario, unit, asking.stop);
    const Polyline places = placesForPosts(scenario, unit, ways, area, post.sensor.range);
    if (places.size() < asking.query.count) {
        throw Failure(
            fmt::format("There is room for only {} of the {} posts. Ask for fewer, or allow a larger area.",
                        places.size(), asking.query.count));
    }
    SitingRules rules = usualRulesAgainst(unit, post.sensor.range);
    if (area) {
        rules.ends.clear();
    }
    const auto tell = [&](double done) {
        asking.tellShare(asking.query.trials > 0 ? sited * done : done, "Trying places for the posts…");
    };
    ScenarioPtr withPosts = withPostsAt(
        scenario, post, sitePosts(ways, post, places, asking.query.count, rules, tell, asking.stop).posts);
    Answer answer = proposalOf(asking, ways, *withPosts, rules.adapts, false);
    // Too few posts to close every way are better spent on those that are really taken.
    if (asking.query.trials > 0 && rules.adapts) {
        const auto tellSoFar = [&](double tried) {
            Answer soFar = answer;
            soFar.sentence += " Trials have yet to show whether other places do better.";
            soFar.done = sited + (chosen - sited) * tried;
            asking.tell(soFar);
        };
        tellSoFar(0);
        const auto routesPast = [&](const Polyline& posts) {
            return firstPlansIn(asking, *withPostsAt(scenario, post, posts));
        };
        const Polyline sites = sitePostsOnRoutes(scenario, unit, ways, post, places, asking.query.count,
                                                 rules, routesPast, asking.stop);
        const ScenarioPtr other = withPostsAt(scenario, post, sites);
        if (!sites.empty() && doesBetter(asking, other, withPosts, tellSoFar)) {
            withPosts = other;
            answer = proposalOf(asking, ways, *withPosts, rules.adapts, true);
        }
    }
    if (asking.query.trials > 0) {
        answer.done = chosen;
        asking.tell(answer);
        confirm(asking, withPosts, answer);
    }
    return answer;
}

} // namespace

Question gapQuestion() {
    return {.name = "gap", .title = "Where is the gap?", .keys = {"unit"}, .ask = askGap};
}

Question postsQuestion() {
    return {.name = "posts",
            .title = "Where should the posts go?",
            .keys = {"unit", "count", "like", "allowed", "trials", "varied"},
            .slow = true,
            .offeredTrials = 30,
            .ask = askPosts};
}

} // namespace defilade
