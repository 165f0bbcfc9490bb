#include "ui/paint/plans.h"

#include "core/sim/plans/command_kind.h"
#include "ui/paint/colours.h"

namespace defilade::ui {
namespace {

/// Where its team is expected to be when it begins: at the end of the nearest earlier command that has a
/// place and any of the same units, or else where they start.
std::optional<Point> originOf(const Command& command, const OverlayContent& content) {
    const Scenario& scenario = *content.scenario;
    const auto shares = [&](const Command& other) {
        return std::ranges::any_of(scenario.units, [&](const Unit& unit) {
            return unit.answersTo(command.team) && unit.answersTo(other.team);
        });
    };
    std::vector<const Command*> earlier{&command};
    for (std::size_t i = 0; i < earlier.size() && command.when == Cue::InTurn; ++i) {
        if (const Polyline sites = i > 0 && shares(*earlier[i]) ? sitesOf(*earlier[i], scenario) : Polyline();
            !sites.empty()) {
            return sites.back();
        }
        for (const Command& other : scenario.commands) {
            earlier.insert(earlier.end(),
                           other.leadsTo(earlier[i]->id) && std::ranges::count(earlier, &other) == 0 ? 1 : 0,
                           &other);
        }
    }
    Polyline places;
    for (const Unit& unit : scenario.units) {
        places.insert(places.end(), unit.answersTo(command.team) ? 1 : 0,
                      command.byHand() ? content.placeOf(unit) : unit.position);
    }
    return places.empty() || command.conditional() ? std::nullopt : std::optional(boundsOf(places).centre());
}

void paintCommand(QPainter& painter, const Projection& projection, const OverlayContent& content,
                  const Command& command, std::vector<std::pair<QPointF, const Command*>>& badges) {
    const Polyline sites = sitesOf(command, *content.scenario);
    const Progress progress = content.frame->progressOf(command.id);
    if (sites.empty() || (command.byHand() && progress != Progress::Running)) {
        return;
    }
    const bool posts = command.kind == "guard";
    Polyline line = posts ? Polyline{sites.front()} : sites;
    if (command.kind == "patrol") {
        line.push_back(sites.front());
    } else if (const std::optional<Point> origin = originOf(command, content)) {
        line.insert(line.begin(), *origin);
    }
    drawPlanArrow(
        painter, projection.trace(line),
        colourOf(progress).value_or(lineOf(content.scenario->sideOf(command).value_or(Side::Neutral))));
    for (const Point site :
         posts ? sites : Polyline{command.kind == "patrol" ? sites.front() : sites.back()}) {
        if (const std::optional<QPointF> pixel = projection.project(site)) {
            badges.emplace_back(*pixel, &command);
        }
    }
}

} // namespace

int numberOf(const Command& command, const Scenario& scenario) {
    int number = 0;
    for (const Command& other : scenario.commands) {
        number += other.plan == command.plan ? 1 : 0;
        if (other.id == command.id) {
            break;
        }
    }
    return number;
}

std::optional<QColor> colourOf(Progress progress) {
    constexpr std::array<QRgb, 5> shades{0xFFD60A, 0x28A860, 0xE43840, 0xF08C1E, 0x8C929E};
    return progress < Progress::Running
               ? std::nullopt
               : std::optional(QColor(shades.at(static_cast<std::size_t>(progress) - 2)));
}

QString wordsFor(Progress progress) {
    return std::array{"Not begun", "Waiting", "Running", "Succeeded", "Failed", "Failed forward", "Stopped"}
        .at(static_cast<std::size_t>(progress));
}

void drawPlanArrow(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    constexpr double head = 15;
    constexpr double gap = 9; // For the badge.
    const double whole = path.length();
    if (whole < head + gap) {
        return;
    }
    const QPointF tip = path.pointAtPercent(path.percentAtLength(whole - gap));
    const QPointF neck = path.pointAtPercent(path.percentAtLength(whole - gap - head));
    const QPointF aside = QPointF(neck.y() - tip.y(), tip.x() - neck.x()) * 0.55;
    QPen shaft = linePen(colour, 5, {(whole - gap - head + 1) / 5, 1e4});
    shaft.setCapStyle(Qt::FlatCap);
    const double opacity = painter.opacity();
    QPen rim = linePen(colour.darker(190), 6.5, {(whole - gap - head + 1) / 6.5, 1e4});
    rim.setCapStyle(Qt::FlatCap);
    painter.setOpacity(opacity * 0.3);
    painter.strokePath(path, rim);
    painter.setOpacity(opacity * 0.7);
    painter.strokePath(path, shaft);
    painter.setOpacity(opacity);
    painter.setPen(linePen(colour.darker(170), 0.8));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, neck + aside, neck - aside}));
}

void paintPlans(QPainter& painter, const Projection& projection, const OverlayContent& content,
                LabelLayout& labels) {
    std::vector<std::pair<QPointF, const Command*>> badges;
    for (const Command& command : content.scenario->commands) {
        if (content.shows(command) && (!content.fog || content.scenario->sideOf(command) == content.fog)) {
            paintCommand(painter, projection, content, command, badges);
        }
    }
    for (const auto& [pixel, command] : badges) {
        const std::optional<QColor> colour = colourOf(content.frame->progressOf(command->id));
        labels.avoid(
            drawBadge(painter, pixel, QString::number(numberOf(*command, *content.scenario)),
                      colour.value_or(lineOf(content.scenario->sideOf(*command).value_or(Side::Neutral))),
                      colour ? colours::ink : QColor(Qt::white)));
    }
}

} // namespace defilade::ui
