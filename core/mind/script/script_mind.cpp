#include "core/mind/script/script_mind.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {
namespace {

const std::vector<std::pair<std::string, Decision::Action>>& scriptActions() {
    using enum Decision::Action;
    static const std::vector<std::pair<std::string, Decision::Action>> all{{"follow-route", FollowRoute},
                                                                           {"stay", Stay},
                                                                           {"go-to", GoTo},
                                                                           {"hide", Hide},
                                                                           {"flee", Flee},
                                                                           {"rest", Rest},
                                                                           {"give-up", GiveUp}};
    return all;
}

std::size_t placeAmong(const Names& names, std::string_view word, std::string_view what) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
        throw Failure(fmt::format("There is no {} called {}. Use {}.", what, inQuotes(word), listOf(names)));
    }
    return found - names.begin();
}

ScriptLine parseScriptLine(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '\t');
    const auto number = [&](std::size_t part) {
        const std::optional<double> value = parts.size() == 7 ? parseNumber(parts[part]) : std::nullopt;
        if (!value) {
            throw Failure("This line of its script cannot be read: " + inQuotes(text));
        }
        return *value;
    };
    const Point place{number(2), number(3)};
    return ScriptLine::of(number(0), parts[1], place, parts[4], parts[5], parts[6]);
}

} // namespace

ScriptLine ScriptLine::of(double seconds, std::string_view action, Point place, std::string_view gait,
                          std::string_view fireAt, std::string_view reason) {
    Names actions;
    std::ranges::transform(scriptActions(), std::back_inserter(actions),
                           [](const auto& one) { return one.first; });
    if (!std::isfinite(place.x) || !std::isfinite(place.y)) {
        throw Failure("A decision's place must be two finite numbers.");
    }
    const auto onOneLine = [](std::string_view text) {
        return replaceAll(replaceAll(text, "\t", " "), "\n", " ");
    };
    return {seconds,
            scriptActions()[placeAmong(actions, action, "action")].second,
            place,
            static_cast<Gait>(placeAmong(gaitNames(), gait, "gait")),
            {onOneLine(fireAt)},
            onOneLine(reason)};
}

std::string ScriptLine::text() const {
    return fmt::format(
        "{}\t{}\t{}\t{}\t{}\t{}\t{}\n", seconds,
        std::ranges::find(scriptActions(), action, [](const auto& one) { return one.second; })->first,
        place.x, place.y, gaitNames().at(static_cast<std::size_t>(gait)), fireAt.text, reason);
}

ScriptMind::ScriptMind(const Scenario& scenario, const Unit& unit, std::uint64_t seed)
    : thinker_(scenario.thinkers.contains(unit.id) ? scenario.thinkers.at(unit.id) : nullptr),
      script_(std::make_shared<std::string>(unit.script)),
      random_(seed, unit.id.text, "script"),
      grid_(scenario.terrain.grid) {}

std::optional<ScriptLine> ScriptMind::readOn(double now) {
    std::optional<ScriptLine> due;
    while (read_ < script_->size()) {
        const std::size_t end = std::min(script_->find('\n', read_), script_->size());
        ScriptLine line = parseScriptLine(std::string_view(*script_).substr(read_, end - read_));
        if (line.seconds > now) {
            break;
        }
        due = std::move(line);
        read_ = end + 1;
    }
    return due;
}

Decision ScriptMind::think(const Situation& situation) {
    if (situation.now != thoughtAt_) {
        thoughtAt_ = situation.now;
        const ScriptLine before = latest_.value_or(ScriptLine());
        ScriptLine next =
            (thinker_ ? thinker_->think(situation, memory_, random_.uniform(0, 1)) : readOn(situation.now))
                .value_or(before);
        next.seconds = before.seconds;
        if (!latest_ || next != before) {
            next.seconds = situation.now;
            latest_ = std::move(next);
        }
    }
    const ScriptLine& line = latest_.value();
    Decision decision{.action = line.action,
                      .place = line.action == Decision::Action::Stay ? situation.body->position
                                                                     : grid_.clamp(line.place),
                      .gait = line.gait,
                      .orNear = line.action == Decision::Action::GoTo};
    if (!line.reason.empty()) {
        decision.reason = {Cause::Stated, line.reason};
    }
    if (const Contact* target = situation.beliefs->contactWith(line.fireAt);
        target != nullptr && target->inSight && !target->last.neutral && situation.canFire() &&
        line.gait != Gait::Run) {
        decision.fireAt = line.fireAt;
    }
    return decision;
}

MindKind scriptMindKind() {
    return {
        .name = "script",
        .help = "Script repeats what a Python function decided.",
        .make = [](const Scenario& scenario, const Unit& unit, std::uint64_t seed) -> std::unique_ptr<Mind> {
            return std::make_unique<ScriptMind>(scenario, unit, seed);
        }};
}

} // namespace defilade
