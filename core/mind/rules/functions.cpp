#include "core/mind/rules/functions.h"

#include "core/base/portable_math.h"
#include "core/base/problem.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace defilade::rules {
namespace {

struct Signature {
    std::string_view name;
    std::size_t fewest;
    std::size_t most;
};

constexpr std::size_t many = 100;
constexpr std::array<Signature, 17> signatures{{{"+", 0, many},
                                                {"-", 1, many},
                                                {"*", 0, many},
                                                {"/", 1, many},
                                                {"div", 2, 2},
                                                {"mod", 2, 2},
                                                {"abs", 1, 1},
                                                {"min", 1, many},
                                                {"max", 1, many},
                                                {"sqrt", 1, 1},
                                                {"sin", 1, 1},
                                                {"cos", 1, 1},
                                                {"int", 1, 1},
                                                {"float", 1, 1},
                                                {"concat", 0, many},
                                                {"crlf", 0, 0},
                                                {"write", 0, many}}};

Atom finite(double value) {
    return std::isfinite(value) ? Atom::real(value) : throw Failure("the sum has no answer");
}

/// Whole numbers stay whole, except in a division, and wrap round rather than overflow.
Atom combine(char sign, Atom a, Atom b) {
    const bool whole = a.kind == Atom::Kind::Integer && b.kind == Atom::Kind::Integer;
    switch (sign) {
    case '+':
        return whole ? Atom{a.kind, a.bits + b.bits} : finite(a.number() + b.number());
    case '-':
        return whole ? Atom{a.kind, a.bits - b.bits} : finite(a.number() - b.number());
    case '*':
        return whole ? Atom{a.kind, a.bits * b.bits} : finite(a.number() * b.number());
    default:
        return b.number() != 0 ? finite(a.number() / b.number()) : throw Failure("it divides by zero");
    }
}

Atom fold(char sign, std::span<const Atom> arguments) {
    const bool fromFirst = (sign == '-' || sign == '/') && arguments.size() > 1;
    Atom result = fromFirst ? arguments.front() : Atom::integer(sign == '+' || sign == '-' ? 0 : 1);
    for (const Atom argument : arguments.subspan(fromFirst ? 1 : 0)) {
        result = combine(sign, result, argument);
    }
    return result;
}

Atom divideWhole(bool remainder, Atom a, Atom b) {
    if (a.kind != Atom::Kind::Integer || b.kind != Atom::Kind::Integer || b.whole() == 0) {
        throw Failure(b.number() == 0 ? "it divides by zero" : "div and mod take only whole numbers");
    }
    if (b.whole() == -1) {
        return remainder ? Atom::integer(0) : fold('-', std::array{a});
    }
    return Atom::integer(remainder ? a.whole() % b.whole() : a.whole() / b.whole());
}

Atom ofOne(std::string_view function, Atom atom) {
    const double value = atom.number();
    if (function == "abs") {
        return value < 0 ? fold('-', std::array{atom}) : atom;
    }
    if (function == "float" || function == "sqrt") {
        return finite(function == "sqrt" ? std::sqrt(value) : value);
    }
    if (std::abs(value) > 1e15 && atom.kind == Atom::Kind::Real) {
        throw Failure("the number is too large");
    }
    if (function == "int") {
        return atom.kind == Atom::Kind::Integer ? atom : Atom::integer(static_cast<std::int64_t>(value));
    }
    const double degrees = value * 180 / std::numbers::pi;
    return finite(function == "sin" ? portable::sinDegrees(degrees) : portable::cosDegrees(degrees));
}

} // namespace

std::vector<std::string> functionNames() {
    std::vector<std::string> names(signatures.size());
    std::ranges::transform(signatures, names.begin(),
                           [](const Signature& one) { return std::string(one.name); });
    return names;
}

std::optional<std::pair<std::size_t, std::size_t>> arityOf(std::string_view function) {
    const auto* found = std::ranges::find(signatures, function, &Signature::name);
    return found == signatures.end() ? std::nullopt : std::optional(std::pair{found->fewest, found->most});
}

Atom calculate(std::string_view function, std::span<const Atom> arguments) {
    if (!std::ranges::all_of(arguments, &Atom::isNumber)) {
        throw Failure(std::string(function) + " was given something that is not a number");
    }
    if (function.size() == 1) {
        return fold(function.front(), arguments);
    }
    if (function == "div" || function == "mod") {
        return divideWhole(function == "mod", arguments[0], arguments[1]);
    }
    if (function == "min" || function == "max") {
        const auto [least, greatest] = std::ranges::minmax(arguments, {}, &Atom::number);
        const Atom chosen = function == "min" ? least : greatest;
        return std::ranges::count(arguments, Atom::Kind::Real, &Atom::kind) > 0 ? Atom::real(chosen.number())
                                                                                : chosen;
    }
    return ofOne(function, arguments.front());
}

} // namespace defilade::rules
