#include "ui/layers/layer_kind.h"
#include "ui/layers/overlay_pass.h"
#include "ui/paint/colours.h"

#include <QPainter>

#include <ranges>
#include <set>

namespace defilade::ui {
namespace {

/// Seconds for which news is shown.
constexpr double fresh = 120;

/// Each who has lately told another something, and that other.
std::set<std::pair<UnitId, UnitId>> tellingsIn(const Frame& frame) {
    const TickLength length{frame.scenario->tick};
    std::set<std::pair<UnitId, UnitId>> tellings;
    for (const Event& event : std::views::reverse(frame.events)) {
        if (length.secondsAt(frame.tick - event.tick) > fresh) {
            break;
        }
        if (event.kind == EventKind::Told) {
            tellings.emplace(event.other, event.unit);
        }
    }
    for (const UnitFrame& unit : frame.units) {
        for (const ContactNote& contact : unit.status->contacts) {
            if (!contact.toldBy.text.empty() && unit.status->leader.text.empty() &&
                !outOfAction(unit.status->outcome) &&
                length.secondsAt(frame.tick - contact.lostAt.value_or(frame.tick)) <= fresh) {
                tellings.emplace(contact.toldBy, unit.unit->id);
            }
        }
    }
    return tellings;
}

/// A bowed arrow, so that it is not taken for a route or a line of fire.
void drawTelling(QPainter& painter, QPointF from, QPointF to, const QColor& colour) {
    const QPointF along = to - from;
    const QPointF control = (from + to) / 2 + QPointF(along.y(), -along.x()) * 0.15;
    const auto shortOf = [&](QPointF end) {
        return QLineF(end, control).pointAt(std::min(0.5, 17 / QLineF(end, control).length()));
    };
    const QPointF tip = shortOf(to);
    QPainterPath arc(shortOf(from));
    arc.quadTo(control, tip);
    strokeCased(painter, arc, linePen(colour, 1.5, {0.5, 3}), colours::halo);
    const QPointF back = (control - tip) / QLineF(tip, control).length() * 9;
    const QPointF aside(-back.y() / 2, back.x() / 2);
    painter.setPen(QPen(colours::halo, 1));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + back + aside, tip + back - aside}));
}

void paintNews(OverlayPass& pass) {
    const Frame& frame = *pass.content.frame;
    if (frame.units.empty()) {
        return;
    }
    for (const auto& [tellerName, listenerName] : tellingsIn(frame)) {
        const UnitFrame* teller = frame.find(tellerName);
        const UnitFrame* listener = frame.find(listenerName);
        if (teller == nullptr || listener == nullptr || pass.beyondBelief(*listener->unit) ||
            !pass.content.shows(*listener->unit)) {
            continue;
        }
        const std::optional<QPointF> from = pass.projection.project(teller->pose.position);
        const std::optional<QPointF> to = pass.projection.project(listener->pose.position);
        if (from && to && QLineF(*from, *to).length() > 45 &&
            pass.screen()
                .adjusted(-3000, -3000, 3000, 3000)
                .contains(QRectF(*from, *to).normalized().adjusted(0, 0, 1, 1))) {
            drawTelling(pass.painter, *from, *to, pass.lineFor(listener->unit->side));
        }
    }
}

} // namespace

LayerKind newsLayer() {
    return {.name = "news",
            .title = "Who told whom",
            .topic = Topic::Danger,
            .help =
                "An arrow to each who has been told something in the last two minutes, from whoever saw it.",
            .inBattle = LayerSet::Setting{false, 1},
            .offered =
                [](const Scenario& scenario) {
                    return std::ranges::any_of(scenario.units, [](const Unit& unit) {
                        return !unit.soldiering.team.empty() || unit.informing.side != Informs::Nobody;
                    });
                },
            .paintLines = paintNews,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides sides) {
                    painter.strokePath(lineAcross(box), linePen(lineOf(sides.opposing), 1.5, {0.5, 3}));
                },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Who told whom", [](const UnitFrame& unit) {
                        return std::ranges::any_of(unit.status->contacts, [](const ContactNote& one) {
                            return !one.toldBy.text.empty();
                        });
                    });
                }};
}

} // namespace defilade::ui
