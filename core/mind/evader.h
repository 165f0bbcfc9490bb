#pragma once

#include "core/mind/rules/reasoner.h"
#include "core/mind/situation.h"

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
/// link into an urge.
class Evader {
public:
    /// A goal takes several decisions to carry through, and a person does not take seconds over them.
    static constexpr int mostDecisions = 20;

    /// Rules that go on deciding for this long, look after look, are in a loop.
    static constexpr int mostRestless = 1000;

    Evader(std::shared_ptr<const rules::RuleBook> book, Random luck) : reasoner_(std::move(book), luck) {}

    /// Decides until the rules have nothing more to do. Throws Failure if they run away or give a wrong
    /// command.
    Urge think(const Situation& situation);

    std::vector<std::string> takeRemarks() { return reasoner_.takeRemarks(); }
    const rules::Reasoner& reasoner() const { return reasoner_; }

private:
    rules::Reasoner reasoner_;
    int restless_ = 0;
};

} // namespace defilade
