#pragma once

#include "core/mind/mind.h"
#include "core/mind/rules/reasoner.h"
#include "core/mind/simple/simple_mind.h"

namespace defilade {

/// The text of resources/rules/evader.soar.
std::string_view standardRules();

/// The book for Scenario::rules. Throws Failure if they are not sound.
std::shared_ptr<const rules::RuleBook> ruleBookOf(const std::string& text);

/// The input link, as docs/rules.md lists it.
rules::Percept::Branches inputLinkOf(const Situation& situation);

/// Every attribute that it can have.
std::vector<std::string> inputLinkWords();

/// Warnings of attributes that the rules test and that an evader can never have, located as by parseRules().
Problems adviceOn(const rules::RuleBook& book);

/// A mind that is made of rules. It only translates: the situation onto their input link, and their output
/// link into a decision. With nowhere to go, it reacts as a simple mind does.
class EvaderMind : public CopyableMind<EvaderMind> {
public:
    /// A goal takes several decisions to carry through, and a person does not take seconds over them.
    static constexpr int mostDecisions = 20;

    /// Rules that go on deciding for this long, look after look, are in a loop.
    static constexpr int mostRestless = 1000;

    /// Throws Failure if the scenario's rules are not sound.
    EvaderMind(const Scenario& scenario, const Unit& unit, std::uint64_t seed);

    /// Decides until the rules have nothing more to do. Throws Failure if they run away or give a wrong
    /// command.
    Decision think(const Situation& situation) override;
    Decision thinkUnderOrders(const Situation& situation) override { return followRules(situation); }

    Decision thinkAsFollower(const Situation& situation) override {
        return idle_ ? idle_->thinkAsFollower(situation) : Mind::thinkAsFollower(situation);
    }

    std::vector<std::string> takeRemarks() override;
    MindReport inspect(const Unit& unit) const override {
        return idle_ ? idle_->inspect(unit) : MindReport();
    }
    bool idle() const override { return idle_ && idle_->idle(); }
    bool suits(const Scenario& scenario, const Unit& unit) const override;

    /// False if it has nowhere to go.
    bool followsRules() const { return !idle_; }
    const rules::Reasoner& reasoner() const { return reasoner_; }

private:
    Decision followRules(const Situation& situation);

    Shared<std::string> rules_; ///< The text that it was made from; nothing for the standard rules.
    rules::Reasoner reasoner_;
    std::optional<SimpleMind> idle_;
    std::optional<std::pair<Weights, Decision>>
        commanded_; ///< What its output link came to, with the unit's weights.
    int restless_ = 0;
    std::set<std::string> remarked_;
};

} // namespace defilade
