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

LegendRow scaleRow(const QString& title, const ColourScale& scale, const Field& field) {
    return {66, [title, scale, &field](QPainter& painter, const QRectF& box) {
                const auto strip = [&](double top, double height) {
                    return QRectF(box.left(), box.top() + top, box.width(), height);
                };
                drawWords(painter,
                          strip(0, 16).adjusted(
                              0, 0, -QFontMetricsF(mapFont(10)).horizontalAdvance(scale.unit) - 4, 0),
                          title, mapFont(12, QFont::DemiBold), colours::ink);

                drawWords(painter, strip(0, 16), scale.unit, mapFont(10), colours::mutedInk, Qt::AlignRight);
                drawWords(painter, strip(16, 14), QString::fromStdString(field.note), mapFont(10),
                          colours::mutedInk);

                const double overflowWidth = field.overflows ? 54 : 0;
                const QRectF bar = strip(33, 11).adjusted(0, 0, -overflowWidth, 0);
                const QRectF under = bar.translated(0, 14);
                if (!scale.ends.empty()) {
                    for (const int end : {0, 1}) {
                        const QRectF half =
                            bar.adjusted(end * bar.width() / 2, 0, (end - 1) * bar.width() / 2, 0);
                        painter.fillRect(half, QColor(scale.ramp->at(end)));
                        drawWords(painter, half.translated(0, 14), QString::fromStdString(scale.ends.at(end)),
                                  mapFont(10), colours::ink, Qt::AlignHCenter);
                    }
                    return;
                }
                fillWithRamp(painter, bar, *scale.ramp);
                drawWords(painter, under, formatCompact(field.low * scale.shownPerValue), mapFont(10),
                          colours::ink);
                drawWords(painter, under, formatCompact((field.low + field.high) / 2 * scale.shownPerValue),
                          mapFont(10), colours::ink, Qt::AlignHCenter);
                drawWords(painter, under, formatCompact(field.high * scale.shownPerValue), mapFont(10),
                          colours::ink, Qt::AlignRight);
                if (field.overflows) {
                    const QRectF beyond(bar.right() + 6, bar.top(), overflowWidth - 6, bar.height());
                    painter.fillRect(beyond, QColor(scale.ramp->overflow()));
                    drawWords(painter, beyond.translated(0, 14), scale.overflow, mapFont(10), colours::ink,
                              Qt::AlignHCenter);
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
    std::vector<LegendRow> rows;
    for (const LegendKey& key : keys) {
        rows.push_back(
            keyRow(key.text, [&kind, own = key.swatch, side](QPainter& painter, const QRectF& box) {
                if (own) {
                    own(painter, box, side);
                } else {
                    kind.paintSwatch(painter, box, side);
                }
            }));
    }
    return rows;
}

} // namespace

QRectF paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content,
                   const Fields& fields, double contours) {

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
            others.push_back(scaleRow(scale.title, scale, *field));
        }
        if (field != nullptr && kind.scale) {
            rows.push_back(scaleRow(kind.title, *kind.scale, *field));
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
                    {20, [&](QPainter& on, const QRectF& box) {
                         drawWords(on, box.adjusted(0, 0, 0, -6),
                                   "As " + QString::fromStdString(content.focus.text) + " reckons it",
                                   mapFont(11, QFont::Medium), colours::mutedInk);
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
