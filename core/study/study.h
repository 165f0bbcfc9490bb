#pragma once

#include "core/scenario/parameters.h"

// What the analyst asks of a study, as plain values. Each field's range and meaning are in study.cpp.
namespace defilade {

/// A value for the setting at a path, as in units.scout.speed.
struct Change {
    std::string path;
    Value value;

    bool operator==(const Change&) const = default;
};

struct Condition {
    Id<Condition> name;
    std::vector<Change> changes;

    bool operator==(const Condition&) const = default;
};

/// A setting that takes each of `values`; or, if there are none, runs over a range.
struct Sweep {
    std::string path;
    std::vector<Value> values;
    std::optional<double> from;
    std::optional<double> to;
    std::uint64_t steps = 5;

    bool operator==(const Sweep&) const = default;
};

/// A start, a goal or a danger area that is somewhere else in each trial.
struct Scatter {
    std::string path;
    double radius = 100;

    bool operator==(const Scatter&) const = default;
};

/// Someone else's figure, to set beside ours.
struct Published {
    std::string condition;
    std::string metric;
    double mean = 0;
    std::optional<double> deviation;
    std::string source = "Published";

    bool operator==(const Published&) const = default;
};

enum class Design { Factorial, LatinHypercube };
enum class Buildings { AsDrawn, Random, Mirrored };

struct Study {
    static constexpr std::size_t mostConditions = 1000;
    static constexpr std::size_t mostTrials = 2'000'000; ///< Of all conditions together.

    std::string name;
    std::string description;
    std::string unit;
    std::uint64_t trials = 100;
    std::uint64_t seed = 1;
    bool paired = true;
    Design design = Design::Factorial;
    std::uint64_t samples = 20;
    Buildings buildings = Buildings::AsDrawn;
    double built = 0.25;
    std::vector<Condition> conditions;
    std::vector<Sweep> sweeps;
    std::vector<Scatter> scatters;
    std::vector<std::string> metrics; ///< Those to report; with none, all that vary.
    std::vector<Published> published;

    bool operator==(const Study&) const = default;
};

template <>
const Parameters<Study>& parametersOf();
template <>
const Parameters<Condition>& parametersOf();
template <>
const Parameters<Sweep>& parametersOf();
template <>
const Parameters<Scatter>& parametersOf();
template <>
const Parameters<Published>& parametersOf();

} // namespace defilade
