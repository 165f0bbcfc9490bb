#pragma once

#include "core/base/parameter.h"
#include "core/base/problem.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// The parameters of a Scenario (apart from its terrain, its tables and its lists), or of one of its parts.
template <class Owner>
const Parameters<Owner>& parametersOf();

template <>
const Parameters<Scenario>& parametersOf();
template <>
const Parameters<Unit>& parametersOf();
template <>
const Parameters<Hazard>& parametersOf();
template <>
const Parameters<GroundTraits>& parametersOf();
template <>
const Parameters<PlatformTraits>& parametersOf();
template <>
const Parameters<Waypoint>& parametersOf();
template <>
const Parameters<Graphic>& parametersOf();
template <>
const Parameters<Pin>& parametersOf();
template <>
const Parameters<Way>& parametersOf();
template <>
const Parameters<Command>& parametersOf();
template <>
const Parameters<Tuning>& parametersOf();

/// Applies a setting such as units.scout.weights.exposure=3, or says why it cannot and changes nothing.
std::optional<Problem> applySetting(Scenario& scenario, std::string_view setting);
std::optional<Problem> applySetting(Scenario& scenario, std::string_view path, std::string_view text);

/// One parameter of one part of a scenario.
struct Setting {
    /// The lists whose entries stand for all the units of a side or a group, and have the values of the
    /// first.
    static constexpr std::string_view sides = "sides";
    static constexpr std::string_view groups = "groups";

    std::string path;
    std::string list; ///< As in units; empty for the scenario's own.
    std::string owner;
    Description description;
    Value value;

    bool isOfSeveral() const { return list == sides || list == groups; }
};

/// All that applySetting() can reach.
std::vector<Setting> settingsOf(const Scenario& scenario);

} // namespace defilade
