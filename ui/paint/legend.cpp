#include "ui/paint/legend.h"

#include "core/sim/parting.h"
#include "ui/paint/condition.h"
#include "ui/paint/furniture.h"
#include "ui/paint/graphics.h"
#include "ui/paint/ground_painter.h"
#include "ui/paint/review_marks.h"
#include "ui/paint/swatch.h"
#include "ui/paint/symbols.h"

#include <functional>

namespace defilade::ui {
namespace {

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
            drawWords(painter, strip(0, 16), isBattleLayer(layer) ? "level" : unit, mapFont(10),
                      colours::mutedInk, Qt::AlignRight);
            drawWords(painter, strip(16, 14), field.note, mapFont(10), colours::mutedInk);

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

LegendRow keyRow(const QString& text, const std::function<void(QPainter&, const QRectF&)>& drawSample) {
    return {20, [=](QPainter& painter, const QRectF& box) {
                drawSample(painter, QRectF(box.left(), box.top() + 3, 28, 14));
                drawWords(painter, box.adjusted(36, 0, 0, 0), text, mapFont(11), colours::ink);
            }};
}

LegendRow keyRow(Layer layer, const QString& text, Side side, HeatFlag flag) {
    return keyRow(text, [=](QPainter& painter, const QRectF& box) {
        if (layer == Layer::Condition) {
            drawHeatFlag(painter, box.bottomLeft() + QPointF(7, 3), flag);
        } else {
            paintSwatch(painter, box, layer, side);
        }
    });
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
                keyRow(titleOf(kind), [kind, side = first->side](QPainter& painter, const QRectF& box) {
                    paintGraphicSwatch(painter, box, kind, side);
                }));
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
        return std::ranges::any_of(content.frame->units, [&](const UnitFrame& unit) {
            return content.frame->scenario->reckons(*unit.unit) && test(unit);
        });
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
        return std::ranges::any_of(
                   content.scenario->hazards,
                   [&](const Hazard& one) { return content.shows(one) && content.reveals(one); })
                   ? "Danger area (dashed: unknown)"
                   : "";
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

QRectF paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content,
                   const Fields& fields, double contours) {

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
        keys.push_back(keyRow("The other run", [](QPainter& on, const QRectF& box) {
            on.fillRect(box.adjusted(0, 6, 0, -6), otherRunColour);
        }));
    }
    if (content.scenario->hasFighters() && content.layers[Layer::Condition].visible) {
        keys.push_back(keyRow("Suppression gauge; ★ leader", [](QPainter& on, const QRectF& box) {
            drawGauge(on, box.adjusted(3, 5, -3, -5), 0.6, colours::suppression);
        }));
    }
    if (!rows.empty()) {
        rows.insert(rows.begin(),
                    {20, [&](QPainter& on, const QRectF& box) {
                         drawWords(on, box.adjusted(0, 0, 0, -6),
                                   "As " + QString::fromStdString(content.focus.text) + " reckons it",
                                   mapFont(11, QFont::Medium), colours::mutedInk);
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
    const std::size_t scales = rows.size();
    if (screen.width() > widthForWholeLegend) {
        rows.insert(rows.end(), keys.begin(), keys.end());
        rows.push_back({56, drawGroundKey});
    }
    QRectF card(screen.right() - legendRoom + cardMargin,
                screen.top() + cardMargin + (content.perspective == Perspective::Both ? 0 : 46),
                legendRoom - 2 * cardMargin, 2 * cardPadding - 4);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i >= scales && card.bottom() + rows[i].height > screen.bottom() - cardMargin) {
            rows.resize(i);
        } else {
            card.adjust(0, 0, 0, rows[i].height);
        }
    }
    if (rows.empty()) {
        return {};
    }
    painter.save();
    drawCard(painter, card);
    double top = card.top() + cardPadding - 2;
    for (const LegendRow& row : rows) {
        row.draw(painter, QRectF(card.left() + cardPadding, top, card.width() - 2 * cardPadding, row.height));
        top += row.height;
    }
    painter.restore();
    return card;
}

QRectF paintLegendSwitch(QPainter& painter, const QRectF& screen, const QRectF& card) {
    const QRectF box = card.isEmpty()
                           ? QRectF(screen.right() - cardMargin - 62, screen.top() + cardMargin, 62, 24)
                           : QRectF(card.topRight() - QPointF(11, 7), QSizeF(18, 18));
    painter.save();
    drawCard(painter, box);
    drawWords(painter, box, card.isEmpty() ? "Legend" : "×", mapFont(12, QFont::Medium), colours::ink,
              Qt::AlignHCenter);
    painter.restore();
    return box;
}

} // namespace defilade::ui
