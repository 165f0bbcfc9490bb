#include "core/mind/rules/matcher.h"

#include <algorithm>
#include <array>

namespace defilade::rules {

bool Matcher::unify(const Term& term, Atom value) {
    if (const Atom held = valueOf(term)) {
        return held == value;
    }
    bindings_[term.variable] = value;
    bound_.push_back(term.variable);
    return true;
}

void Matcher::unbindTo(std::size_t count) {
    for (; bound_.size() > count; bound_.pop_back()) {
        bindings_[bound_.back()] = {};
    }
}

bool Matcher::compare(Atom a, Relation relation, Atom b) const {
    std::partial_ordering order = std::partial_ordering::unordered;
    if (a.kind == Atom::Kind::Integer && b.kind == a.kind) {
        order = a.whole() <=> b.whole();
    } else if (a.isNumber() && b.isNumber()) {
        order = a.number() <=> b.number();
    } else if (a.kind == b.kind && relation != Relation::Equal && relation != Relation::NotEqual) {
        order = a.isIdentifier() ? a <=> b : spell_(a) <=> spell_(b);
    }
    const std::array answers{a == b,
                             a != b,
                             std::is_lt(order),
                             std::is_gt(order),
                             std::is_lteq(order),
                             std::is_gteq(order),
                             a.kind == b.kind};
    return answers.at(static_cast<std::size_t>(relation));
}

bool Matcher::passes(const Condition& test) {
    const Atom subject = valueOf(test.subject);
    switch (test.kind) {
    case Condition::Kind::State:
        return (*memory_)[subject].state;
    case Condition::Kind::OneOf:
        return std::ranges::count(test.choices, subject) > 0;
    case Condition::Kind::Absent:
        return !search(test.inner, [] { return true; });
    default:
        return test.relation == Relation::Equal ? unify(test.value, subject)
                                                : compare(subject, test.relation, valueOf(test.value));
    }
}

bool Matcher::searchElements(std::span<const Condition> rest, const std::function<bool()>& found) {
    const Condition& condition = rest.front();
    const std::size_t before = bound_.size();
    const Atom attribute = valueOf(condition.attribute);
    if (attribute) {
        consulted_.add(attribute);
    } else {
        consulted_.addAll();
    }
    for (const Element& element : (*memory_)[valueOf(condition.subject)].elements) {
        if (++tries_ > mostTries) {
            return true;
        }
        if (element.proposed != condition.proposed || (attribute && attribute != element.attribute)) {
            continue;
        }
        used_.push_back(&element);
        const bool done = unify(condition.attribute, element.attribute) &&
                          unify(condition.value, element.value) && search(rest.subspan(1), found);
        used_.pop_back();
        unbindTo(before);
        if (done) {
            return true;
        }
    }
    return false;
}

bool Matcher::search(std::span<const Condition> rest, const std::function<bool()>& found) {
    if (rest.empty()) {
        return found();
    }
    const Condition& condition = rest.front();
    if (condition.kind == Condition::Kind::Element) {
        return searchElements(rest, found);
    }
    const auto goOnIf = [&, before = bound_.size()](bool met) {
        const bool done = ++tries_ > mostTries || (met && search(rest.subspan(1), found));
        unbindTo(before);
        return done;
    };
    if (condition.kind == Condition::Kind::State && !valueOf(condition.subject)) {
        return std::ranges::any_of(*states_,
                                   [&](Atom state) { return goOnIf(unify(condition.subject, state)); });
    }
    return goOnIf(passes(condition));
}

std::optional<std::vector<Match>> Matcher::matchesOf(const Rule& rule) {
    bindings_.assign(rule.variables.size(), {});
    consulted_ = {};
    tries_ = 0;
    std::vector<Match> matches;
    const bool stopped = search(rule.conditions, [&] {
        Match& match = matches.emplace_back(Match{.bindings = bindings_});
        for (const Condition& condition : rule.conditions) {
            if (condition.kind == Condition::Kind::State) {
                match.key.push_back(valueOf(condition.subject).bits);
            }
        }
        for (const Element* element : used_) {
            match.key.push_back(element->tag);
            match.elements.push_back(*element);
        }
        return matches.size() > mostMatches;
    });
    std::ranges::sort(matches, {}, &Match::key);
    return stopped || tries_ > mostTries ? std::nullopt : std::optional(std::move(matches));
}

bool Matcher::stillAbsent(const Grounds::Absence& absence) {
    bindings_ = absence.bindings;
    tries_ = 0;
    return passes(*absence.condition);
}

} // namespace defilade::rules
