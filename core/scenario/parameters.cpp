#include "core/scenario/describe.h"

namespace defilade {
namespace {

using namespace describe;

Parameter<Unit> weight(const std::string& key, std::string label, double Weights::* member,
                       std::string help) {
    return parameter(
        sliding(number("weights." + key, std::move(label), "", 0, Weights::greatest, std::move(help)), 10),
        &Unit::weights, member);
}

Parameter<Scenario> brief(const std::string& key, std::string label, std::string Briefing::* member,
                          std::string help) {
    return parameter(paragraph("briefing." + key, std::move(label), std::move(help)), &Scenario::briefing,
                     member);
}

Parameter<Graphic> delay(Breach breach, const std::string& key, std::string label, const std::string& usual) {
    return parameterAt<Graphic>(
        orElse("As usual", span("delay." + key, std::move(label),
                                "How long that kind of breach takes. It is usually " + usual)),
        [breach](auto& graphic) -> auto& { return graphic.delays.at(static_cast<std::size_t>(breach)); });
}

Description hourOfSun(const std::string& key, std::string label, const std::string& help,
                      const std::string& usual) {
    return orElse("Automatic",
                  shownAs(Description::Look::TimeOfDay,
                          number("weather." + key, std::move(label), "s", 0, 86'400,
                                 help +
                                     " If neither hour is set, sun and moon follow the date and the map's "
                                     "place on the earth. Otherwise it is " +
                                     usual + " unless it is set. Files give it in seconds after midnight.")));
}

Parameters<Scenario> forceParameters() {
    Parameters<Scenario> all;
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        const auto place = static_cast<std::size_t>(side);
        const std::string key = "forces." + std::string(nameOf(side));
        const std::string colour = Scenario().titleOf(side);
        all.push_back(parameterAt<Scenario>(
            plain(key + ".name", colour + " is called", "The side's name on the map and in reports."),
            [place](auto& scenario) -> auto& { return scenario.forces.at(place).name; }));
        all.push_back(parameterAt<Scenario>(
            choice(key + ".affiliation", colour + " is drawn as", {"friend", "hostile", "neutral", "unknown"},
                   "The frame and colour of its symbols. It has no effect on a run."),
            [place](auto& scenario) -> auto& { return scenario.forces.at(place).affiliation; }));
    }
    return all;
}

/// A choice among the registered minds.
Parameter<Unit> mind() {
    Description description = choice("mind", "Mind", mindKinds().names(), "What decides for the unit.");
    description.kind = Description::Kind::Choice;
    for (const MindKind& kind : mindKinds()) {
        description.help += ' ' + kind.help;
    }
    return {description, [](const Unit& unit) { return Value(unit.mind); },
            [description](Unit& unit, const Value& value) {
                unit.mind =
                    description.choices.at(detail::choiceIndex(description, std::get<std::string>(value)));
            }};
}

Parameter<Unit> script() {
    Description description =
        paragraph("script", "Script", "What a Python function decided for it, as a replay keeps it.");
    description.sparse = true;
    return parameter(description, &Unit::script);
}

/// As a list of places. One that stays where it was keeps its wait and its deadline.
Parameter<Unit> waypoints() {
    Description description =
        plain("waypoints", "Waypoints", "Places to pass, in order, on the way to the goal.");
    description.kind = Description::Kind::Places;
    return {description, [](const Unit& unit) { return Value(placesOf(unit.waypoints)); },
            [](Unit& unit, const Value& value) {
                std::vector<Waypoint> before = std::exchange(unit.waypoints, {});
                for (const Point place : std::get<Polyline>(value)) {
                    const auto same = std::ranges::find(before, place, &Waypoint::position);
                    unit.waypoints.push_back(same != before.end() ? *same : Waypoint{place});
                    if (same != before.end()) {
                        before.erase(same);
                    }
                }
            }};
}

} // namespace

template <>
const Parameters<Scenario>& parametersOf() {
    static const Parameters<Scenario> own{
        parameter(plain("name", "Name", "The title that windows and pictures show."), &Scenario::name),
        parameter(paragraph("description", "Description", "What the scenario is about."),
                  &Scenario::description),
        brief("situation", "Situation", &Briefing::situation,
              "The ground, the opponents and one's own side."),
        brief("mission", "Mission", &Briefing::mission, "Who is to do what, where, by when and why."),
        brief("execution", "Execution", &Briefing::execution, "How it is to be done."),
        brief("sustainment", "Sustainment", &Briefing::sustainment, "Supplies, transport and casualties."),
        brief("command", "Command and signal", &Briefing::command, "Who leads, and how to reach them."),
        parameter(plain("start", "Start",
                        "The date and local time when a run begins. With no offset from UTC, the clock is "
                        "that of the map's longitude, to the nearest hour."),
                  &Scenario::start),
        parameter(fixedInRun(number("seed", "Luck (seed)", "", 0, Scenario::greatestSeed,
                                    "With each unit's name, it decides every chance.")),
                  &Scenario::seed),
        parameter(fixedInRun(number("tick", "Time step (tick)", "s", 0.01, 60,
                                    "The time that one step of a run takes.")),
                  &Scenario::tick),
        parameter(span("time_limit", "Time limit", "A run ends here if its units have not finished sooner."),
                  &Scenario::timeLimit),
        parameter(hourOfSun("sunrise", "Sunrise", "It grows light in the 45 minutes before.", "05:00"),
                  &Scenario::weather, &Weather::sunrise),
        parameter(hourOfSun("sunset", "Sunset", "It is dark 45 minutes later.", "20:00"), &Scenario::weather,
                  &Weather::sunset),
        parameter(share("weather.rain", "Rain",
                        "From 0 (dry) to 1 (a downpour, which halves how far anyone sees and hears)."),
                  &Scenario::weather, &Weather::rain),
        parameter(number("weather.fog", "Fog", "m", 0, longestRange, "Nothing is seen beyond this."),
                  &Scenario::weather, &Weather::fog),
        parameter(
            share("loss_limit", "Fails with losses over",
                  "A command or a plan that has lost more than this share of its team has not succeeded."),
            &Scenario::lossLimit),
        parameter(plain("certain_sight", "All sight is certain",
                        "Every sensor sees at once whatever is in range and line of sight, whatever its own "
                        "model. This suits teaching."),
                  &Scenario::certainSight),
    };
    static const Parameters<Scenario> parameters = joined<Scenario>(
        {own, forceParameters(), linkParameters(), heatParameters(), combatParameters(), taskParameters()});
    return parameters;
}

template <>
const Parameters<Unit>& parametersOf() {
    static const Parameters<Unit> own{
        parameter(required(plain("id", "Name", "No other unit may have the same one.")), &Unit::id),
        parameter(choice("side", "Side", sideNames(), "Blue and red are each other's opponents."),
                  &Unit::side),
        parameter(choice("symbol", "Symbol",
                         {"infantry", "reconnaissance", "motorised", "armour", "post", "checkpoint",
                          "transport", "blank"},
                         "How the unit is drawn. It has no effect on a run."),
                  &Unit::symbol),
        parameter(choice("echelon", "Echelon",
                         {"by-size", "none", "team", "squad", "section", "platoon", "company", "battalion"},
                         "The mark over its symbol. It has no effect on a run."),
                  &Unit::echelon),
        parameter(choice("platform", "Platform", platformNames(),
                         "It decides where the unit can go, and how fast."),
                  &Unit::platform),
        parameter(required(plain("position", "Starts at", "Where the unit starts.")), &Unit::position),
        parameter(number("facing", "Facing", "°", -360, 360,
                         "Clockwise from grid north. A unit that moves faces the way it goes."),
                  &Unit::facing),
        parameter(orElse("As its platform", number("speed", "Speed", "m/s", 0.01, 100,
                                                   "On a level road, if not its platform's. A patrolling "
                                                   "vehicle chases at its platform's.")),
                  &Unit::speed),
        parameter(
            number("height", "Height", "m", 0, 1000, "The height above the ground at which others see it."),
            &Unit::height),
        parameter(plain("goal", "Goal", "Where the unit is to go, by the cheapest way that it knows."),
                  &Unit::goal),
        parameter(deadline(), &Unit::deadline),
        waypoints(),
        parameter(plain("patrol", "Patrol", "Places to go between, without end."), &Unit::patrol),
        parameter(choice("patrol_mode", "Patrol mode", {"loop", "back-and-forth"},
                         "From the last place of a patrol, go on to the first or turn back."),
                  &Unit::patrolMode),
        parameter(
            choice("patrol_legs", "Patrol legs", {"planned", "straight"},
                   "Between the places of a patrol, take the quickest way or keep to the straight line."),
            &Unit::patrolLegs),
        weight("distance", "Distance", &Weights::distance, "Raise it for a shorter route."),
        weight("terrain", "Terrain", &Weights::terrain, "Raise it to prefer roads and firm, open ground."),
        weight("slope", "Slope", &Weights::slope, "Raise it to avoid climbs and steep descents."),
        weight("exposure", "Exposure", &Weights::exposure, "Raise it to keep to forest and scrub."),
        weight("danger", "Danger", &Weights::danger,
               "Raise it to keep out of danger areas and out of the sight of known opponents."),
        weight("zones", "Zones", &Weights::zones, "Raise it to keep to its side's corridors."),
        mind(),
        script(),
        parameter(choice("graph", "Plans over (graph)", {"grid", "mesh-sides", "mesh-corners"},
                         "What the planner searches: the cells, or a mesh whose triangles are joined where "
                         "they share a side (n = 2) or a corner (n = 1)."),
                  &Unit::graph),
        parameter(
            choice("planner", "Planner", {"dstar-lite", "astar"},
                   "D* Lite searches from the goal and repairs its route; A* searches afresh from the unit."),
            &Unit::planner),
        parameter(plain("smooth", "Smooth route", "If not, it walks along the edges of its graph."),
                  &Unit::smooth),
        parameter(number("stand_off", "Extra stand-off", "m", 0, longestRange,
                         "How far the unit keeps from the edge of each danger area that it knows of."),
                  &Unit::standOff),
        parameter(
            span("memory", "Memory", "How long it fears the place where it last saw a moving opponent."),
            &Unit::memory),
        parameter(choice("sensor.kind", "Sees with", {"eye", "binoculars", "night-sight", "thermal"},
                         "Binoculars double its range. A night sight keeps half of it in the dark. A thermal "
                         "sight keeps all of it, and sees twice as far into fog."),
                  &Unit::sensor, &Sensor::kind),
        parameter(choice("sensor.model", "Sight is by", {"chance", "certain"},
                         "By chance, what is far, small, still or among trees takes longer to notice. A "
                         "certain sensor sees at once whatever is in range and line of sight."),
                  &Unit::sensor, &Sensor::model),
        parameter(number("sensor.range", "Range", "m", 0, longestRange,
                         "The farthest that the eye could see a standing person on a clear day, with nothing "
                         "in the way."),
                  &Unit::sensor, &Sensor::range),
        parameter(number("sensor.fov", "Field of view", "°", 0, 360, "Centred on the way that it faces."),
                  &Unit::sensor, &Sensor::fieldOfView),
        parameter(number("sensor.eye", "Eye height", "m", 0, 10'000, "Above bare ground."), &Unit::sensor,
                  &Sensor::eyeHeight),
        parameter(number("sensor.interval", "Looks every", "s", 0, 3600,
                         "The time between one look and the next. In a fight, or under a command, it looks "
                         "at every tick."),
                  &Unit::lookInterval),
        parameter(share("sensor.night", "Range at night",
                        "The share of its range that is left to the eye in the dark."),
                  &Unit::sensor, &Sensor::night),
        parameter(
            number("sensor.hearing", "Hearing", "", 0, 10,
                   "Multiplies the distance at which it hears people, vehicles and explosions. 0 is deaf."),
            &Unit::sensor, &Sensor::hearing),
        parameter(choice("reaction.kind", "On a sighting",
                         {"ignore", "hold", "pursue", "intercept", "respond"},
                         "It carries on; stops and watches; runs after the opponent; runs to head it off; or "
                         "also goes to what its team reports, and searches outward from there."),
                  &Unit::reaction),
        parameter(span("reaction.delay", "Reacts after",
                       "How long it carries on after it first notices an opponent, unless it is in a fight "
                       "or its sight is certain."),
                  &Unit::reactionTime),
        parameter(
            number("reaction.catch", "Catches within", "m", 0, longestRange,
                   "Unless it ignores opponents, it arrests one that it sees this near, and could walk to."),
            &Unit::catchRange),
        parameter(
            span("reaction.arrest", "An arrest takes",
                 "Meanwhile it does nothing else. It then stays with its captive for ten times as long."),
            &Unit::arrestTime),
        parameter(span("reaction.chase", "Chases for",
                       "It then gives up, unless close and gaining, and for as long again heeds only one who "
                       "stops nearby."),
                  &Unit::chaseTime),
        parameter(span("reaction.search", "Searches for",
                       "How long it looks for an opponent that it has lost, before it goes back."),
                  &Unit::searchTime),
        parameter(plain("own_route", "Own route",
                        "A route to compare with the planner's. It has no effect on a run."),
                  &Unit::inquiry, &Inquiry::ownRoute),
        parameter(
            plain("recorded_walk.points", "Recorded walk",
                  "Where a real walker was, at even steps of time on the move. It has no effect on a run."),
            &Unit::inquiry, &Inquiry::recordedWalk),
        parameter(number("recorded_walk.interval", "Between its points", "s", 0.1, longestTime,
                         "The time from each point of the recorded walk to the next."),
                  &Unit::inquiry, &Inquiry::walkInterval),
    };
    static const Parameters<Unit> parameters = joined<Unit>({own,
                                                             teamworkParameters(),
                                                             bodyParameters(),
                                                             fighterParameters(),
                                                             memberParameters(),
                                                             {hidden<Unit>(), locked<Unit>()}});
    return parameters;
}

template <>
const Parameters<Hazard>& parametersOf() {
    static const Parameters<Hazard> parameters{
        parameter(required(plain("id", "Name", "No other danger area may have the same one.")), &Hazard::id),
        parameter(plain("position", "Centre", "The centre of a circular area."), &Hazard::position),
        parameter(number("radius", "Radius", "m", 0.01, longestRange,
                         "The radius of a circular area: how far one should keep from its middle."),
                  &Hazard::radius),
        parameter(plain("polygon", "Corners", "The outline of an area that is not a circle."),
                  &Hazard::polygon),
        parameter(plain("known", "Known at start", "If not, each unit has to find it."), &Hazard::known),
        parameter(choice("laid_by", "Laid by", {"nobody", "blue", "red"},
                         "That side knows of it from the start, and is never harmed by it."),
                  &Hazard::laidBy),
        parameter(
            number(
                "detection.range", "Range", "m", 0, longestRange,
                "How far from where it is set off a unit with a line of sight may find it, on a clear day."),
            &Hazard::detectionRange),
        parameter(share("detection.chance", "Chance to find",
                        "The chance of finding it on each approach, at a walk on a mild day. Darkness, speed "
                        "and heat lower it, and a search raises it."),
                  &Hazard::detectionChance),
        parameter(choice("effect.kind", "Effect", {"stop", "delay"},
                         "Those whom it harms are casualties (stop), or are held up (delay)."),
                  &Hazard::effect),
        parameter(share("effect.chance", "Chance it fires",
                        "The chance of setting it off, each time that a unit comes to where it can be. With "
                        "0 it is not live."),
                  &Hazard::effectChance),
        parameter(plain("field", "Dangerous all over",
                        "A round area is otherwise one device at its middle, which goes off once. An outline "
                        "is always a field."),
                  &Hazard::field),
        parameter(number("effect.trigger", "Set off within", "m", 0.01, longestRange,
                         "How near to the middle of a device a unit must come to set it off."),
                  &Hazard::trigger),
        parameter(orElse("As usual", number("effect.harm", "Harms within", "m", 0, longestRange,
                                            "All who are this near to where it goes off are harmed. That is "
                                            "usually 15 m for a device, and 3 m in a field.")),
                  &Hazard::harm),
        parameter(span("clearing_time", "Clearing takes",
                       "How long a Clear command works at it, once it is there."),
                  &Hazard::clearingTime),
        parameter(span("effect.delay", "Delay", "How long a delay lasts."), &Hazard::delay),
        parameter(number("effect.noise", "Heard within", "m", 0, longestRange,
                         "Units this near hear it go off, and then know of it."),
                  &Hazard::noise),
        hidden<Hazard>(),
        locked<Hazard>(),
    };
    return parameters;
}

template <>
const Parameters<Pin>& parametersOf() {
    static const Parameters<Pin> parameters = [] {
        Parameters<Pin> all{
            parameter(required(plain("name", "Name", "What the comparison calls it.")), &Pin::name)};
        for (const FactorKind& factor : allFactors) {
            const Description& own =
                *findParameter(parametersOf<Unit>(), "weights." + std::string(factor.name));
            all.push_back(parameter(own, &Pin::weights, factor.weight));
        }
        return all;
    }();
    return parameters;
}

template <>
const Parameters<Waypoint>& parametersOf() {
    static const Parameters<Waypoint> parameters{
        parameter(required(plain("position", "Position", "The place to pass.")), &Waypoint::position),
        parameter(span("wait", "Wait", "How long the unit stays there."), &Waypoint::wait),
        parameter(deadline(), &Waypoint::deadline),
    };
    return parameters;
}

template <>
const Parameters<Graphic>& parametersOf() {
    static const Parameters<Graphic> parameters{
        parameter(required(plain("id", "Name", "No other graphic may have the same one.")), &Graphic::id),
        parameter(
            required(choice("kind", "Kind", graphicKindNames(),
                            "An area to keep out of, a way to prefer, a barrier, or a mark for the reader. "
                            "The name of a place is shown only where there is room.")),
            &Graphic::kind),
        parameter(choice("side", "Side", {"blue", "red", "neutral", "all"},
                         "Who must heed a no-go area or a corridor; or who owns a gate or a door, and so can "
                         "open it. With all, nobody owns it. It also sets the colour."),
                  &Graphic::side),
        parameter(required(plain("points", "Points", "An outline, a line, or the one place of a text.")),
                  &Graphic::points),
        parameter(number("width", "Width", "m", 0, 100'000, "Of a corridor."), &Graphic::width),
        parameter(number("height", "Height", "m", 0, 1000,
                         "A wall, a gate or a door blocks sight up to this height. With 0 it hides nothing."),
                  &Graphic::height),
        delay(Breach::Mechanical, "mechanical", "By hand tools",
              "5 min for a wall, 1 min for a fence or a gate, and 30 s for a door."),
        delay(Breach::Explosive, "explosive", "By explosives",
              "1 min for a wall, 20 s for a fence or a gate, and 10 s for a door."),
        parameter(choice("style", "Drawn as", {"plain", "phase-line", "boundary", "objective", "border"},
                         "Of a line. An objective is an outline."),
                  &Graphic::style),
        parameter(paragraph("text", "Text", "What the map says beside it, instead of its name."),
                  &Graphic::text),
        hidden<Graphic>(),
        locked<Graphic>(),
    };
    return parameters;
}

} // namespace defilade
