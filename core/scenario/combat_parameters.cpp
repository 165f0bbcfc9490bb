// The parameters of fire, suppression, drills and goals.
#include "core/scenario/describe.h"

namespace defilade {
namespace {

using namespace describe;

struct StimulusWords {
    Goal goal;
    const char* key;
    const char* label;
    const char* help;
};

constexpr std::array<StimulusWords, stimulusCount> stimulusWords{{
    {Goal::Advance, "duty", "Duty", "having a goal or a patrol"},
    {Goal::Advance, "quiet", "Quiet", "having no opponent near"},
    {Goal::Attack, "energy", "Energy", "being fresh"},
    {Goal::Attack, "ammunition", "Ammunition", "the share of its rounds that is left"},
    {Goal::Attack, "enemy", "Opponent", "the closeness of the nearest opponent"},
    {Goal::Avoid, "outnumbered", "Outnumbered", "knowing of more than one opponent near"},
    {Goal::Avoid, "suppression", "Suppression", "its level of suppression"},
    {Goal::Avoid, "helplessness", "Helplessness", "being tired out, or out of rounds"},
    {Goal::Rest, "tiredness", "Tiredness", "its tiredness"},
    {Goal::Rest, "weariness", "Tired out", "having passed the tiredness at which it wants to rest"},
}};

Description amount(std::string key, std::string label, double end, std::string help) {
    return sliding(number(std::move(key), std::move(label), "", 0, 1000, std::move(help)), end);
}

Parameters<Unit> soldieringParameters() {
    const auto own = [](Description description, auto... members) {
        return parameter(std::move(description), &Unit::soldiering, members...);
    };
    const auto fear = [](DangerLayer layer, const std::string& key, std::string label, std::string help) {
        return parameterAt<Unit>(amount("fears." + key, std::move(label), 5, std::move(help)),
                                 [layer](auto& unit) -> auto& {
                                     return unit.soldiering.fears.at(static_cast<std::size_t>(layer));
                                 });
    };
    return {
        own(plain("team", "Team",
                  "Those of a side with the same team share what they see. With none, a unit with drills or "
                  "tasks is in one team with the others like it, and any other is alone."),
            &Soldiering::team),
        own(plain("leader", "Leads",
                  "It leads its team. If none does, or it is killed, the next listed does."),
            &Soldiering::leader),
        own(choice("weapon", "Weapon", {"as-mind", "small-arms", "none"},
                   "A unit with drills, goals or tasks is usually armed, and any other is not. Armed, a "
                   "simple mind fires on sight, and an evader only fires back."),
            &Soldiering::weapon),
        own(choice("drills.behaviour", "Behaviour",
                   {"base", "base++", "fm-individual", "fm-individual++", "fm-team", "fm-team++"},
                   "Base walks to its goal and fires on sight. Fire and move (F&M) bounds between corners, "
                   "alone or under a team-mate's cover. With ++, it makes for cover when suppressed."),
            &Soldiering::behaviour),
        own(choice("drills.start", "Starts in", {"patrol", "engage"},
                   "It walks towards its goal until there is contact, or at once takes up a firing position "
                   "against the "
                   "way that it faces."),
            &Soldiering::start),
        own(orElse("No limit", number("rounds", "Rounds", "", 0, 1e6, "The shots that it can fire.")),
            &Soldiering::rounds),
        fear(DangerLayer::Terrain, "terrain", "Open ground", "Raise it to keep beside buildings and walls."),
        fear(DangerLayer::Fire, "fire", "Incoming fire", "Raise it to avoid where shots have just landed."),
        fear(DangerLayer::Sight, "sight", "Enemy sight", "Raise it to keep out of known opponents' sight."),
        fear(DangerLayer::Friends, "friends", "Friendly fire",
             "Raise it to keep out of team-mates' lines of fire."),
        own(plain("morale.on", "Has morale",
                  "It hangs back from a bound that is too dangerous for its nerve."),
            &Soldiering::morale, &Morale::counts),
        own(share("morale.level", "Morale",
                  "The mean danger of a bound that it dares with no pressure on it."),
            &Soldiering::morale, &Morale::level),
        own(share("morale.loss", "Lost per casualty", "Its morale falls by this for each team-mate killed."),
            &Soldiering::morale, &Morale::loss),
        own(number("morale.patience", "Pressure builds in", "s", 0.1, longestTime,
                   "While it hangs back, the pressure to advance adds 1 to its nerve in this time."),
            &Soldiering::morale, &Morale::patience),
    };
}

Parameters<Unit> driveParameters(Goal goal) {
    const std::string group = "goals." + std::string(nameOf(goal)) + '.';
    const auto ofDrive = [goal](Description description, double Drive::* member) {
        return parameterAt<Unit>(std::move(description),
                                 [=](auto& unit) -> auto& { return unit.motivation[goal].*member; });
    };
    Parameters<Unit> all{
        ofDrive(amount(group + "gain", "Gain", 3, "Multiplies the sum of its stimuli (k)."), &Drive::gain)};
    for (std::size_t i = 0; i < stimulusWords.size(); ++i) {
        if (const StimulusWords& words = stimulusWords.at(i); words.goal == goal) {
            all.push_back(
                parameterAt<Unit>(amount(group + words.key, words.label, 3,
                                         std::string("The weight of a stimulus: ") + words.help + '.'),
                                  [i](auto& unit) -> auto& { return unit.motivation.stimuli.at(i); }));
        }
    }
    all.push_back(ofDrive(share(group + "inertia", "Inertia",
                                "The share of the last cycle's expectation that is added to this one's (β)."),
                          &Drive::inertia));
    all.push_back(ofDrive(number(group + "fatigue", "Fatigue", "/s", 0, 1,
                                 "The share of its strength that it loses in each second that it runs."),
                          &Drive::fatigue));
    return all;
}

Parameters<Unit> arbitrationParameters() {
    const auto own = [](Description description, double Motivation::* member) {
        return parameter(std::move(description), &Unit::motivation, member);
    };
    return {
        own(number("goals.cycle", "Chooses every", "s", 0, 3600,
                   "The time from one choice of goal to the next."),
            &Motivation::cycle),
        own(share("goals.persistence", "Persistence", "Added to the inertia of the goal that is running."),
            &Motivation::persistence),
        own(number("goals.recovery", "Recovery", "/s", 0, 1,
                   "The share of its lost strength that a goal regains in each second that it waits."),
            &Motivation::recovery),
        own(share("goals.noise", "Noise",
                  "The deviation of the error in each goal's stimuli, drawn each cycle."),
            &Motivation::noise),
    };
}

} // namespace

std::string_view nameOf(Goal goal) {
    return std::array{"advance", "attack", "avoid", "rest"}.at(static_cast<std::size_t>(goal));
}

Goal goalOf(Stimulus stimulus) {
    return stimulusWords.at(static_cast<std::size_t>(stimulus)).goal;
}

Parameters<Scenario> combatParameters() {
    const auto own = [](Description description, auto member) {
        description.key = "combat." + description.key;
        return parameter(std::move(description), &Scenario::combat, member);
    };
    return {
        own(number("weapon.range", "Range", "m", 1, 2000,
                   "A hit kills with the chance 1 − distance ÷ range. Nobody fires from farther."),
            &Combat::range),
        own(number("weapon.spread", "Spread", "m", 0, 100,
                   "A shot lands anywhere this near its target, evenly."),
            &Combat::spread),
        own(number("weapon.point_blank", "Point blank", "m", 0, 100,
                   "Within this range the spread shrinks in proportion."),
            &Combat::pointBlank),
        own(number("weapon.hit", "Hits within", "m", 0, 100, "A shot that lands this near an opponent hits."),
            &Combat::hitRadius),
        own(share("weapon.prone", "Lying down leaves",
                  "The share of that distance within which one who lies down is hit."),
            &Combat::proneTarget),
        own(share(
                "weapon.vehicle", "Effect on a truck",
                "The chance that small arms stop a wheeled vehicle, as a share of that of killing a person."),
            &Combat::vehicleKill),
        own(number("weapon.interval", "Fires every", "s", 0.05, 600,
                   "On average. Each shot takes from a half to one and a half times this to aim."),
            &Combat::interval),
        own(number("suppression.near", "Near shot", "m", 0, 100, "A shot that lands this near suppresses."),
            &Combat::near),
        own(number("suppression.shock", "A near shot adds", "", 0, 1000, "To the level of suppression."),
            &Combat::shock),
        own(share("suppression.sheltered", "Share if sheltered",
                  "The share of that which is added for one who is pinned or in cover."),
            &Combat::sheltered),
        own(number("suppression.recovery", "Falls by", "/s", 0, 1000, "The level falls by this each second."),
            &Combat::recovery),
        own(number("suppression.most", "Highest level", "", 0.01, 1000, "The highest that the level can be."),
            &Combat::most),
        own(share("suppression.threshold", "Pinned above share",
                  "Above this share of the most, the same share is the chance that a near shot pins a unit."),
            &Combat::threshold),
        own(share("suppression.release", "Recovers at share",
                  "A pinned unit recovers at this share of the most."),
            &Combat::release),
        own(number("suppression.cover", "Cover within", "m", 0, 200,
                   "How far a pinned ++ unit goes to get out of sight."),
            &Combat::coverReach),
        own(plain("movement.base_halts", "Base halts to fire",
                  "If not, it fires as it walks on. Nobody fires at a run."),
            &Combat::baseHalts),
        own(number("movement.bound", "Longest bound", "m", 1, 200, "From one firing position to the next."),
            &Combat::bound),
        own(number("movement.step", "Steps out by", "m", 0, 20,
                   "How far from its position a unit goes for a shot."),
            &Combat::step),
        own(span("movement.least_firing", "Fires for at least", "Before it bounds again."),
            &Combat::leastFiring),
        own(span("movement.most_firing", "Fires for at most", "The time is drawn evenly between the two."),
            &Combat::mostFiring),
        own(number("movement.spots", "Sightings used", "", 1, 100,
                   "The team's target is the centroid of this many of the latest sightings."),
            &Combat::spots),
        own(span("movement.spot_memory", "Sightings last",
                 "After this long, a sighting no longer draws the team."),
            &Combat::spotMemory),
        own(number("danger.wall_reach", "Open beyond", "m", 0.1, 100,
                   "Ground this far from any building or wall is as open as can be."),
            &Combat::wallReach),
        own(span("danger.fire_memory", "Fire fades in", "How long the place where a shot landed is feared."),
            &Combat::fireMemory),
        own(number("danger.lane", "Line of fire", "m", 0, 100, "The width that team-mates keep clear."),
            &Combat::laneWidth),
        own(plain("danger.literal", "Rises with distance",
                  "As the paper's text has it: an opponent's sight is the more dangerous the farther it is."),
            &Combat::literalDistance),
        own(span("stalemate", "Stalemate after",
                 "A battle is drawn after this long in which nobody is killed or gains ground."),
            &Combat::stalemate),
    };
}

Parameters<Unit> fighterParameters() {
    std::vector lists{soldieringParameters(), arbitrationParameters()};
    std::ranges::transform(allGoals, std::back_inserter(lists), driveParameters);
    return joined(lists);
}

} // namespace defilade
