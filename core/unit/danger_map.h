#pragma once

#include "core/unit/beliefs.h"
#include "core/unit/commons.h"
#include "core/unit/whim.h"

namespace defilade {

/// Turns a unit's beliefs into the danger that its planner prices: what each contact can see, more so near
/// it, and the stand-off round each known danger area. Round a lost contact that was moving, the danger
/// spreads, most of all the way that it was heading, and thins. A tactical mind prices its opponents by a
/// CombatDanger instead. Copies are cheap.
class DangerMap {
public:
    /// Brings the field up to date, finding only the viewsheds that it does not already hold. Throws
    /// Cancelled.
    void update(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs,
                const Visibility& visibility, Commons& commons, const std::stop_token& stop);
    const DangerField& field() const { return field_; }

private:
    struct View {
        Viewpoint viewpoint;
        std::shared_ptr<const Viewshed> viewshed;

        bool operator==(const View&) const = default;
    };

    /// What is seen by those who keep still, laid `over` the ground that is shunned.
    struct Posts {
        std::vector<View> views;
        Raster<std::uint8_t> over;
        Raster<std::uint8_t> seen;
    };

    void markPosts(std::vector<View> views);

    void markStandOffs(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs, Commons& commons,
                       const std::stop_token& stop);

    /// Forgets the viewsheds that a change in the land, or in the unit's height, has made wrong.
    void forgetStaleViews(const Scenario& scenario, const Unit& unit, Commons& commons);
    void markSpread(const Contact& contact, const View& view, double strength,
                    Raster<std::uint8_t>& seen) const;

    DangerField field_;
    Commons::Unease addedDangerInputs_;
    Whim whim_;
    std::vector<View> views_;
    Posts posts_;
    Terrain terrain_;
    GroundTable grounds_;
    double height_ = 0;
    Wariness wariness_;
    Raster<std::uint8_t> shunned_;
};

} // namespace defilade
