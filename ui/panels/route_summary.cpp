#include "ui/panels/route_summary.h"

#include "core/base/text.h"
#include "core/events/wording.h"
#include "ui/paint/words.h"
#include "ui/panels/theme.h"

#include <QPainter>

#include <ranges>

namespace defilade::ui {
namespace {

constexpr int summaryLine = 19;

QString progressOf(const UnitFrame& unit) {
    const QString walked = QString::fromStdString(formatDistance(unit.pose.travelled));
    const QString ahead = QString::fromStdString(formatDistance(length(unit.routeAhead())));
    const int replans = unit.status->replans;
    const QString ending = replans == 0 ? "" : " · " + counted(replans, "replan");
    switch (unit.status->outcome) {
    case Outcome::Arrived:
    case Outcome::Stopped:
    case Outcome::Caught:
    case Outcome::GaveUp:
    case Outcome::RuleError:
    case Outcome::Killed:
        return capitalised(activityOf(*unit.status, *unit.unit).toStdString()) + " after " + walked + ending;
    case Outcome::NoRoute:
        return "No route to its goal";
    case Outcome::Active:
        break;
    }
    if (unit.status->diversion != Diversion::None ||
        (unit.status->fight.stance != Stance::None && unit.status->fight.stance != Stance::Patrol)) {
        return walked + " done · " + activityOf(*unit.status, *unit.unit) + ending;
    }
    if (unit.routeAhead().empty() && !unit.unit->goal) {
        return "It has no route of its own at present";
    }
    return (unit.pose.travelled > 0 ? walked + " done · " : "") + ahead + " to go" + ending;
}

QString reasonForNoRoute(const Frame& frame, const UnitId& unit) {
    const auto backwards = std::views::reverse(frame.events);
    const auto latest = std::ranges::find_if(backwards, [&](const Event& event) {
        return event.kind == EventKind::NoRoute && event.unit == unit;
    });
    if (latest == backwards.end() || !latest->cause) {
        return {};
    }
    return capitalised(whyNoRoute(latest->cause, latest->atGoal, *frame.scenario)) + '.';
}

} // namespace

RouteSummary::RouteSummary(Workspace& workspace, UnitId unit, bool zoned)
    : workspace_(&workspace), unit_(std::move(unit)), factors_(factorsInPlay(zoned)) {
    setFixedHeight(summaryLine * (5 + static_cast<int>(factors_.size())) + 6);
    setToolTip("<qt>What each factor, times its weight, adds to the latest route as it was planned. Costs "
               "are in metres "
               "of easy going: one metre on a level road costs 1. Where an evader's rules have changed a "
               "weight, it is shown after a ×.</qt>");
    connect(&workspace.player(), &Player::frameChanged, this, qOverload<>(&QWidget::update));
}

void RouteSummary::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF line(0, 0, width(), summaryLine);
    const UnitFrame* unit = workspace_->player().frame().find(unit_);
    if (unit == nullptr) {
        painter.drawText(line, Qt::AlignVCenter, "Planning…");
        return;
    }
    painter.setPen(
        palette().color(unit->status->outcome == Outcome::NoRoute ? QPalette::BrightText : QPalette::Text));
    painter.drawText(line, Qt::AlignVCenter, progressOf(*unit));
    if (unit->status->outcome == Outcome::NoRoute) {
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(rect().adjusted(0, summaryLine + 4, 0, 0), Qt::TextWordWrap,
                         reasonForNoRoute(workspace_->player().frame(), unit_));
        return;
    }
    const auto route =
        std::ranges::find(unit->routes.rbegin(), unit->routes.rend(), false, &RouteNote::sideTrip);
    if (route == unit->routes.rend() || route->points.empty()) {
        return;
    }

    const Factors& factors = route->factors;
    const Weights weights = route->weights.value_or(unit->unit->weights);
    const double total = weights.costOf(factors);
    line.translate(0, summaryLine + 4);
    const double plannedAt = workspace_->player().recording().tickLength().secondsAt(route->tick);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(line, Qt::AlignVCenter,
                     QString::fromStdString("Cost, as planned at " +
                                            workspace_->shownScenario().start.after(plannedAt).timeOfDay()));
    const auto drawRow = [&](const QString& name, double cost) {
        line.translate(0, summaryLine);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(line, Qt::AlignVCenter, name);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, formatCompact(cost));
    };
    for (const FactorKind& factor : factors_) {
        const double cost = factors.*factor.amount * weights.*factor.weight;
        const double weight = weights.*factor.weight;
        drawRow(capitalised(factor.name) + (weight == unit->unit->weights.*factor.weight
                                                ? ""
                                                : " × " + QString::number(weight, 'g', 3)),
                cost);
        QRectF bar = line.adjusted(110, 6, -56, -6);
        painter.fillRect(bar, palette().color(QPalette::AlternateBase));
        bar.setWidth(total > 0 ? bar.width() * cost / total : 0);
        painter.fillRect(bar, colourOfFactor(&factor - factors_.data()));
    }
    drawRow("Total, as metres of road", total);
    if (route->chanceSeen) {
        line.translate(0, summaryLine);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(line, Qt::AlignVCenter, "Chance that known opponents see it");
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                         QString("%1%").arg(qRound(100 * *route->chanceSeen)));
    }
    if (weights != unit->unit->weights) {
        line.translate(0, summaryLine);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(line, Qt::AlignVCenter, "× is a weight as its rules have set it");
    }
}

} // namespace defilade::ui
