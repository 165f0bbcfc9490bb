#include "core/mind/rules/compile.h"

#include "core/mind/rules/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace defilade::rules {
namespace {

using Kind = Condition::Kind;
using Bound = std::vector<bool>;

bool known(const Bound& bound, const Term& term) {
    return !term.isVariable() || bound[term.variable];
}

/// Lower is sooner: tests before joins, narrow joins before wide ones, and absences once all is bound.
int urgencyOf(const Condition& condition, const Bound& bound) {
    constexpr int never = 9;
    const bool subject = known(bound, condition.subject);
    switch (condition.kind) {
    case Kind::State:
        return subject ? 0 : 4;
    case Kind::Element:
        return subject
                   ? 1 + (known(bound, condition.value) ? 0 : 1) + (known(bound, condition.attribute) ? 0 : 1)
                   : never;
    case Kind::Compare:
        return subject && (known(bound, condition.value) || condition.relation == Relation::Equal) ? 0
                                                                                                   : never;
    case Kind::OneOf:
        return subject ? 0 : never;
    case Kind::Absent:
        return never + 1;
    }
    return never;
}

/// Returns what is bound afterwards.
Bound putInOrder(std::vector<Condition>& conditions, Bound bound, Rule& rule) {
    for (auto next = conditions.begin(); next != conditions.end(); ++next) {
        const auto best = std::ranges::min_element(
            next, conditions.end(), {}, [&](const Condition& one) { return urgencyOf(one, bound); });
        std::rotate(next, best, best + 1);
        if (next->kind == Kind::Absent) {
            putInOrder(next->inner, bound, rule);
            continue;
        }
        if (urgencyOf(*next, bound) > 4) {
            const bool adrift = !known(bound, next->subject);
            throw SyntaxError(
                next->place,
                fmt::format(
                    adrift
                        ? fmt::runtime("Nothing leads from a state to {}. Check its spelling, and that the "
                                       "rule begins (state <s> …).")
                        : fmt::runtime(
                              "{} is compared with, but no condition gives it a value. Check its spelling."),
                    rule.variables[adrift ? next->subject.variable : next->value.variable]));
        }
        for (const Term& term : {next->subject, next->attribute, next->value}) {
            if (term.isVariable()) {
                bound[term.variable] = true;
            }
        }
    }
    return bound;
}

void requireValues(const Expression& expression, const Bound& bound, const Rule& rule, SourcePlace place) {
    for (const Expression& argument : expression.arguments) {
        if (!known(bound, argument.term)) {
            throw SyntaxError(place, rule.variables[argument.term.variable] +
                                         " has no value to work with. Give it one in a condition.");
        }
        requireValues(argument, bound, rule, place);
    }
}

/// A variable that no condition binds becomes a new object, which some action must attach to what exists.
void checkActions(const Rule& rule, Bound bound) {
    bool grew = true;
    while (grew) {
        grew = false;
        for (const Action& action : rule.actions) {
            for (const Term& made : {action.attribute.term, action.value.term}) {
                if (known(bound, action.subject) && !known(bound, made)) {
                    bound[made.variable] = grew = true;
                }
            }
        }
    }
    for (const Action& action : rule.actions) {
        for (const Term& used : {action.subject, action.referent.value_or(Expression()).term}) {
            if (!known(bound, used)) {
                throw SyntaxError(
                    action.place,
                    rule.variables[used.variable] +
                        " is not attached to anything. Check its spelling, or test for it in a condition.");
            }
        }
        for (const Expression& part :
             {action.attribute, action.value, action.referent.value_or(Expression())}) {
            requireValues(part, bound, rule, action.place);
        }
    }
}

} // namespace

void compile(Rule& rule) {
    if (std::ranges::count(rule.conditions, Kind::State, &Condition::kind) == 0) {
        throw SyntaxError(rule.place, "The rule tests no state. Begin its conditions with (state <s> …).");
    }
    checkActions(rule, putInOrder(rule.conditions, Bound(rule.variables.size()), rule));
}

} // namespace defilade::rules
