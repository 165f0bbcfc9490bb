#include "ui/paint/legend.h"

#include "core/sim/parting.h"
#include "ui/paint/battle.h"
#include "ui/paint/condition.h"
#include "ui/paint/graphics.h"
#include "ui/paint/ground_painter.h"
#include "ui/paint/plans.h"
#include "ui/paint/reasoning.h"
#include "ui/paint/review_marks.h"
#include "ui/paint/scoreboard.h"
#include "ui/paint/symbols.h"

#include <functional>

namespace defilade::ui {
namespace {

constexpr QColor mutedInk{88, 94, 106};
constexpr double cardMargin = 12;
constexpr double cardPadding = 10;

void drawCard(QPainter& painter, const QRectF& box) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 45), 1));
    painter.setBrush(QColor(255, 255, 255, 236));
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void drawWords(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment alignment = Qt::AlignLeft) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()),
                     alignment | Qt::AlignVCenter);
}

void fillWithRamp(QPainter& painter, const QRectF& box, const Ramp& ramp) {
    QLinearGradient gradient(box.topLeft(), box.topRight());
    for (int i = 0; i <= 16; ++i) {
        gradient.setColorAt(i / 16.0, QColor(ramp.at(i / 16.0)));
    }
    painter.fillRect(box, gradient);
}

struct LegendRow {
    double height;
    std::function<void(QPainter&, const QRectF&)> draw;
};

LegendRow scaleRow(Layer layer, const Field& field) {
    return {
        66, [layer, &field](QPainter& painter, const QRectF& box) {
            const bool danger = layer == Layer::Danger;
            const auto strip = [&](double top, double height) {
                return QRectF(box.left(), box.top() + top, box.width(), height);
            };
            drawWords(painter, strip(0, 16), infoOf(layer).title, mapFont(12, QFont::DemiBold), colours::ink);
            const char* unit = danger ? "metres per metre" : "metres of easy going";
            drawWords(painter, strip(0, 16), isBattleLayer(layer) ? "level" : unit, mapFont(10), mutedInk,
                      Qt::AlignRight);
            drawWords(painter, strip(16, 14), field.note, mapFont(10), mutedInk);

            const double overflowWidth = field.overflows ? 54 : 0;
            const QRectF bar = strip(33, 11).adjusted(0, 0, -overflowWidth, 0);
            fillWithRamp(painter, bar, rampOf(layer));
            const QRectF under = bar.translated(0, 14);
            drawWords(painter, under, formatCompact(field.low), mapFont(10), colours::ink);
            drawWords(painter, under, formatCompact((field.low + field.high) / 2), mapFont(10), colours::ink,
                      Qt::AlignHCenter);
            drawWords(painter, under, formatCompact(field.high), mapFont(10), colours::ink, Qt::AlignRight);
            if (field.overflows) {
                const QRectF beyond(bar.right() + 6, bar.top(), overflowWidth - 6, bar.height());
                painter.fillRect(beyond, QColor(rampOf(layer).overflow()));
                drawWords(painter, beyond.translated(0, 14), danger ? "stand-off" : "more", mapFont(10),
                          colours::ink, Qt::AlignHCenter);
            }
        }};
}

LegendRow keyRow(Layer layer, const QString& text, Side side, HeatFlag flag) {
    return {20, [=](QPainter& painter, const QRectF& box) {
                if (layer == Layer::Condition) {
                    drawHeatFlag(painter, box.bottomLeft() + QPointF(7, 0), flag);
                } else {
                    paintSwatch(painter, QRectF(box.left(), box.top() + 3, 28, 14), layer, side);
                }
                drawWords(painter, box.adjusted(36, 0, 0, 0), text, mapFont(11), colours::ink);
            }};
}

/// One for each kind on the map that does not explain itself.
void addGraphicKeys(const OverlayContent& content, std::vector<LegendRow>& keys) {
    const std::vector<Graphic>& graphics = content.scenario->graphics;
    for (const GraphicKind kind : {GraphicKind::NoGo, GraphicKind::Corridor, GraphicKind::Wall,
                                   GraphicKind::Fence, GraphicKind::Gate, GraphicKind::Door}) {
        const auto first = std::ranges::find_if(
            graphics, [&](const Graphic& one) { return one.kind == kind && content.shows(one); });
        if (first != graphics.end() && content.layers[Layer::Graphics].visible) {
            keys.push_back(
                {20, [kind, side = first->side](QPainter& painter, const QRectF& box) {
                     paintGraphicSwatch(painter, QRectF(box.left(), box.top() + 3, 28, 14), kind, side);
                     drawWords(painter, box.adjusted(36, 0, 0, 0), titleOf(kind), mapFont(11), colours::ink);
                 }});
        }
    }
}

void drawGroundKey(QPainter& painter, const QRectF& box) {
    for (std::size_t i = 0; i < allGrounds.size(); ++i) {
        const int row = static_cast<int>(i) / 3;
        const int column = static_cast<int>(i) % 3;
        const QRectF slot(box.left() + column * box.width() / 3, box.top() + 5 + row * 17, box.width() / 3,
                          17);
        painter.setPen(QColor(0, 0, 0, 70));
        painter.setBrush(colourOf(allGrounds[i]));
        painter.drawRect(QRectF(slot.left() + 0.5, slot.top() + 3.5, 10, 10));
        drawWords(painter, slot.adjusted(15, 0, 0, 0), titleOf(allGrounds[i]), mapFont(11), colours::ink);
    }
}

QString noteOf(const Fields& fields, Layer layer) {
    return fields.find(layer) != nullptr ? fields.find(layer)->note : "";
}

/// Empty for flat land, which is judged from a lattice of cells, as the legend is drawn at every frame.
QString contourText(const Terrain& terrain, double interval) {
    constexpr int samples = 16;
    bool flat = true;
    CellRect{0, 0, samples, samples}.forEach([&](Cell one) {
        const Cell cell{one.column * terrain.grid.columns / samples, one.row * terrain.grid.rows / samples};
        flat = flat && terrain.elevation.at(cell) == terrain.elevation.at({0, 0});
    });
    return interval > 0 && !flat ? QString("Contours every %1 m").arg(interval) : "";
}

/// What the legend says of a layer that has no scale; empty if it has nothing on show.
QString keyText(Layer layer, const OverlayContent& content, const Fields& fields, double contours) {
    const auto any = [&](auto test) {
        return std::ranges::any_of(content.frame->units,
                                   [&](const UnitFrame& unit) { return unit.unit->goal && test(unit); });
    };
    switch (layer) {
    case Layer::Contours:
        return contourText(content.scenario->terrain, contours);
    case Layer::CursorView:
        return noteOf(fields, layer);
    case Layer::Condition:
        return fliesFlags(*content.scenario, content.frame->seconds)
                   ? QString::fromStdString(
                         "Heat flag: WBGT " +
                         formatTemperature(content.scenario->heat.wbgtAt(content.frame->seconds, false),
                                           content.scenario->heat.scale))
                   : "";
    case Layer::Positions:
        return fields.survey ? "Position: chosen, dearer, dropped" : "";
    case Layer::Target:
        return any([&](const UnitFrame& unit) {
            return unit.unit->id == content.focus && unit.status->fight.target;
        })
                   ? infoOf(layer).title
                   : "";
    case Layer::Shots:
        return std::ranges::any_of(content.frame->units,
                                   [](const UnitFrame& unit) { return !unit.shots.empty(); })
                   ? "Shot, and where it landed"
                   : "";
    case Layer::Plans:
        return content.scenario->commands.empty() ? "" : "Command (yellow: running)";
    case Layer::Mesh:
        return fields.mesh ? QString("Mesh of %L1 triangles").arg(fields.mesh->size()) : "";
    case Layer::Contacts:
        return any([&](const UnitFrame& unit) {
            return unit.unit->id == content.focus &&
                   std::ranges::any_of(unit.status->contacts,
                                       [](const ContactNote& one) { return one.lastSeen.has_value(); });
        })
                   ? "Last known place"
                   : "";
    case Layer::Hazards:
        return content.scenario->hazards.empty() ? "" : "Danger area (dashed: unknown)";
    case Layer::EarlierRoutes:
        return any([](const UnitFrame& unit) { return unit.status->replans > 0; })
                   ? "Earlier route, and replan point"
                   : "";
    case Layer::Track:
        return any([](const UnitFrame& unit) { return unit.pose.travelled > 0; }) ? infoOf(layer).title : "";
    case Layer::Route:
        return any([](const UnitFrame& unit) { return !unit.routeAhead().empty(); }) ? infoOf(layer).title
                                                                                     : "";
    default:
        return fields.find(layer) != nullptr ? infoOf(layer).title : "";
    }
}

} // namespace

void paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content, const Fields& fields,
                 double contours) {
    paintScoreboard(painter, screen.adjusted(66, 0, -legendRoom, 0), content);
    const Unit* focus = content.scenario->find(content.focus);
    std::vector<LegendRow> rows;
    std::vector<LegendRow> keys;
    for (const LayerInfo& info : allLayers) {
        if (!content.layers[info.layer].visible) {
            continue;
        }
        const Field* field = fields.find(info.layer);
        if (field != nullptr && (isCostLayer(info.layer) || isDangerLayer(info.layer))) {
            rows.push_back(scaleRow(info.layer, *field));
        } else if (const QString text = keyText(info.layer, content, fields, contours); !text.isEmpty()) {
            keys.insert(keys.begin(),
                        keyRow(info.layer, text, focus != nullptr ? focus->side : Side::Blue,
                               flagFor(content.scenario->heat.wbgtAt(content.frame->seconds, false))));
        }
    }
    addGraphicKeys(content, keys);
    if (content.other != nullptr && content.parting != nullptr &&
        content.frame->tick >= content.parting->tick) {
        keys.push_back({20, [](QPainter& pen, const QRectF& box) {
                            pen.fillRect(QRectF(box.left(), box.top() + 9, 28, 2), otherRunColour);
                            drawWords(pen, box.adjusted(36, 0, 0, 0), "The other run", mapFont(11),
                                      colours::ink);
                        }});
    }
    if (content.scenario->hasFighters() && content.layers[Layer::Condition].visible) {
        keys.push_back({20, [](QPainter& on, const QRectF& box) {
                            drawGauge(on, QRectF(box.left() + 3, box.top() + 8, 22, 4), 0.6,
                                      colours::suppression);
                            drawWords(on, box.adjusted(36, 0, 0, 0), "Suppression gauge; ★ leader",
                                      mapFont(11), colours::ink);
                        }});
    }
    if (!rows.empty()) {
        rows.insert(rows.begin(),
                    {20, [&](QPainter& on, const QRectF& box) {
                         drawWords(on, box.adjusted(0, 0, 0, -6),
                                   "As " + QString::fromStdString(content.focus.text) + " reckons it",
                                   mapFont(11, QFont::Medium), mutedInk);
                     }});
    }
    if (!fields.remark.isEmpty()) {
        rows.push_back({50, [&](QPainter& on, const QRectF& box) {
                            on.setFont(mapFont(11));
                            on.setPen(colours::hazard);
                            on.drawText(box, Qt::TextWordWrap, fields.remark);
                        }});
    }
    // In a small view, only the scales are worth the land that they hide.
    if (screen.width() > 2.4 * legendRoom) {
        rows.insert(rows.end(), keys.begin(), keys.end());
        rows.push_back({56, drawGroundKey});
    }
    if (rows.empty()) {
        return;
    }

    QRectF card(screen.right() - legendRoom + cardMargin,
                screen.top() + cardMargin + (content.perspective == Perspective::Both ? 0 : 46),
                legendRoom - 2 * cardMargin, 2 * cardPadding - 4);
    for (const LegendRow& row : rows) {
        card.adjust(0, 0, 0, row.height);
    }
    painter.save();
    drawCard(painter, card);
    double top = card.top() + cardPadding - 2;
    for (const LegendRow& row : rows) {
        row.draw(painter, QRectF(card.left() + cardPadding, top, card.width() - 2 * cardPadding, row.height));
        top += row.height;
    }
    painter.restore();
}

void paintSwatch(QPainter& painter, const QRectF& box, Layer layer, Side side) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath line(QPointF(box.left() + 2, box.center().y()));
    line.lineTo(box.right() - 2, box.center().y());
    switch (layer) {
    case Layer::Contours:
        painter.strokePath(line, linePen(colours::contour, 1));
        break;
    case Layer::Backdrop:
        painter.fillRect(box, QColor(96, 122, 84));
        painter.fillRect(QRectF(box.center(), box.bottomRight()), QColor(176, 160, 120));
        painter.fillRect(QRectF(box.topLeft(), box.size() * 0.4), QColor(60, 84, 62));
        break;
    case Layer::CursorView:
        painter.fillRect(box, colours::cursorView.lighter(115));
        break;
    case Layer::Repair:
        painter.fillRect(box, QColor(222, 220, 244));
        painter.fillRect(box, QBrush(colours::repair, Qt::FDiagPattern));
        break;
    case Layer::Mesh:
        painter.setPen(linePen(colours::ink, 0.8));
        painter.drawPolyline(QPolygonF({box.bottomLeft(), box.topLeft(), box.topRight(), box.bottomRight(),
                                        box.bottomLeft(), box.topRight(), box.center(), box.bottomRight()}));
        break;
    case Layer::Contacts:
        painter.setPen(linePen(lineOf(Side::Red), 1.3, {2, 2}));
        painter.setBrush(Qt::white);
        painter.drawPolygon(QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(box.center()));
        break;
    case Layer::Comparisons:
        painter.strokePath(line.translated(0, -3), linePen(colourOfPin(0), 2.4));
        painter.strokePath(line.translated(0, 3), ownRoutePen());
        break;
    case Layer::Condition:
        drawHeatFlag(painter, {box.center().x() - 7, box.bottom() + 2}, HeatFlag::Yellow);
        break;
    case Layer::Positions:
        drawPosition(painter, box.center() - QPointF(10, 0), Candidate::Fate::Chosen);
        drawPosition(painter, box.center() + QPointF(2, 0), Candidate::Fate::Dearer);
        drawPosition(painter, box.center() + QPointF(12, 0), Candidate::Fate::NoCover);
        break;
    case Layer::Target:
        painter.translate(box.center());
        painter.scale(0.7, 0.7);
        drawTarget(painter, {}, side);
        break;
    case Layer::Shots:
        painter.strokePath(line, tracerPen(side));
        drawImpact(painter, line.currentPosition(), Shot::Result::Missed, side, 0);
        break;
    case Layer::Graphics:
        paintGraphicSwatch(painter, box, GraphicKind::NoGo, Audience::Blue);
        break;
    case Layer::Plans:
        line.lineTo(box.right() + 8, box.center().y());
        drawPlanArrow(painter, line, lineOf(side));
        break;
    case Layer::Frontier:
        painter.setPen(QPen(colours::frontier, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(box.center() - QPointF(5, 5), QSizeF(10, 10)));
        break;
    case Layer::OpponentView:
        painter.fillRect(box, QColor(244, 222, 222));
        painter.setClipRect(box);
        painter.setPen(QPen(colours::opponentView, 1));
        for (int x = 0; x < box.width() + box.height(); x += 5) {
            painter.drawLine(box.topLeft() + QPointF(x, 0), box.bottomLeft() + QPointF(x - box.height(), 0));
        }
        break;
    case Layer::Hazards:
        drawHazardSign(painter, box.center() + QPointF(0, 1.5), true);
        break;
    case Layer::EarlierRoutes:
        painter.strokePath(line, earlierRoutePen());
        painter.setPen(linePen(colours::ink, 1));
        painter.setBrush(colours::replan);
        painter.drawEllipse(QPointF(box.left() + 6, box.center().y()), 4.5, 4.5);
        break;
    case Layer::Track:
    case Layer::Route:
        painter.strokePath(line, layer == Layer::Route ? routePen(side) : trackPen(side));
        break;
    default:
        fillWithRamp(painter, box, rampOf(layer));
    }
    painter.restore();
}

void paintScaleBar(QPainter& painter, const QRectF& screen, double scale) {
    const double metres = roundNumberBelow(170 / scale);
    const QString text = metres >= 1000 ? QString("%1 km").arg(metres / 1000) : QString("%1 m").arg(metres);
    const QRectF card(screen.left() + cardMargin, screen.bottom() - cardMargin - 26, metres * scale + 74, 26);
    const QRectF bar(card.left() + cardPadding, card.top() + 10, metres * scale, 6);
    painter.save();
    drawCard(painter, card);
    painter.setPen(QPen(colours::ink, 1));
    painter.setBrush(Qt::white);
    painter.drawRect(bar);
    painter.fillRect(bar.adjusted(0, 0, -bar.width() / 2, 0), colours::ink);
    drawWords(painter, card.adjusted(bar.width() + 18, 0, 0, 0), text, mapFont(11, QFont::Medium),
              colours::ink);
    painter.restore();
}

void paintNorthArrow(QPainter& painter, const QRectF& screen, double heading) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(screen.topLeft() + QPointF(cardMargin + 21, cardMargin + 21));
    painter.setPen(QPen(QColor(0, 0, 0, 45), 1));
    painter.setBrush(QColor(255, 255, 255, 236));
    painter.drawEllipse(QPointF(), 21, 21);
    painter.rotate(-heading);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::ink);
    painter.drawPolygon(QPolygonF({{0, -5}, {6, 14}, {0, 10}, {-6, 14}}));
    drawWords(painter, QRectF(-10, -19, 20, 13), "N", mapFont(11, QFont::Bold), colours::ink,
              Qt::AlignHCenter);
    painter.restore();
}

void paintPerspective(QPainter& painter, const QRectF& screen, const OverlayContent& content) {
    if (content.perspective == Perspective::Both) {
        return;
    }
    const QString name = content.focus.text.empty() ? "the unit" : QString::fromStdString(content.focus.text);
    const QString text =
        content.perspective == Perspective::Belief ? "What " + name + " believes" : "What is really so";
    const QFont font = mapFont(14, QFont::DemiBold);
    const QRectF card(screen.left() + 66, screen.top() + cardMargin + 5,
                      std::min(QFontMetricsF(font).horizontalAdvance(text) + 26, screen.width() - 78), 32);
    painter.save();
    drawCard(painter, card);
    drawWords(painter, card.adjusted(12, 0, -10, 0), text, font, colours::ink);
    painter.restore();
}

void paintCaption(QPainter& painter, const QRectF& screen, const QString& text) {
    const double width = std::min(QFontMetricsF(mapFont(11)).horizontalAdvance(text) + 2 * cardPadding + 2,
                                  screen.width() - 2 * cardMargin);
    const QRectF card(screen.left() + cardMargin, screen.bottom() - cardMargin - 26, width, 26);
    painter.save();
    drawCard(painter, card);
    drawWords(painter, card.adjusted(cardPadding, 0, -cardPadding, 0), text, mapFont(11), colours::ink);
    painter.restore();
}

} // namespace defilade::ui
