#include "ui/document/inquirer.h"

namespace defilade::ui {

Inquirer::Inquirer() {
    connect(&explainer_, &Worker::failed, this, &Inquirer::failed);
    connect(&narrator_, &Worker::failed, this, &Inquirer::failed);
}

void Inquirer::look(std::shared_ptr<const World> world, const UnitId& unit, const Inquiry& inquiry) {
    world_ = std::move(world);
    inquiry_ = inquiry;
    const bool same = std::exchange(unit_, unit) == unit;
    const Agent* subject = agent();
    if (!same || subject == nullptr || !subject->unit.goal) {
        cancel();
        explanation_.reset();
        story_.reset();
    }
    if (subject != nullptr && subject->unit.goal) {
        explain(*subject);
        narrate(*subject);
    }
    Q_EMIT changed();
}

void Inquirer::wantStory(bool wanted) {
    storyWanted_ = wanted;
    if (const Agent* subject = agent()) {
        narrate(*subject);
    }
}

void Inquirer::cancel() {
    explainer_.cancel();
    narrator_.cancel();
    explained_.reset();
    narrated_.reset();
}

void Inquirer::explain(const Agent& agent) {
    if (const std::tuple question{agent.profile, agent.weights(), inquiry_};
        std::exchange(explained_, question) == question) {
        return;
    }
    explainer_.submit([this, world = world_, unit = unit_, inquiry = inquiry_](const std::stop_token& stop) {
        return [this, answer = std::make_shared<Explanation>(
                          explainRoute(*world->scenario(), *world->find(unit), inquiry, stop))] {
            explanation_ = answer;
            Q_EMIT changed();
        };
    });
}

void Inquirer::narrate(const Agent& agent) {
    if (!storyWanted_ || std::exchange(narrated_, agent.navigator.search()) == agent.navigator.search()) {
        return;
    }
    narrator_.submit([this, search = narrated_](const std::stop_token& stop) {
        return [this,
                answer = search ? std::make_shared<SearchStory>(SearchStory::of(*search, stop)) : nullptr] {
            story_ = answer;
            Q_EMIT changed();
        };
    });
}

} // namespace defilade::ui
