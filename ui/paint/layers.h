#pragma once

#include <array>
#include <cstdint>

namespace defilade::ui {

/// From the bottom of the picture to the top.
enum class Layer : std::uint8_t {
    Backdrop,
    Contours,
    FCost,
    GCost,
    HCost,
    CostToGoal,
    Frontier,
    Mesh,
    Danger,
    OpenGround,
    IncomingFire,
    EnemySight,
    FriendlyFire,
    Repair,
    OpponentView,
    CursorView,
    Graphics,
    Hazards,
    Plans,
    Contacts,
    EarlierRoutes,
    Comparisons,
    Track,
    Route,
    Positions,
    Target,
    Shots,
    Condition,
};

struct LayerInfo {
    Layer layer;
    const char* name; ///< On the command line and in settings.
    const char* title;
    const char* help;
    bool visible;
    double opacity;
};

inline constexpr std::array allLayers{
    LayerInfo{Layer::Backdrop, "backdrop", "Backdrop",
              "A map or a photograph. Choose one with Scenario ▸ Set Backdrop.", true, 0.75},
    LayerInfo{Layer::Contours, "contours", "Contours", "Lines of equal height.", true, 0.6},
    LayerInfo{Layer::FCost, "f-cost", "f cost",
              "A heat map of what a route through each cell searched would cost: so far (g), plus an "
              "estimate of the rest (h).",
              true, 0.45},
    LayerInfo{Layer::GCost, "g-cost", "g cost",
              "A heat map of each searched cell's cost from where the search began.", false, 0.55},
    LayerInfo{Layer::HCost, "h-cost", "h cost",
              "A heat map of the straight-line estimate of the rest, for each cell searched.", false, 0.55},
    LayerInfo{Layer::CostToGoal, "cost-to-goal", "Cost to goal",
              "A heat map of the cost of the best way to the goal, from every cell of the map.", false, 0.55},
    LayerInfo{Layer::Frontier, "frontier", "Search frontier",
              "Cells that the search reached but did not expand.", true, 0.8},
    LayerInfo{Layer::Mesh, "mesh", "Mesh", "The triangles that the unit plans on, if its graph is a mesh.",
              true, 0.4},
    LayerInfo{Layer::Danger, "danger", "Believed danger",
              "What the unit believes its opponents can see, and the stand-offs that it knows of. For an "
              "armed unit, its four danger layers fused.",
              true, 0.7},
    LayerInfo{Layer::OpenGround, "danger-terrain", "Danger: open ground",
              "How far each place is from the shelter of a building or a wall.", false, 0.7},
    LayerInfo{Layer::IncomingFire, "danger-fire", "Danger: incoming fire",
              "Where opponents' shots have just landed. It fades.", false, 0.7},
    LayerInfo{Layer::EnemySight, "danger-sight", "Danger: enemy sight",
              "What known opponents can see: worse near them, and where several can.", false, 0.7},
    LayerInfo{Layer::FriendlyFire, "danger-friends", "Danger: friendly fire",
              "The lines along which the unit's team-mates are firing or watching.", false, 0.7},
    LayerInfo{Layer::Repair, "repair", "Last repair",
              "The cells whose costs D* Lite changed when it last mended its search.", false, 0.8},
    LayerInfo{Layer::OpponentView, "opponent-view", "What opponents see",
              "Where the unit would truly be seen, whether it knows that or not.", true, 0.6},
    LayerInfo{Layer::CursorView, "cursor-view", "View from the cursor",
              "Where a standing person would be seen from the place under the mouse, with the selected "
              "unit's eye height and range.",
              false, 0.55},
    LayerInfo{Layer::Graphics, "graphics", "Zones, walls and notes",
              "No-go areas, corridors, barriers, labelled lines and text.", true, 1},
    LayerInfo{Layer::Hazards, "hazards", "Danger areas", "Dashed while the unit does not know of them.", true,
              1},
    LayerInfo{Layer::Plans, "plans", "Plans",
              "Each command that has a place, as a numbered arrow. It is yellow while it runs.", true, 0.9},
    LayerInfo{Layer::Contacts, "contacts", "Last known places",
              "Where the unit last saw or heard each opponent, which way it was going, and how long ago.",
              true, 1},
    LayerInfo{Layer::EarlierRoutes, "earlier-routes", "Earlier routes",
              "Routes that were given up, and the places where that happened.", true, 1},
    LayerInfo{Layer::Comparisons, "comparisons", "Compared routes",
              "Your own route, and those of the pinned weightings.", true, 1},
    LayerInfo{Layer::Track, "track", "Track walked", "Where units have been.", true, 1},
    LayerInfo{Layer::Route, "route", "Current route", "Where units mean to go.", true, 1},
    LayerInfo{Layer::Positions, "positions", "Firing positions",
              "Those that the unit last weighed: the cost of each, or why it was dropped.", true, 1},
    LayerInfo{Layer::Target, "target", "Team's target",
              "The centroid of the latest sightings, at which the leader aims the team.", true, 1},
    LayerInfo{Layer::Shots, "shots", "Shots", "Each shot for a moment, and where it landed.", true, 1},
    LayerInfo{Layer::Condition, "condition", "Flags and gauges",
              "Over each unit, the flag for the heat that it feels; under it, gauges of its suppression and "
              "its tiredness.",
              true, 1},
};

constexpr const LayerInfo& infoOf(Layer layer) {
    return allLayers.at(static_cast<std::size_t>(layer));
}

/// These colour the same cells, so the editor shows one at a time.
constexpr bool isCostLayer(Layer layer) {
    return layer >= Layer::FCost && layer <= Layer::CostToGoal;
}

/// Likewise.
constexpr bool isDangerLayer(Layer layer) {
    return layer >= Layer::Danger && layer <= Layer::FriendlyFire;
}

constexpr bool excludes(Layer one, Layer other) {
    return (isCostLayer(one) && isCostLayer(other)) || (isDangerLayer(one) && isDangerLayer(other));
}

/// These show nothing unless somebody is armed.
constexpr bool isBattleLayer(Layer layer) {
    return (isDangerLayer(layer) && layer != Layer::Danger) ||
           (layer >= Layer::Positions && layer <= Layer::Shots);
}

/// These come from a unit's search and beliefs, which a recording does not hold.
constexpr bool needsWorld(Layer layer) {
    return (layer >= Layer::FCost && layer <= Layer::Repair) || layer == Layer::Positions;
}

/// Whose picture of the opponents a view gives.
enum class Perspective : std::uint8_t { Both, Belief, Truth };

/// Which layers are shown, and how strongly.
class LayerSet {
public:
    struct Setting {
        bool visible = false;
        double opacity = 1;

        bool operator==(const Setting&) const = default;
    };

    LayerSet() {
        for (const LayerInfo& info : allLayers) {
            (*this)[info.layer] = {info.visible, info.opacity};
        }
    }

    /// What is shown at first where units are armed. Searches and tracks would bury a fight.
    static LayerSet forBattle() {
        LayerSet layers;
        for (const Layer layer :
             {Layer::FCost, Layer::Frontier, Layer::OpponentView, Layer::EarlierRoutes, Layer::Track}) {
            layers[layer].visible = false;
        }
        layers[Layer::Danger].opacity = 0.55;
        return layers;
    }

    static LayerSet usual(bool battle) { return battle ? forBattle() : LayerSet(); }

    bool operator==(const LayerSet&) const = default;

    Setting& operator[](Layer layer) { return settings_.at(static_cast<std::size_t>(layer)); }
    const Setting& operator[](Layer layer) const { return settings_.at(static_cast<std::size_t>(layer)); }

    /// Shows or hides a layer, and hides those that cannot be shown with it.
    void toggle(Layer layer, bool visible) {
        for (const LayerInfo& other : allLayers) {
            (*this)[other.layer].visible = (*this)[other.layer].visible && !excludes(layer, other.layer);
        }
        // From one layer of danger, it goes back to them all.
        (*this)[Layer::Danger].visible = (*this)[Layer::Danger].visible || (isDangerLayer(layer) && !visible);
        (*this)[layer].visible = visible;
    }

    /// Zero if it is hidden.
    double strengthOf(Layer layer) const { return (*this)[layer].visible ? (*this)[layer].opacity : 0; }

    /// A view of belief or of truth alone always has its own danger, and never the other's or the search.
    LayerSet seenFrom(Perspective perspective) const {
        LayerSet layers = *this;
        if (perspective != Perspective::Both) {
            for (const LayerInfo& info : allLayers) {
                layers[info.layer].visible = layers[info.layer].visible && !needsWorld(info.layer);
            }
            layers[Layer::Danger].visible = layers[Layer::Contacts].visible =
                perspective == Perspective::Belief;
            layers[Layer::OpponentView].visible = perspective == Perspective::Truth;
        }
        return layers;
    }

private:
    std::array<Setting, allLayers.size()> settings_;
};

} // namespace defilade::ui
