#pragma once

#include "core/route/search_story.h"
#include "core/sim/world.h"
#include "ui/paint/layers.h"

#include <QString>

#include <map>

namespace defilade {
struct Frame;
}

namespace defilade::ui {

/// The values of one layer that colours cells, with what its legend needs.
struct Field {
    Raster<float> values; ///< NaN where there is nothing to show.
    double low = 0;       ///< The ends of the colour scale.
    double high = 1;
    bool overflows = false; ///< Some values are above `high`.
    QString note;
    std::vector<std::pair<Mesh::Index, float>> triangles; ///< The same values, if they are those of a mesh.
};

/// A search as it is on show: the unit's own, or the first so many expansions of one like it.
struct ShownSearch {
    std::shared_ptr<const LegPlanner> search;
    SearchMap map;
    std::optional<std::int64_t> step;
    std::optional<Point> latest; ///< Where the last of those expansions was.
};

/// The fields of the layers that are on show. One with nothing to show is left out.
struct Fields {
    std::map<Layer, std::shared_ptr<const Field>> byLayer;
    QString remark;                            ///< Why some are missing, if the viewer would wonder.
    std::shared_ptr<const ShownSearch> search; ///< If any of its layers is on show.
    std::shared_ptr<const Mesh> mesh;          ///< If the unit plans on one.
    std::shared_ptr<const Survey> survey; ///< The firing positions that it last weighed, if they are on show.

    /// NaN if the field has none there.
    float valueAt(const Field& field, const Grid& grid, Point place) const;

    bool operator==(const Fields&) const = default;

    const Field* find(Layer layer) const {
        const auto found = byLayer.find(layer);
        return found == byLayer.end() ? nullptr : found->second.get();
    }
};

/// A field whose scale a few dear cells cannot flatten. If any lie beyond Tukey's fence (the third quartile
/// plus 1.5 times the spread between the quartiles), the scale ends there, or at the 99th percentile if that
/// is lower.
Field scaledField(Raster<float> values, QString note);

/// What fields are made from. It owns everything, so that another thread can work on it.
struct FieldRequest {
    FieldRequest(const Frame& frame, UnitId focus, const LayerSet& shown);

    ScenarioPtr scenario;
    UnitId unit;
    LayerSet layers;
    std::vector<Viewpoint> opponents;
    double height = 1.7; ///< Of the unit that they are looking for.
    std::optional<Viewpoint> cursor;
    std::optional<std::int64_t> searchStep; ///< Show only this many expansions.

    bool needsWorld() const;
};

/// The unit whose heat maps to show: `wanted` if it has a goal, arms or a command, or else the first such.
UnitId focusIn(const Scenario& scenario, const UnitId& wanted, std::optional<Side> side = {});

/// Makes the layers of an armed unit's danger map.
class BattleFields {
public:
    /// The same object for as long as its values are the same.
    std::shared_ptr<const Field> make(Layer layer, const World& world, const Agent& agent);

private:
    ScenarioPtr scenario_;
    ViewCache views_;
    std::map<Layer, std::shared_ptr<const Field>> made_;
};

/// Makes fields, and hands back the same objects for as long as what they show is unchanged.
class FieldMaker {
public:
    /// `world` is that of the request's moment, or null if it could not be rebuilt. Throws Cancelled.
    Fields make(const FieldRequest& request, const World* world, const std::stop_token& stop = {});

private:
    void followSearch(const Agent& agent, std::optional<std::int64_t> step, const std::stop_token& stop);
    std::shared_ptr<const Field> searchField(Layer layer, const Agent& agent, const std::stop_token& stop);
    std::shared_ptr<const Field> dangerField(const DangerField& danger);
    std::shared_ptr<const Field> viewField(const FieldRequest& request, const std::stop_token& stop);

    std::shared_ptr<const Field> cursorField(const ScenarioPtr& scenario, const Viewpoint& cursor,
                                             const std::stop_token& stop);

    std::shared_ptr<const LegPlanner> search_;
    std::shared_ptr<const ShownSearch> shown_;
    std::map<Layer, std::shared_ptr<const Field>> ofSearch_;

    DangerField danger_;
    std::shared_ptr<const Field> ofDanger_;

    std::optional<FieldRequest> viewed_;
    std::vector<std::shared_ptr<const Viewshed>> viewsheds_; ///< One for each opponent of `viewed_`.
    std::shared_ptr<const Field> ofView_;

    BattleFields battle_;

    std::pair<ScenarioPtr, Viewpoint> probed_;
    std::shared_ptr<const Field> ofCursor_;
};

} // namespace defilade::ui
