#pragma once

#include "core/mind/rules/memory.h"

#include <functional>
#include <span>

namespace defilade::rules {

/// One way in which a rule's conditions are met.
struct Match {
    std::vector<std::uint64_t> key; ///< Tells it from every other: the states and the tags of the elements.
    std::vector<Atom> bindings;
    std::vector<Element> elements;
};

/// Finds matches by backtracking from the states. Working memories here are small and a rule is tried again
/// only if what it looked at has changed, so this keeps no network, and a mind stays cheap to copy.
class Matcher {
public:
    /// The most elements that one use may try, which stops a rule that joins everything with everything.
    static constexpr int mostTries = 1'000'000;
    static constexpr std::size_t mostMatches = 5000;

    using Spelling = std::function<std::string(Atom)>;

    Matcher(const Memory& memory, const std::vector<Atom>& states, Spelling spell)
        : memory_(&memory), states_(&states), spell_(std::move(spell)) {}

    /// In order of key. Nothing if the limits are passed.
    std::optional<std::vector<Match>> matchesOf(const Rule& rule);

    /// The attributes that the last of those looked at. No change to any other could alter what it found.
    const AtomSieve& consulted() const { return consulted_; }
    bool stillAbsent(const Grounds::Absence& absence);

private:
    /// Calls `found` for each way to meet `rest`, until it returns true, and says whether it did.
    bool search(std::span<const Condition> rest, const std::function<bool()>& found);
    bool searchElements(std::span<const Condition> rest, const std::function<bool()>& found);
    bool passes(const Condition& test);
    bool compare(Atom a, Relation relation, Atom b) const;
    Atom valueOf(const Term& term) const {
        return term.isVariable() ? bindings_[term.variable] : term.constant;
    }

    /// Binds it if it is free. False if it has another value.
    bool unify(const Term& term, Atom value);
    void unbindTo(std::size_t count);

    const Memory* memory_;
    const std::vector<Atom>* states_;
    Spelling spell_;
    std::vector<Atom> bindings_;
    std::vector<int> bound_; ///< The variables, in the order in which they were bound.
    std::vector<const Element*> used_;
    int tries_ = 0;
    AtomSieve consulted_;
};

} // namespace defilade::rules
