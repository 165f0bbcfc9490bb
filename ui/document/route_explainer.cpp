#include "ui/document/route_explainer.h"

namespace defilade::ui {

RouteExplainer::RouteExplainer() {
    connect(&explainer_, &Worker::failed, this, &RouteExplainer::failed);
    connect(&narrator_, &Worker::failed, this, &RouteExplainer::failed);
}

void RouteExplainer::look(std::shared_ptr<const World> world, const UnitId& unit, const Inquiry& inquiry) {
    world_ = std::move(world);
    inquiry_ = inquiry;
    const bool same = unit_ == unit;
    unit_ = unit;
    const Agent* subject = agent();
    if (!same || subject == nullptr || !subject->travels()) {
        cancel();
        explanation_.reset();
        story_.reset();
    }
    if (subject != nullptr && subject->travels()) {
        explain(*subject);
        narrate(*subject);
    }
    Q_EMIT changed();
}

void RouteExplainer::wantStory(bool wanted) {
    storyWanted_ = wanted;
    if (const Agent* subject = agent()) {
        narrate(*subject);
    }
}

void RouteExplainer::wantDetour(bool wanted) {
    detourWanted_ = wanted;
    if (const Agent* subject = agent(); wanted && subject != nullptr && subject->travels()) {
        explained_.reset();
        explain(*subject);
    }
}

void RouteExplainer::cancel() {
    explainer_.cancel();
    narrator_.cancel();
    explained_.reset();
    narrated_.reset();
}

void RouteExplainer::explain(const Agent& agent) {
    // The forecast of a march is from where it has got to.
    constexpr double stretch = 10;
    const std::tuple question{agent.navigation.profile, agent.weights(), inquiry_,
                              agent.unit.tires() ? std::floor(agent.body.travelled / stretch) : 0.0};
    if (explained_ == question) {
        return;
    }
    explained_ = question;
    explainer_.submit([this, world = world_, unit = unit_, inquiry = inquiry_,
                       detour = detourWanted_](const std::stop_token& stop) {
        const auto answer = std::make_shared<Explanation>(
            explainRoute(*world->scenario(), *world->find(unit), inquiry, stop));
        if (detour) {
            answer->avoids = detourOf(*world->scenario(), *world->find(unit), stop);
        }
        return [this, answer] {
            explanation_ = answer;
            Q_EMIT changed();
        };
    });
}

void RouteExplainer::narrate(const Agent& agent) {
    if (!storyWanted_ || narrated_ == agent.navigation.main.search()) {
        return;
    }
    narrated_ = agent.navigation.main.search();
    narrator_.submit([this, search = narrated_](const std::stop_token& stop) {
        return [this,
                answer = search ? std::make_shared<SearchStory>(SearchStory::of(*search, stop)) : nullptr] {
            story_ = answer;
            Q_EMIT changed();
        };
    });
}

} // namespace defilade::ui
