#include "ui/paint/plans.h"

#include "core/plans/command_kind.h"
#include "ui/layers/layer_kind.h"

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
            if (other.leadsTo(earlier[i]->id) && std::ranges::count(earlier, &other) == 0) {
                earlier.push_back(&other);
            }
        }
    }
    Polyline places;
    for (const Unit& unit : scenario.units) {
        if (unit.answersTo(command.team)) {
            places.push_back(command.byHand() ? content.placeOf(unit) : unit.position);
        }
    }
    return places.empty() || command.conditional() ? std::nullopt : std::optional(boundsOf(places).centre());
}

QColor sideColourOf(const Command& command, const Scenario& scenario) {
    return lineOf(scenario.affiliationOf(scenario.sideOf(command).value_or(Side::Neutral)));
}

void paintCommand(QPainter& painter, const Projection& projection, const OverlayContent& content,
                  const Command& command, std::vector<std::pair<QPointF, const Command*>>& badges) {
    const Polyline sites = sitesOf(command, *content.scenario);
    const Progress progress = content.frame->progressOf(command.id);
    // An order by hand shows while it runs, and in a picture of the whole run.
    const bool given = content.everyTrack && command.after <= content.frame->seconds;
    if (sites.empty() || (command.byHand() && progress != Progress::Running && !given)) {
        return;
    }
    const bool posts = command.kind == "guard";
    Polyline line = posts ? Polyline{sites.front()} : sites;
    if (command.kind == "patrol") {
        line.push_back(sites.front());
    } else if (const std::optional<Point> origin = originOf(command, content)) {
        line.insert(line.begin(), *origin);
    }
    drawPlanArrow(painter, projection.trace(line),
                  colourOf(progress).value_or(sideColourOf(command, *content.scenario)));
    for (const Point site :
         posts ? sites : Polyline{command.kind == "patrol" ? sites.front() : sites.back()}) {
        if (const std::optional<QPointF> pixel = projection.project(site)) {
            badges.emplace_back(*pixel, &command);
        }
    }
}

void paintPlans(QPainter& painter, const Projection& projection, const OverlayContent& content,
                LabelLayout& labels) {
    std::vector<std::pair<QPointF, const Command*>> badges;
    for (const Command& command : content.scenario->commands) {
        if (content.shows(command) && content.reveals(command)) {
            paintCommand(painter, projection, content, command, badges);
        }
    }
    for (const auto& [pixel, command] : badges) {
        const std::optional<QColor> colour = colourOf(content.frame->progressOf(command->id));
        labels.avoid(drawBadge(painter, pixel, QString::number(numberOf(*command, *content.scenario)),
                               colour.value_or(sideColourOf(*command, *content.scenario)),
                               colour ? colours::ink : QColor(Qt::white)));
    }
}

} // namespace

LayerKind plansLayer() {
    return {
        .name = "plans",
        .title = "Plans",
        .topic = Topic::Placed,
        .help = "Each command that has a place, as a numbered arrow. It is yellow while it runs.",
        .usual = {true, 0.9},
        .offered = [](const Scenario& scenario) { return !scenario.commands.empty(); },
        .paintLines =
            [](OverlayPass& pass) { paintPlans(pass.painter, pass.projection, pass.content, pass.labels); },
        .swatch =
            [](QPainter& painter, const QRectF& box, SwatchSides sides) {
                QPainterPath line = lineAcross(box);
                line.lineTo(box.right() + 8, box.center().y());
                drawPlanArrow(painter, line, lineOf(sides.own));
            },
        .keys =
            [](const LegendContext& context) {
                return context.content.scenario->commands.empty() ? LegendKeys()
                                                                  : LegendKeys{{"Command (yellow: running)"}};
            }};
}

} // namespace defilade::ui
