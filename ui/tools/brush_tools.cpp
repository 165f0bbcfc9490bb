#include "ui/tools/brush_tools.h"

#include "ui/paint/symbols.h"

namespace defilade::ui {

void BrushTool::paintFeedback(QPainter& painter, const Projection& projection) const {
    if (const std::optional<Point> centre = hover()) {
        // Discs laid on each other, so that the tint is as deep as the brush is strong.
        constexpr int discs = 16;
        painter.setPen(Qt::NoPen);
        double reached = 0;
        for (int i = discs; i > 0 && !underWay(); --i) {
            const double strength = brushFalloff((i - 0.5) / discs, softness());
            QColor wash = tint();
            wash.setAlphaF(static_cast<float>(0.55 * (strength - std::exchange(reached, strength))));
            painter.setBrush(wash);
            painter.drawPolygon(projection.area(ringAround(*centre, settings_->width / 2 * i / discs)));
        }
        strokeCased(painter, projection.trace(ringAround(*centre, settings_->width / 2)),
                    linePen(colours::ink, 1.2), colours::halo);
    }
}

bool PaintTool::pressed(const Pointer& pointer) {
    last_ = pointer.place;
    dragged(pointer);
    return true;
}

void PaintTool::dragged(const Pointer& pointer) {
    Scenario next = scenario();
    paintGround(next.terrain, std::exchange(last_, pointer.place), pointer.place, settings().width / 2,
                settings().ground, softness());
    edit("Paint", std::move(next));
}

SculptTool::SculptTool(Workspace& workspace, const BrushSettings& settings, Sculpt mode)
    : BrushTool(workspace, settings), mode_(mode) {
    connect(&holding_, &QTimer::timeout, this, [this] {
        holding_.setInterval(70);
        dab({last_});
    });
}

QString SculptTool::hint() const {
    constexpr std::array hints{"Drag, or hold, to raise the land.", "Drag, or hold, to lower the land.",
                               "Drag, or hold, to smooth the land.",
                               "Drag to level the land to the height where you begin."};
    return hints.at(static_cast<std::size_t>(mode_));
}

void SculptTool::finish() {
    holding_.stop();
    BrushTool::finish();
}

bool SculptTool::pressed(const Pointer& pointer) {
    last_ = pointer.place;
    level_ = scenario().terrain.heightAt(pointer.place);
    dab({last_});
    holding_.start(300);
    return true;
}

void SculptTool::dragged(const Pointer& pointer) {
    // Evenly spaced, so that a stroke does the same however fast the hand goes.
    const double spacing = std::max(settings().width / 8, scenario().terrain.grid.cellSize / 2);
    Polyline places;
    while (distance(last_, pointer.place) >= spacing && places.size() < 10'000) {
        last_ = places.emplace_back(between(last_, pointer.place, spacing / distance(last_, pointer.place)));
    }
    if (!places.empty()) {
        dab(places);
        holding_.start(300);
    }
}

void SculptTool::dab(const Polyline& places) {
    constexpr std::array labels{"Raise", "Lower", "Smooth", "Flatten"};
    // In proportion to the brush, so that a stroke makes the same slopes at any size.
    const bool inMetres = mode_ == Sculpt::Raise || mode_ == Sculpt::Lower;
    const double amount = settings().strength * (inMetres ? settings().width / 15 : 1);
    Scenario next = scenario();
    for (const Point place : places) {
        sculpt(next.terrain, {mode_, place, settings().width / 2, amount, level_, softness()});
    }
    edit(labels.at(static_cast<std::size_t>(mode_)), std::move(next));
}

} // namespace defilade::ui
