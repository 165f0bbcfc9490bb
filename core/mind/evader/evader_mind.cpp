#include "core/mind/evader/evader_mind.h"

#include "core/base/text.h"
#include "core/mind/reflexes.h"
#include "core/mind/rules/inspection.h"

#include <fmt/format.h>

#include <mutex>

namespace defilade {
namespace {

using rules::Atom;

/// Reads commands. Where an attribute has several values, the latest counts.
class OutputLink {
public:
    explicit OutputLink(const rules::Reasoner& reasoner) : reasoner_(&reasoner) {}

    Decision decision(const Weights& ordered) const {
        const Atom link = reasoner_->outputLink();

        static const std::vector<std::string> actions{"proceed", "wait", "hide", "give-up", "rest", "flee"};
        const Names& gaits = gaitNames();
        constexpr std::array kinds{Decision::Action::FollowRoute, Decision::Action::Stay,
                                   Decision::Action::Hide,        Decision::Action::GiveUp,
                                   Decision::Action::Rest,        Decision::Action::Flee};
        Decision decision{.action = kinds.at(choice(link, "action", actions).value_or(1)),
                          .gait = static_cast<Gait>(choice(link, "gait", gaits).value_or(0)),
                          .reason = reasonIn(link)};
        if (const Atom weights = valueOf(link, "weights")) {
            decision.weights = weightsIn(weights, ordered);
            decision.weightsReason = reasonIn(weights);
        }
        return decision;
    }

private:
    Cause reasonIn(Atom object) const {
        std::string words = reasoner_->spell(valueOf(object, "reason"));
        return words.empty() ? Cause() : Cause(Cause::Stated, std::move(words));
    }

    Atom valueOf(Atom object, std::string_view attribute) const {
        Atom latest;
        for (const rules::Element& element : reasoner_->memory()[object].elements) {
            if (element.attribute == Atom::word(attribute)) {
                latest = element.value;
            }
        }
        return latest;
    }

    std::optional<std::size_t> choice(Atom object, std::string_view attribute,
                                      const std::vector<std::string>& names) const {
        const Atom value = valueOf(object, attribute);
        const auto found =
            std::ranges::find(names, value, [](const std::string& name) { return Atom::word(name); });
        if (value && found == names.end()) {
            refuse(object, value, attribute, suggestion(reasoner_->spell(value), names));
        }
        return value ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
    }

    Weights weightsIn(Atom object, Weights weights) const {
        for (const FactorKind& factor : allFactors) {
            const Atom value = valueOf(object, factor.name);
            if (value && (!value.isNumber() || value.number() < 0)) {
                refuse(object, value, factor.name, "A weight is a number, and not below 0.");
            }
            if (value) {
                weights.*factor.weight = std::min(value.number(), Weights::greatest);
            }
        }
        return weights;
    }

    [[noreturn]] void refuse(Atom object, Atom value, std::string_view attribute,
                             const std::string& advice) const {
        const auto& preferences = reasoner_->memory()[object].preferences;
        const rules::Rule& rule = reasoner_->book().rules.at(
            std::ranges::find(preferences, value, &rules::Preference::value)->rule);
        throw Failure(fmt::format("The rule {} (line {}) puts ^{} {} on the output link. {}", rule.name,
                                  rule.place.line, attribute, reasoner_->spell(value), advice));
    }

    const rules::Reasoner* reasoner_;
};

std::shared_ptr<const rules::RuleBook> parsedOrThrown(std::string_view text) {
    Loaded<rules::RuleBook> book = rules::parseRules(text);
    if (!book.value) {
        throw Failure("The rules cannot be read: " + book.problems.front().text());
    }
    return std::make_shared<rules::RuleBook>(std::move(*book.value));
}

} // namespace

std::shared_ptr<const rules::RuleBook> ruleBookOf(const std::string& text) {
    static const std::shared_ptr<const rules::RuleBook> standard = parsedOrThrown(standardRules());
    if (text.empty()) {
        return standard;
    }
    // All the units of a scenario, and all the trials of a study, ask for the same.
    static std::mutex turn;
    static std::pair<std::string, std::shared_ptr<const rules::RuleBook>> latest;
    const std::scoped_lock lock(turn);
    if (latest.first != text) {
        latest = {text, parsedOrThrown(text)};
    }
    return latest.second;
}

EvaderMind::EvaderMind(const Scenario& scenario, const Unit& unit, std::uint64_t seed)
    : rules_(scenario.rules.empty() ? Shared<std::string>() : Shared(scenario.rules)),
      reasoner_(ruleBookOf(scenario.rules), Random(seed, unit.id.text, "choosing operators")) {
    if (!unit.goal) {
        idle_.emplace(unit.reaction);
    }
}

bool EvaderMind::suits(const Scenario& scenario, const Unit& unit) const {
    if (idle_) {
        return !unit.goal && idle_->suits(scenario, unit);
    }
    return unit.goal && (rules_ ? *rules_ == scenario.rules : scenario.rules.empty());
}

std::vector<std::string> EvaderMind::takeRemarks() {
    // Rules that write something new at every decision would otherwise flood a run.
    constexpr std::size_t mostRemarks = 200;
    std::vector<std::string> written = reasoner_.takeRemarks();
    // With an impasse that no rule resolves, a unit would stand for ever and nothing would say why.
    const std::vector<rules::Reasoner::State>& stack = reasoner_.stack();
    if (stack.size() > 1 && !stack[stack.size() - 2].selected && !stack.back().selected) {
        std::vector<std::string> names;
        for (const rules::Proposal& proposal : rules::proposalsOf(reasoner_)) {
            if (proposal.level + 2 == stack.size()) {
                names.push_back(proposal.name);
            }
        }
        std::ranges::sort(names);
        written.push_back("its rules cannot choose between " + listOf(names, "and") +
                          ". Prefer one, or give each an =.");
    }
    std::vector<std::string> fresh;
    for (const std::string& remark : written) {
        if (remarked_.size() < mostRemarks && remarked_.insert(remark).second) {
            fresh.emplace_back(trimmed(remark));
        }
    }
    return fresh;
}

Decision EvaderMind::think(const Situation& situation) {
    return idle_ ? idle_->think(situation) : followRules(situation);
}

Decision EvaderMind::followRules(const Situation& situation) {
    reasoner_.perceive(inputLinkOf(situation));
    int left = mostDecisions;
    while (left > 0 && reasoner_.cycle()) {
        --left;
    }
    restless_ = left == 0 ? restless_ + mostDecisions : 0;
    if (restless_ >= mostRestless) {
        reasoner_.runAway(
            fmt::format("The rules have made {} decisions in a row without coming to rest", mostRestless),
            reasoner_.cycles() - mostDecisions);
    }
    if (left < mostDecisions || !commanded_ || commanded_->first != situation.unit->weights) {
        commanded_.emplace(situation.unit->weights, OutputLink(reasoner_).decision(situation.unit->weights));
    }
    Decision decision = commanded_->second;
    if (decision.action == Decision::Action::Stay) {
        decision.place = situation.body->position;
    }
    fireOnSight(situation, decision);
    return decision;
}

MindKind evaderMindKind() {
    return {
        .name = "evader",
        .help = "Evader follows the scenario's rules: it hides, crawls, waits and gives up.",
        .onlyFiresBack = true, // To fire first would give it away.
        .evades = true,
        .readsRoute = true,
        .settings =
            [](const Unit& unit) { return unit.goal ? std::vector<std::string>() : reactionSettings(unit); },
        .make = [](const Scenario& scenario, const Unit& unit, std::uint64_t seed) -> std::unique_ptr<Mind> {
            return std::make_unique<EvaderMind>(scenario, unit, seed);
        }};
}

} // namespace defilade
