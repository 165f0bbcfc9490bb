#include "core/scenario/describe.h"

namespace defilade {

using namespace describe;

Parameters<Scenario> linkParameters() {
    const auto own = [](Description description, auto member) {
        return parameter(std::move(description), &Scenario::links, member);
    };
    return {
        own(number("links.voice", "A voice carries", "m", 0, longestRange,
                   "Team-mates this near share what they learn at once."),
            &Links::voice),
        own(span("links.radio.delay", "A radio report takes",
                 "With 0, a team's radios share everything at every look."),
            &Links::delay),
        own(share("links.radio.error", "Its place is out by",
                  "At most this share of the distance from the observer to what it reports."),
            &Links::error),
        own(orElse("No limit", number("links.radio.range", "Radio range", "m", 0, longestRange,
                                      "A report reaches nobody farther off.")),
            &Links::range),
        own(plain("links.radio.line_of_sight", "Hills block radio",
                  "A report reaches only those with no land between them and the sender."),
            &Links::lineOfSight),
    };
}

Parameters<Unit> teamworkParameters() {
    const auto wary = [](const std::string& key, std::string label, double Wariness::* member,
                         const std::string& what) {
        return parameter(
            number("wary." + key, std::move(label), "m", 0, 10'000,
                   "It fears the ground this near to " + what + ", without having seen anyone there."),
            &Unit::wariness, member);
    };
    return {
        parameter(plain("follows", "Follows",
                        "The name of the unit that it moves with, as one of that unit's group. It takes that "
                        "unit's team, goal, patrol and weights."),
                  &Unit::follows),
        parameter(
            plain("rides", "Rides",
                  "If it follows a vehicle, it rides in it, and gets out when that stops for an opponent."),
            &Unit::rides),
        parameter(choice("group.formation", "Formation", {"file", "wedge", "line"},
                         "Of those who follow it. Any closes up into file at a gap, on a way, and beside "
                         "worse going."),
                  &Unit::groupOrder, &GroupOrder::formation),
        parameter(orElse("As usual",
                         number("group.spacing", "Spacing", "m", 0.5, 1000,
                                "Between neighbours. It is usually 5 m on foot, and 30 m behind a vehicle.")),
                  &Unit::groupOrder, &GroupOrder::spacing),
        parameter(orElse("in cover nearby",
                         plain("group.rally", "Rally point",
                               "Where its group of evaders meets again if it is scattered. "
                               "Otherwise that is 400 m back, or 700 m on if chased from behind.")),
                  &Unit::groupOrder, &GroupOrder::rally),
        parameter(choice("comms", "Passes news by", {"radio", "voice", "none"},
                         "How news reaches its team, and comes from it. One with a radio also has a voice."),
                  &Unit::comms),
        parameter(plain("goal_area", "Goal line or area",
                        "In place of a goal: the name of a graphic, a line or an outline, any point of which "
                        "will do."),
                  &Unit::goalArea),
        parameter(plain("known", "Known at start",
                        "Its opponents are briefed of it, and of its sensor, before the start."),
                  &Unit::known),
        parameter(orElse("Where it is", plain("known_at", "Said to be at",
                                              "Where that briefing says it is, if that is wrong.")),
                  &Unit::knownAt),
        parameter(plain("danger_areas.accept_risk", "Accepts the risk",
                        "It may go onto a danger area that it knows to be live, if the way round costs more. "
                        "Otherwise it never does."),
                  &Unit::acceptsRisk),
        parameter(span("danger_areas.halt", "Halts on a find",
                       "How long it stands and warns the others, before it draws back to its stand-off."),
                  &Unit::haltTime),
        parameter(span("danger_areas.aid", "Sees to casualties",
                       "How long it halts when a danger area has harmed a team-mate near it."),
                  &Unit::aidTime),
        wary("roads", "Roads", &Wariness::roads, "a road or a track"),
        wary("bridges", "Bridges", &Wariness::bridges, "a bridge"),
        wary("villages", "Villages", &Wariness::villages, "a building"),
        parameter(number("whim", "Whim", "", 0, 1e9,
                         "Each number but 0 gives it its own likes and dislikes of places, which it counts "
                         "with danger. People then differ in the ways that they take."),
                  &Unit::whim),
        parameter(
            plain("missing", "Is missing",
                  "If it is neutral, searchers go to it and rescue it, and the run lasts until they have."),
            &Unit::missing),
        parameter(choice("informs.side", "Tells", {"nobody", "blue", "red"},
                         "If it is neutral, it may tell all of that side who have radios of an opponent that "
                         "it sees."),
                  &Unit::informing, &Informing::side),
        parameter(share("informs.chance", "Chance that it tells",
                        "It makes up its mind at most once in half an hour."),
                  &Unit::informing, &Informing::chance),
        parameter(span("informs.delay", "Its word takes", "From the sighting until that side hears of it."),
                  &Unit::informing, &Informing::delay),
    };
}

} // namespace defilade
