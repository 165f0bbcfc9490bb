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

/// A mind that is made of rules. It only translates: the situation onto their input link, and their output
/// link into an urge.
class Evader {
public:
    /// A goal takes several decisions to carry through, and a person does not take seconds over them.
    static constexpr int mostDecisions = 20;

    Evader(std::shared_ptr<const rules::RuleBook> book, Random luck) : reasoner_(std::move(book), luck) {}

    /// Decides until the rules have nothing more to do. Throws Failure if they run away or give a wrong
    /// command.
    Urge think(const Situation& situation);

    std::vector<std::string> takeRemarks() { return reasoner_.takeRemarks(); }
    const rules::Reasoner& reasoner() const { return reasoner_; }

private:
    rules::Reasoner reasoner_;
};

} // namespace defilade
