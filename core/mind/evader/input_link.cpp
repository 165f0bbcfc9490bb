#include "core/mind/evader/evader_mind.h"

namespace defilade {
namespace {

using Branches = rules::Percept::Branches;
using rules::Word;

/// A list in braces would be copied. This leaves room for a few more.
template <std::size_t Count>
// NOLINTNEXTLINE(modernize-avoid-c-arrays): only an array takes its length from the braces.
Branches branchesOf(rules::Percept (&&percepts)[Count]) {
    Branches branches;
    branches.reserve(Count + 3);
    std::ranges::move(percepts, std::back_inserter(branches));
    return branches;
}

Word yesOrNo(bool yes) {
    return yes ? Word("yes") : Word("no");
}

/// Rounded, so that rules are not matched anew for every small change.
std::int64_t toNearest(double value, int step) {
    return nearestWhole(std::clamp(value, -1e12, 1e12) / step) * step;
}

Branches selfIn(const Situation& situation) {
    static const std::vector<std::string> platforms = platformNames();
    static constexpr std::array<Word, 5> trips{"none", "approaching", "reached", "out-of-reach",
                                               "out-of-reach"};
    return branchesOf(
        {{"platform", Word(platforms.at(static_cast<std::size_t>(situation.unit->platform)))},
         {"ground", Word(nameOf(situation.ground))},
         {"screened", yesOrNo(situation.screened)},
         {"watched", yesOrNo(situation.watched)},
         {"tiredness", toNearest(100 * situation.body->tiredness.level, 5)},
         {"weary", yesOrNo(situation.body->tiredness.wantsRest())},
         {"exhausted", yesOrNo(situation.body->tiredness.spent() || situation.body->tiredness.mateSpent)},
         {"cover", trips.at(static_cast<std::size_t>(situation.sideTrip))}});
}

Branches skyIn(const Situation& situation) {
    const Visibility& visibility = situation.visibility;
    Branches sky = branchesOf({{"light", Word(visibility.partOfDay())}, {"rain", visibility.rain}});
    if (situation.untilDark) {
        sky.push_back({"dark-in", toNearest(*situation.untilDark, 60)});
    }
    if (visibility.fog) {
        sky.push_back({"fog", toNearest(*visibility.fog, 1)});
    }
    return sky;
}

/// Seconds to spare at the tightest deadline ahead; nothing if there is none.
std::optional<double> slackIn(const Situation& situation, std::size_t step) {
    const std::vector<RouteProfile::Step>& steps = situation.route->steps;
    std::optional<double> slack;
    if (std::ranges::none_of(situation.stops,
                             [](const Waypoint& stop) { return stop.deadline.has_value(); })) {
        return slack;
    }
    double offset = situation.now - steps[step].seconds;
    for (const Waypoint& stop : situation.stops) {
        while (step + 1 < steps.size() &&
               (steps[step].place != stop.position || &stop == &situation.stops.back())) {
            step = &stop == &situation.stops.back() ? steps.size() - 1 : step + 1;
        }
        if (stop.deadline) {
            const double spare = *stop.deadline - (offset + steps[step].seconds);
            slack = std::min(spare, slack.value_or(spare));
        }
        offset += stop.wait;
    }
    return slack;
}

Branches routeIn(const Situation& situation) {
    const std::vector<RouteProfile::Step>& steps = situation.route->steps;
    const std::size_t step = situation.route->stepAt(situation.along);
    const RouteProfile::Step& here = steps[step];
    const RouteProfile::Step& end = steps.back();
    Branches route = branchesOf({{"length", toNearest(end.factors.distance - here.factors.distance, 10)},
                                 {"duration", toNearest(end.seconds - here.seconds, 10)},
                                 {"watched-length", toNearest(end.exposedMetres - here.exposedMetres, 10)},
                                 {"reversals", std::int64_t{situation.reversals}}});
    if (auto last =
            std::ranges::upper_bound(steps, here.exposedMetres, {}, &RouteProfile::Step::exposedMetres);
        last != steps.end()) {
        const auto watchedUpTo = [&](auto one) {
            return one != steps.begin() && one != steps.end() &&
                   one->exposedMetres > (one - 1)->exposedMetres;
        };
        auto first = last - 1;
        route.push_back(
            {"watched-in", toNearest(std::max(0.0, first->factors.distance - situation.along), 10)});
        while (watchedUpTo(first)) {
            --first;
        }
        while (watchedUpTo(last + 1)) {
            ++last;
        }
        route.push_back({"watched-stretch", toNearest(last->exposedMetres - first->exposedMetres, 10)});
    }
    if (const std::optional<double> slack = slackIn(situation, step)) {
        route.push_back({"slack", toNearest(*slack, 10)});
    }
    return route;
}

/// How near the rest of the route comes to `place` where it is watched.
std::optional<double> passingDistance(const Situation& situation, Point place) {
    const std::vector<RouteProfile::Step>& steps = situation.route->steps;
    std::optional<double> nearest;
    if (steps.back().exposedMetres == 0) {
        return nearest;
    }
    const std::size_t next = situation.route->stepAt(situation.along) + 1;
    for (std::size_t i = next; i < steps.size(); ++i) {
        if (steps[i].exposedMetres > steps[i - 1].exposedMetres) {
            const Point from = i == next ? situation.body->position : steps[i - 1].place;
            const double gap = distance(place, nearestOnSegment(place, from, steps[i].place));
            nearest = std::min(gap, nearest.value_or(gap));
        }
    }
    return nearest;
}

Branches hostileIn(const Situation& situation, const Contact& contact) {
    const Sighting& last = contact.last;
    const Point toUs = situation.body->position - contact.reckonedAt(situation.now);
    const double speed = length(last.velocity);
    const double range = length(toUs);
    const bool approaching = speed > 0 && dot(last.velocity, toUs) > 0;
    const auto reachFor = [&](double signature) {
        return likelyRange(situation.visibility.limited(last.viewpoint, signature).sensor);
    };
    const double reach = reachFor(situation.signature);
    const double closest = approaching ? std::abs(cross(last.velocity, toUs)) / speed : range;
    const Word sense = last.heard ? Word("heard") : Word("seen");
    Branches hostile =
        branchesOf({{"id", Word(last.id.text)},
                    {"sensed", contact.seenAt < situation.now ? Word("lost") : sense},
                    {"age", toNearest(situation.now - contact.seenAt, 10)},
                    {"stationary", yesOrNo(!last.moving)},
                    {"approaching", yesOrNo(approaching)},
                    {"hurrying", yesOrNo(last.hurrying)},
                    {"neutral", yesOrNo(last.neutral)},
                    {"posted", yesOrNo(contact.post && distance(contact.post->viewpoint.position,
                                                                contact.place()) <= 50 + last.error)},
                    {"speed", toNearest(speed, 1)},
                    {"range", toNearest(range, 10)},
                    {"reach", toNearest(reach, 10)},
                    {"reach-crawling", toNearest(reachFor(situation.signature * crawling::signature), 10)},
                    {"margin", toNearest(range - reach, 10)},
                    {"closest", toNearest(closest, 10)}});
    if (approaching) {
        hostile.push_back({"upon-us-in", toNearest(std::max(0.0, range - reach) / speed, 10)});
    }
    if (const auto passing =
            situation.route != nullptr ? passingDistance(situation, last.viewpoint.position) : std::nullopt) {
        hostile.push_back({"passing", toNearest(*passing, 10)});
    }
    return hostile;
}

} // namespace

std::vector<std::string> inputLinkWords() {
    std::vector<std::string> words{"time",           "self",        "platform",   "ground",
                                   "screened",       "watched",     "tiredness",  "weary",
                                   "cover",          "sky",         "light",      "rain",
                                   "dark-in",        "fog",         "weights",    "hostiles",
                                   "hostile",        "id",          "sensed",     "age",
                                   "stationary",     "approaching", "hurrying",   "neutral",
                                   "posted",         "speed",       "range",      "reach",
                                   "reach-crawling", "margin",      "closest",    "upon-us-in",
                                   "passing",        "route",       "length",     "duration",
                                   "watched-length", "reversals",   "watched-in", "watched-stretch",
                                   "slack",          "explosion",   "tools",      "exhausted"};
    std::ranges::transform(allFactors, std::back_inserter(words),
                           [](const FactorKind& factor) { return std::string(factor.name); });
    return words;
}

Branches inputLinkOf(const Situation& situation) {
    Branches weights;
    weights.reserve(allFactors.size());
    for (const FactorKind& factor : allFactors) {
        weights.push_back({Word(factor.name), situation.unit->weights.*factor.weight});
    }
    const std::vector<Contact>& contacts = situation.beliefs->contacts();
    Branches link;
    link.reserve(7 + contacts.size());
    link.push_back({"time", static_cast<std::int64_t>(situation.now)});
    link.push_back({"self", selfIn(situation)});
    link.push_back({"sky", skyIn(situation)});
    link.push_back({"weights", std::move(weights)});
    link.push_back({"hostiles", std::int64_t{std::ssize(contacts)}});
    for (const Contact& contact : contacts) {
        link.push_back({"hostile", hostileIn(situation, contact)});
    }
    if (situation.route != nullptr) {
        link.push_back({"route", routeIn(situation)});
    }
    if (const auto& noise = situation.beliefs->lastNoise()) {
        link.push_back({noise->sound == Cause::Tools ? Word("tools") : Word("explosion"),
                        Branches{{"range", toNearest(distance(noise->place, situation.body->position), 10)},
                                 {"age", toNearest(situation.now - noise->at, 10)}}});
    }
    return link;
}

} // namespace defilade
