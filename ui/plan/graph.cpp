#include "ui/plan/graph.h"

#include "core/plans/plan_runner.h"
#include "ui/document/plan_edits.h"
#include "ui/paint/colours.h"
#include "ui/paint/plans.h"

#include <QPalette>

#include <ranges>

namespace defilade::ui {
namespace {

QColor inkOfArrow(bool green) {
    return colourOf(green ? Progress::Succeeded : Progress::Failed).value_or(QColor());
}

std::string detailOf(const Command& command, const CommandKind& kind) {
    std::string detail = kind.reads("team") ? formatValue(command.team) : command.signal;
    if (kind.reads("outcome")) {
        detail = command.outcome == Command::Result::Success ? "success" : "failure";
    } else if (kind.reads("engagement")) {
        return detail + " · " +
               std::array{"Hold fire", "Return fire", "Fire at will", "Fire at the armed"}.at(
                   static_cast<std::size_t>(command.engagement));
    } else if (detail.empty() && command.duration) {
        detail = formatSpan(*command.duration);
    }
    return kind.reads("team") && !detail.empty() ? detail + " · " + kind.title
                                                 : kind.title + (detail.empty() ? "" : " · " + detail);
}

std::string cueOf(const Command& command, const Scenario& scenario) {
    if (command.byHand()) {
        return "by hand, at " + scenario.start.after(command.after).timeOfDay();
    }
    if (command.conditional()) {
        constexpr std::array words{"on an alarm", "on contact", "on a noise", "on a casualty", "on "};
        return words.at(static_cast<std::size_t>(command.when) - static_cast<std::size_t>(Cue::Alarm)) +
               (command.when == Cue::Signal ? command.cue : "");
    }
    const std::string start = command.after > 0 ? "starts after " + formatSpan(command.after) : "start";
    return startsUnasked(command, scenario) ? start : "";
}

PlanGraph::Node nodeOf(const Command& command, const Scenario& scenario, const Frame& frame,
                       const Problems& problems) {
    const CommandKind* kind = findCommandKind(command.kind);
    PlanGraph::Node node{
        .id = command.id,
        .number = numberOf(command, scenario),
        .title = QString::fromStdString(command.id.text),
        .detail = QString::fromStdString(kind != nullptr ? detailOf(command, *kind) : command.kind),
        .cue = QString::fromStdString(cueOf(command, scenario)),
        .progress = frame.progressOf(command.id),
        .joins = command.waitsForAll,
        .hasPorts = command.kind != "terminate"};
    node.tip = node.title + '\n' + node.detail +
               QString::fromStdString(command.barrier.empty() ? "" : " of " + command.barrier) + '\n' +
               wordsFor(node.progress);
    const std::string path = "commands." + command.id.text + '.';
    for (const Problem& problem : problems) {
        if (problem.where.starts_with(path) && problem.where.find('.', path.size()) == std::string::npos) {
            node.faulty = true;
            node.tip += '\n' + QString::fromStdString(problem.message);
        }
    }
    return node;
}

} // namespace

PlanGraph PlanGraph::of(const Scenario& scenario, const PlanId& plan, const Frame& frame,
                        const Problems& problems, std::optional<Side> fog) {
    PlanGraph graph;
    const std::map<CommandId, Point> places = layOut(scenario, plan);
    for (const Command& command : scenario.commands) {
        if (command.plan == plan && (!fog || !command.byHand() || scenario.sideOf(command) == fog)) {
            graph.nodes.emplace_back(nodeOf(command, scenario, frame, problems)).box = {
                QPointF(places.at(command.id).x, places.at(command.id).y), nodeSize};
        }
    }
    for (const Node& node : graph.nodes) {
        const Command& command = *scenario.find(node.id);
        for (const bool green : {false, true}) {
            for (const std::string& name : green ? command.success : command.failure) {
                if (const Node* next = graph.find({name})) {
                    graph.arrows.emplace_back(Arrow{node.id, next->id, green},
                                              curveOfArrow(node.port(green),
                                                           {next->box.left() - 1, next->box.center().y()},
                                                           green));
                }
            }
        }
    }
    return graph;
}

QRectF PlanGraph::bounds() const {
    QRectF all;
    std::ranges::for_each(nodes, [&](const Node& node) { all |= node.box.adjusted(-10, -22, 14, 16); });
    std::ranges::for_each(
        arrows, [&](const auto& arrow) { all |= arrow.second.boundingRect().adjusted(-4, -4, 4, 4); });
    return all;
}

const PlanGraph::Node* PlanGraph::find(const CommandId& id) const {
    const auto found = std::ranges::find(nodes, id, &Node::id);
    return found != nodes.end() ? &*found : nullptr;
}

const PlanGraph::Node* PlanGraph::nodeAt(QPointF place) const {
    const auto found = std::ranges::find_if(std::views::reverse(nodes),
                                            [&](const Node& node) { return node.box.contains(place); });
    return found != nodes.rend() ? &*found : nullptr;
}

std::optional<PlanGraph::Arrow> PlanGraph::arrowAt(QPointF place, double reach) const {
    const QPainterPathStroker stroker(linePen(Qt::black, 2 * reach));
    const auto found = std::ranges::find_if(std::views::reverse(arrows), [&](const auto& arrow) {
        return stroker.createStroke(arrow.second).contains(place);
    });
    return found != arrows.rend() ? std::optional(found->first) : std::nullopt;
}

// One that goes back, or past other boxes, keeps to the lane between two rows.
QPainterPath curveOfArrow(QPointF from, QPointF to, bool green) {
    const double lane = green ? from.y() + rowPitch / 2 - 3 : from.y() + 16;
    const bool back = to.x() < from.x() + 8;
    QPainterPath curve(from);
    if (!back && to.x() - from.x() < columnPitch && (green || to.y() > lane)) {
        const double middle = (from.x() + to.x()) / 2;
        curve.cubicTo(green ? QPointF(middle, from.y()) : QPointF(from.x(), to.y()), {middle - 6, to.y()},
                      to);
        return curve;
    }
    const double turn = back ? -14 : 22;
    if (green) {
        curve.cubicTo(from + QPointF(20, 0), {from.x() + (back ? 20 : 6), lane}, {from.x() + turn + 8, lane});
    } else {
        curve.quadTo({from.x(), lane}, {from.x() + turn, lane});
    }
    curve.lineTo(back ? to.x() : std::max(to.x() - 38, from.x() + turn), lane);
    curve.cubicTo({to.x() - (back ? 26 : 12), lane}, {to.x() - 28, to.y()}, to);
    return curve;
}

void paintArrow(QPainter& painter, const QPainterPath& curve, bool green, bool selected) {
    if (selected) {
        painter.strokePath(curve, linePen(colours::selection, 7));
    }
    // A red one is dashed too, for those who cannot tell the colours apart.
    painter.strokePath(curve, linePen(inkOfArrow(green), 1.9, green ? QList<qreal>() : QList<qreal>{3, 2.2}));
    const QPointF tip = curve.currentPosition();
    painter.setPen(Qt::NoPen);
    painter.setBrush(inkOfArrow(green));
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-8, -4.5), tip + QPointF(-8, 4.5)}));
}

void paintNode(QPainter& painter, const PlanGraph::Node& node, const QPalette& palette, bool selected) {
    const QRectF& box = node.box;
    const bool running = node.progress == Progress::Running;
    const QColor muted = palette.color(QPalette::PlaceholderText);
    const std::optional<QColor> shade = colourOf(node.progress);
    const QRgb paper = palette.color(QPalette::Window).rgb();
    painter.setBrush(QColor(shade ? mixed(paper, shade->rgb(), running ? 1 : 0.2) : paper));
    const QColor rim = node.faulty ? colours::hazard : shade.value_or(muted).darker(running ? 150 : 100);
    painter.setPen(selected ? linePen(palette.color(QPalette::Highlight), 2.8)
                            : linePen(rim, node.faulty ? 2 : 1.1));
    painter.drawRoundedRect(box, node.hasPorts ? 7 : 18, node.hasPorts ? 7 : 18);

    const auto write = [&](const QRectF& room, const QString& text, const QFont& font, const QColor& ink) {
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter,
                         QFontMetricsF(font).elidedText(text, Qt::ElideRight, room.width()));
    };
    const QColor ink = running ? colours::ink : palette.color(QPalette::Text);
    write(box.adjusted(10, 5, -7, -24), QString::number(node.number) + "  " + node.title,
          mapFont(13, QFont::DemiBold), ink);
    write(box.adjusted(10, 24, -6, -6), node.detail, mapFont(11), running ? ink : muted);
    QStringList notes{node.cue, node.joins ? "waits for all" : ""};
    if (isOver(node.progress)) {
        notes = QStringList{wordsFor(node.progress).toLower()};
    }
    notes.removeAll("");
    write(QRectF(box.left() + 3, box.top() - 15, box.width() + 10, 14), notes.join(" · "),
          mapFont(11, QFont::Medium), isOver(node.progress) ? shade.value_or(muted) : muted);
    for (const bool green : {true, false}) {
        painter.setPen(linePen(palette.color(QPalette::Base), 1.2));
        painter.setBrush(inkOfArrow(green));
        if (node.hasPorts) {
            painter.drawEllipse(node.port(green), PlanGraph::portRadius, PlanGraph::portRadius);
        }
    }
    if (node.faulty) {
        drawBadge(painter, box.topRight() + QPointF(-3, 2), "!", colours::hazard, Qt::white);
    }
}

} // namespace defilade::ui
