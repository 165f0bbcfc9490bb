#pragma once

#include "core/base/problem.h"
#include "core/mind/rules/atom.h"

// Productions of the Soar language, as they are held once they have been read.
namespace defilade::rules {

/// Lines and columns count from 1.
struct SourcePlace {
    int line = 1;
    int column = 1;
};

/// A variable, by its number within the rule, or else a constant.
struct Term {
    int variable = -1;
    Atom constant;

    bool isVariable() const { return variable >= 0; }
};

enum class Relation : std::uint8_t { Equal, NotEqual, Less, Greater, AtMost, AtLeast, SameKind };

struct Condition {
    enum class Kind : std::uint8_t {
        State,   ///< `subject` is a state.
        Element, ///< Working memory holds (subject ^attribute value).
        Compare, ///< `subject` stands in `relation` to `value`.
        OneOf,   ///< `subject` is among `choices`.
        Absent,  ///< There is no way to meet all of `inner`.
    };

    Kind kind = Kind::Element;
    SourcePlace place;
    Term subject;
    Term attribute;
    Term value;
    bool proposed = false; ///< It tests for an acceptable preference, and not for a selected operator.
    Relation relation = Relation::Equal;
    std::vector<Atom> choices;
    std::vector<Condition> inner;
};

/// A term, or a function of other expressions.
struct Expression {
    Term term;
    std::string function; ///< Empty for a term.
    std::vector<Expression> arguments;
};

enum class Liking : std::uint8_t {
    Acceptable,
    Reject,
    Require,
    Prohibit,
    Best,
    Worst,
    Indifferent,
    Better,
    Worse,
    IndifferentTo
};

/// Makes a preference; or, with no subject, only calls the function in `value`.
struct Action {
    SourcePlace place;
    Term subject;
    Expression attribute;
    Expression value;
    Liking liking = Liking::Acceptable;
    std::optional<Expression> referent;
};

enum class Support : std::uint8_t { AsSoarDecides, Instantiation, Operator };

struct Rule {
    std::string name;
    SourcePlace place;
    Support support = Support::AsSoarDecides;
    std::vector<std::string> variables; ///< Their names, with the angle brackets.
    std::vector<Condition> conditions;  ///< In an order in which each needs only what earlier ones bind.
    std::vector<Action> actions;
};

struct RuleBook {
    std::vector<Rule> rules;
    Lexicon words;
};

/// Each problem is located as "line 3, column 14". A rule with a fault does not hide those of later ones.
Loaded<RuleBook> parseRules(std::string_view text);

/// Where a problem of parseRules() is.
SourcePlace placeOf(const Problem& problem);

} // namespace defilade::rules
