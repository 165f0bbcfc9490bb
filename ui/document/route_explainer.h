#pragma once

#include "core/analysis/explanation.h"
#include "core/route/search_story.h"
#include "core/sim/world.h"
#include "ui/document/worker.h"

namespace defilade::ui {

/// Works out, in the background, why one unit goes as it does at one moment.
class RouteExplainer : public QObject {
    Q_OBJECT

public:
    RouteExplainer();

    /// `world` may be null. Answers about the same unit stay until the new ones are ready.
    void look(std::shared_ptr<const World> world, const UnitId& unit, const Inquiry& inquiry);

    /// The story costs two whole searches, and so is told only on demand.
    void wantStory(bool wanted);

    /// Likewise Explanation::avoids.
    void wantDetour(bool wanted);

    /// Each is null while there is none.
    const World* world() const { return world_.get(); }
    const Agent* agent() const { return world_ ? world_->find(unit_) : nullptr; }
    const std::shared_ptr<const Explanation>& explanation() const { return explanation_; }
    const std::shared_ptr<const SearchStory>& story() const { return story_; }

    bool busy() const { return explainer_.busy() || narrator_.busy(); }
    void cancel();

Q_SIGNALS:
    void changed();
    void failed(const QString& why);

private:
    void explain(const Agent& agent);
    void narrate(const Agent& agent);

    std::shared_ptr<const World> world_;
    UnitId unit_;
    Inquiry inquiry_;
    std::optional<std::tuple<std::shared_ptr<const RouteProfile>, Weights, Inquiry, double>> explained_;
    std::shared_ptr<const Explanation> explanation_;
    bool storyWanted_ = false;
    bool detourWanted_ = false;
    std::shared_ptr<const LegPlanner> narrated_;
    std::shared_ptr<const SearchStory> story_;
    Worker explainer_;
    Worker narrator_;
};

} // namespace defilade::ui
