#include "core/mind/evader.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {
namespace {

using rules::Atom;

/// Reads commands. Where an attribute has several values, the latest counts.
class OutputLink {
public:
    explicit OutputLink(const rules::Reasoner& reasoner) : reasoner_(&reasoner) {}

    Urge urge(const Weights& ordered) const {
        const Atom link = reasoner_->outputLink();

        static const std::vector<std::string> actions{"proceed", "wait", "hide", "give-up", "rest", "flee"};
        static const std::vector<std::string> gaits{"walk", "run", "crawl"};
        constexpr std::array kinds{Urge::Action::CarryOn, Urge::Action::Stay, Urge::Action::TakeCover,
                                   Urge::Action::GiveUp,  Urge::Action::Rest, Urge::Action::Flee};
        Urge urge{.action = kinds.at(choice(link, "action", actions).value_or(1)),
                  .gait = static_cast<Gait>(choice(link, "gait", gaits).value_or(0)),
                  .reason = reasoner_->spell(valueOf(link, "reason"))};
        if (const Atom weights = valueOf(link, "weights")) {
            urge.weights = weightsIn(weights, ordered);
            urge.weightsReason = reasoner_->spell(valueOf(weights, "reason"));
        }
        return urge;
    }

private:
    Atom valueOf(Atom object, std::string_view attribute) const {
        Atom latest;
        for (const rules::Element& element : reasoner_->memory()[object].elements) {
            latest = element.attribute == Atom::word(attribute) ? element.value : latest;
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
            weights.*factor.weight =
                value ? std::min(value.number(), Weights::greatest) : weights.*factor.weight;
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
    return text.empty() ? standard : parsedOrThrown(text);
}

Urge Evader::think(const Situation& situation) {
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
    return OutputLink(reasoner_).urge(situation.unit->weights);
}

} // namespace defilade
