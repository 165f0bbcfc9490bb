#include "ui/picture/legend.h"

#include "core/record/parting.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/furniture.h"
#include "ui/paint/symbols.h"
#include "ui/picture/review_marks.h"

#include <functional>

namespace defilade::ui {
namespace {

struct LegendRow {
    double height;
    std::function<void(QPainter&, const QRectF&)> draw;
};

LegendRow scaleRow(const QString& title, const ColourScale& scale, const Field& field, LegendDetail detail) {
    // Who reckons it so and by what method are told only in a whole legend.
    const double noted = detail == LegendDetail::Whole || !scale.title.isEmpty() ? 13 : 0;
    return {44 + noted, [=, &field](QPainter& painter, const QRectF& box) {
                const auto strip = [&](double top, double height) {
                    return QRectF(box.left(), box.top() + top, box.width(), height);
                };
                drawWords(painter, strip(0, 15), title, mapFont(11, QFont::DemiBold), colours::ink);
                if (noted > 0) {
                    drawWords(painter, strip(14, 14), QString::fromStdString(field.note), mapFont(10),
                              colours::mutedInk);
                }
                const double overflowWidth = field.overflows ? 50 : 0;
                const QRectF bar = strip(17 + noted, 8).adjusted(0, 0, -overflowWidth, 0);
                const QRectF under = bar.adjusted(0, 9, 0, 14);
                if (!scale.ends.empty()) {
                    for (const int end : {0, 1}) {
                        const QRectF half =
                            bar.adjusted(end * bar.width() / 2, 0, (end - 1) * bar.width() / 2, 0);
                        painter.fillRect(half, QColor(scale.ramp->at(end)));
                        drawWords(painter, half.adjusted(0, 9, 0, 14),
                                  QString::fromStdString(scale.ends.at(end)), mapFont(10), colours::ink,
                                  Qt::AlignHCenter);
                    }
                    return;
                }
                fillWithRamp(painter, bar, *scale.ramp);
                drawWords(painter, under, formatCompact(field.low * scale.shownPerValue), mapFont(10),
                          colours::ink);
                drawWords(painter, under, scale.unit, mapFont(10), colours::mutedInk, Qt::AlignHCenter);
                drawWords(painter, under, formatCompact(field.high * scale.shownPerValue), mapFont(10),
                          colours::ink, Qt::AlignRight);
                if (field.overflows) {
                    const QRectF beyond(bar.right() + 6, bar.top(), overflowWidth - 6, bar.height());
                    painter.fillRect(beyond, QColor(scale.ramp->overflow()));
                    drawWords(painter, beyond.adjusted(-3, 9, 3, 14), scale.overflow, mapFont(10),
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

std::vector<LegendRow> keyRowsOf(const LayerKind& kind, const LegendContext& context) {
    LegendKeys keys;
    if (kind.keys != nullptr) {
        keys = kind.keys(context);
    } else if (context.fields.find(kind.name) != nullptr) {
        keys.push_back({kind.title});
    }
    const Unit* focus = context.content.scenario->find(context.content.focus);
    const Side side = focus != nullptr ? focus->side : Side::Blue;
    const Scenario& scenario = *context.content.scenario;
    const SwatchSides sides{scenario.affiliationOf(side),
                            scenario.affiliationOf(side == Side::Red ? Side::Blue : Side::Red)};
    std::vector<LegendRow> rows;
    for (const LegendKey& key : keys) {
        rows.push_back(
            keyRow(key.text, [&kind, own = key.swatch, sides](QPainter& painter, const QRectF& box) {
                if (own) {
                    own(painter, box, sides);
                } else {
                    kind.paintSwatch(painter, box, sides);
                }
            }));
    }
    return rows;
}

} // namespace

QRectF paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content,
                   const Fields& fields, double contours, LegendDetail detail) {

    std::vector<LegendRow> rows;
    std::vector<LegendRow> others; // Scales that are nobody's reckoning.
    std::vector<LegendRow> keys;
    for (const LayerKind& kind : layerKinds()) {
        if (!content.layers[kind.name].visible) {
            continue;
        }
        const Field* field = fields.find(kind.name);
        if (field != nullptr && kind.scaleFor != nullptr) {
            const ColourScale scale = kind.scaleFor(fields);
            others.push_back(scaleRow(scale.title, scale, *field, detail));
        }
        if (field != nullptr && kind.scale) {
            rows.push_back(scaleRow(kind.title, *kind.scale, *field, detail));
        } else {
            const std::vector<LegendRow> own = keyRowsOf(kind, {content, fields, contours});
            keys.insert(keys.begin(), own.begin(), own.end());
        }
    }
    if (content.other != nullptr && content.parting != nullptr &&
        content.frame->tick >= content.parting->tick) {
        keys.push_back(keyRow("The other run", [](QPainter& on, const QRectF& box) {
            on.fillRect(box.adjusted(0, 6, 0, -6), otherRunColour);
        }));
    }
    if (!rows.empty()) {
        rows.insert(rows.begin(),
                    {16, [&](QPainter& on, const QRectF& box) {
                         drawWords(on, box.adjusted(0, 0, 0, -3),
                                   "As " + QString::fromStdString(content.focus.text) + " reckons it",
                                   mapFont(10), colours::mutedInk);
                     }});
    }
    rows.insert(rows.begin(), others.begin(), others.end());
    if (!fields.remark.isEmpty()) {
        rows.push_back({50, [&](QPainter& on, const QRectF& box) {
                            on.setFont(mapFont(11));
                            on.setPen(colours::hazard);
                            on.drawText(box, Qt::TextWordWrap, fields.remark);
                        }});
    }

    const std::size_t scales = rows.size();
    if (detail == LegendDetail::Whole) {
        rows.insert(rows.end(), keys.begin(), keys.end());
        rows.push_back({56, drawGroundKey});
    }
    QRectF card(screen.right() - legendRoom + cardMargin,
                screen.top() + cardMargin + (content.perspective == Perspective::Both ? 0 : 46),
                legendRoom - 2 * cardMargin, 2 * cardPadding - 8);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i >= scales && card.bottom() + rows[i].height > screen.bottom() - cardMargin - 26) {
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

QRectF paintLegendSwitch(QPainter& painter, const QRectF& screen, const QRectF& card, LegendDetail detail) {
    const QRectF box(screen.right() - cardMargin - 52,
                     card.isEmpty() ? screen.top() + cardMargin : card.bottom() + 4, 52, 21);
    painter.save();
    drawCard(painter, box);
    drawWords(painter, box, detail == LegendDetail::Whole ? "Key ▴" : "Key ▾", mapFont(11, QFont::Medium),
              colours::ink, Qt::AlignHCenter);
    painter.restore();
    return box;
}

} // namespace defilade::ui
