#pragma once

#include "core/analysis/fields.h"
#include "core/analysis/patrol_routes.h"
#include "core/analysis/recall.h"
#include "core/ask/answer.h"
#include "core/record/frame.h"
#include "core/sim/world.h"
#include "ui/layers/layer_set.h"

#include <QString>

#include <any>
#include <map>

namespace defilade::ui {

using FieldPtr = std::shared_ptr<const Field>;

/// What the layers that are on show have worked out. A field with nothing to show is left out.
struct Fields {
    std::map<std::string, FieldPtr, std::less<>> byLayer;
    QString remark;                            ///< Why some are missing, if the viewer would wonder.
    std::shared_ptr<const ShownSearch> search; ///< If any of its layers is on show.
    std::shared_ptr<const Mesh> mesh;          ///< If the unit plans on one.
    std::shared_ptr<const Survey> survey; ///< The firing positions that it last weighed, if they are on show.

    std::shared_ptr<const PatrolRoutes> patrols; ///< If they are on show.

    AnswerPtr answer;                         ///< To the question that is being asked.
    const Answer::View* answerView = nullptr; ///< The one of its maps that is on show, if it has any.

    /// In place of any that it had. There may be none.
    void setAnswer(AnswerPtr shown, std::size_t view);

    /// NaN if the field has none there.
    float valueAt(const Field& field, const Grid& grid, Point place) const;

    /// The patrols do not lie on the land, and so are no reason to paint it again.
    bool operator==(const Fields& other) const {
        return std::tie(byLayer, remark, search, mesh, survey, answerView) ==
               std::tie(other.byLayer, other.remark, other.search, other.mesh, other.survey,
                        other.answerView);
    }

    const Field* find(std::string_view layer) const {
        const auto found = byLayer.find(layer);
        return found == byLayer.end() ? nullptr : found->second.get();
    }
};

/// What fields are made from. It owns everything, so that another thread can work on it.
struct FieldRequest {
    FieldRequest(const Frame& frame, UnitId focus, LayerSet shown);

    ScenarioPtr scenario;
    UnitId unit;
    LayerSet layers;
    std::vector<Viewpoint> opponents;
    double height = 1.7; ///< Of the unit that they are looking for.
    double light = 1;    ///< That by which routes are planned.
    bool stuck = false;  ///< The unit has no route.
    std::optional<Viewpoint> cursor;
    std::optional<std::int64_t> searchStep; ///< Show only this many expansions.

    /// For when the world cannot be had: what the unit last planned by, and the second at which it did.
    std::optional<BeliefNote> beliefs;
    double believedAt = 0;

    bool needsWorld() const;
};

/// The unit whose heat maps to show: `wanted` if it plans routes, or else the first that does.
UnitId focusIn(const Scenario& scenario, const UnitId& wanted, std::optional<Side> side = {});

/// What a layer kept from last time, which is made afresh if it is not a `Memory`.
template <class Memory>
Memory& recall(std::any& kept) {
    if (std::any_cast<Memory>(&kept) == nullptr) {
        kept.emplace<Memory>();
    }
    return *std::any_cast<Memory>(&kept);
}

/// What a layer makes its field from.
struct FieldContext {
    const FieldRequest& request;
    const Agent* agent = nullptr; ///< The unit in focus; null if its state is not to be had.
    const Group* group = nullptr; ///< Null only if that is.
    double seconds = 0;

    /// The unit's search as it is on show, which is the same object until it changes; null if it has none.
    std::function<std::shared_ptr<const ShownSearch>()> search;

    Fields& fields;   ///< For what is not a field.
    std::any& memory; ///< The layer's own. See recall().
    std::stop_token stop;
};

/// Makes the fields of the layers on show. Each hands back the same object while what it shows is unchanged.
class FieldMaker {
public:
    /// `world` is that of the request's moment, or null if it could not be rebuilt: the
    /// unit's recorded beliefs then stand in for it. Throws Cancelled.
    Fields make(const FieldRequest& request, const World* world, const std::stop_token& stop = {});

private:
    /// Null if there are no beliefs.
    const SimState* recalled(const FieldRequest& request, const std::stop_token& stop);
    std::shared_ptr<const ShownSearch> searchOf(const Agent& agent, std::optional<std::int64_t> step,
                                                const std::stop_token& stop);

    std::tuple<ScenarioPtr, UnitId, BeliefNote> recalledFrom_;
    std::optional<SimState> recalled_;
    std::shared_ptr<const LegPlanner> search_;
    std::shared_ptr<const ShownSearch> shown_;
    std::map<std::string, std::any> memories_;
};

} // namespace defilade::ui
