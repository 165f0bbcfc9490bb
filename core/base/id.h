#pragma once

#include <compare>
#include <string>

namespace defilade {

/// The name that the author gave something. `Tag` keeps the names of different kinds of thing apart.
template <class Tag>
struct Id {
    std::string text;

    auto operator<=>(const Id&) const = default;
};

using UnitId = Id<struct UnitTag>;
using HazardId = Id<struct HazardTag>;
using GraphicId = Id<struct GraphicTag>;
using CommandId = Id<struct CommandTag>;
using PlanId = Id<struct PlanTag>;

} // namespace defilade
