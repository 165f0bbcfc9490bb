#include "ui/picture/card_page.h"

#include "core/analysis/march.h"
#include "core/base/text.h"
#include "core/gis/mgrs_grid.h"
#include "core/scenario/sky.h"
#include "ui/paint/furniture.h"
#include "ui/paint/grid_lines.h"
#include "ui/paint/routes.h"
#include "ui/paint/symbols.h"
#include "ui/picture/card_table.h"
#include "ui/picture/ground_painter.h"
#include "ui/picture/overlay.h"

#include <fmt/format.h>

#include <numbers>

namespace defilade::ui {
namespace {

std::string heatOnTheWay(const Scenario& scenario, const Unit& unit, double seconds) {
    constexpr int samples = 48;
    double worst = scenario.wbgtAt(0, unit.armoured);
    for (int i = 1; i <= samples; ++i) {
        worst = std::max(worst, scenario.wbgtAt(seconds * i / samples, unit.armoured));
    }
    constexpr std::array flags{"white", "green", "yellow", "red", "black"};
    return fmt::format("WBGT up to {}: {} flag. These figures hold only at this pace and with these halts. "
                       "To press on is hotter.",
                       formatTemperature(worst, scenario.heat.scale),
                       flags.at(static_cast<std::size_t>(flagFor(worst))));
}

constexpr double cardRow = 21;

struct CardColumn {
    double share;
    Qt::Alignment alignment = Qt::AlignRight;
};

constexpr std::array<CardColumn, 9> cardColumns{{{0.055, Qt::AlignLeft},
                                                 {0.17, Qt::AlignLeft},
                                                 {0.055},
                                                 {0.055},
                                                 {0.08},
                                                 {0.11},
                                                 {0.07},
                                                 {0.1},
                                                 {0.305, Qt::AlignLeft}}};

/// The scenario without units or plans, and without what this one's side has not been told.
Scenario asBriefed(Scenario scenario, const Unit& unit) {
    scenario.units.clear();
    scenario.commands.clear();
    std::erase_if(scenario.hazards, [&](const Hazard& hazard) { return !hazard.isBriefedTo(unit.side); });
    std::erase_if(scenario.graphics, [&](const Graphic& graphic) { return !graphic.isBriefedTo(unit.side); });
    return scenario;
}

/// Draws in pixels of 1/96 inch.
class CardPage {
public:
    CardPage(QPainter& painter, const Scenario& scenario, const RouteCard& card)
        : painter_(&painter),
          scenario_(&scenario),
          card_(&card),
          unit_(scenario.find(card.unit)),
          locator_(scenario.terrain) {}

    void paint(QRectF room) {
        paintHeading(room);
        paintFootnote(room);
        const double table = cardRow * static_cast<double>(card_->legs.size() + 3);
        paintMap(room.adjusted(0, 0, 0, -table - 10).toRect());
        paintTable(QRectF(room.left(), room.bottom() - table, room.width(), cardRow));
    }

private:
    static QFont font(int size, QFont::Weight weight = QFont::Normal) {
        QFont made = mapFont(size, weight);
        made.setHintingPreference(QFont::PreferNoHinting);
        // The raised colon that the font puts between figures would be lost from text copied off the page.
        made.setStyleStrategy(QFont::PreferNoShaping);
        return made;
    }

    void write(const QRectF& box, const QString& text, const QFont& face, const QColor& ink,
               Qt::Alignment alignment = Qt::AlignLeft) {
        drawWords(*painter_, box, text, face, ink, alignment);
    }

    /// Takes its room off the top.
    void paintHeading(QRectF& room) {
        const auto take = [&](double height) {
            room.setTop(room.top() + height);
            return QRectF(room.left(), room.top() - height, room.width(), height);
        };
        write(take(30), QString::fromStdString(card_->title()), font(22, QFont::Bold), colours::ink);
        constexpr std::array ways{"on foot", "on wheels", "on tracks"};
        const std::string facts = (scenario_->name.empty() ? "" : scenario_->name + "  ·  ") +
                                  scenario_->start.date() + ", " + scenario_->start.timeOfDay() + "  ·  " +
                                  formatDistance(length(card_->route)) + ' ' +
                                  ways.at(static_cast<std::size_t>(unit_->platform)) + "  ·  " +
                                  formatSpan(toCardPrecision(card_->legs.back().arrival, *card_)) +
                                  " (likely " + card_->band().text() + ")";
        write(take(20), QString::fromStdString(facts), font(12), colours::mutedInk);
        if (const std::optional<Degrees>& site = scenario_->terrain.site.value;
            site && scenario_->weather.followsSky(site)) {
            const QStringList lines = QString::fromStdString(skyInWords(*site, scenario_->start)).split('\n');
            write(take(14), lines.front() + "  " + lines.back(), font(10), colours::mutedInk);
            write(take(16), lines.at(1), font(10), colours::mutedInk);
        }
        if (card_->hottest > 0) {
            const std::string halts = card_->halts == 1 ? "1 halt" : std::to_string(card_->halts) + " halts";
            write(take(16),
                  QString::fromStdString(
                      fmt::format("Load {:g} kg. {}. Sweat: {:.1f} litres each (not a ration). Body "
                                  "temperature up to {}.{}",
                                  unit_->stamina.load, halts, card_->litres,
                                  formatTemperature(fahrenheitOf(card_->hottest), scenario_->heat.scale),
                                  card_->withinStandard ? "" : " The air is beyond what the model covers.")),
                  font(10, QFont::DemiBold), colours::ink);
            write(take(14),
                  QString::fromStdString(heatOnTheWay(*scenario_, *unit_, card_->legs.back().arrival)),
                  font(9), colours::ink);
        }
        take(4);
        for (const auto& [title, words] : {std::pair{"Mission", scenario_->briefing.mission},
                                           {"Execution", scenario_->briefing.execution}}) {
            const QFontMetricsF metrics(font(11));
            const double width = room.width() - 70;
            QString text = QString::fromStdString(words).trimmed().left(2000);
            const auto heightOf = [&](const QString& shown) {
                return metrics.boundingRect(QRectF(0, 0, width, 0), Qt::TextWordWrap, shown).height();
            };
            const QString more = " … (continued in the briefing)";
            if (const double most = 7.5 * metrics.lineSpacing(); heightOf(text) > most) {
                while (heightOf(text + more) > most) {
                    text.truncate(std::max(text.lastIndexOf(' '), text.size() - 30));
                }
                text += more;
            }
            if (!text.isEmpty()) {
                const QRectF box = take(heightOf(text) + 5);
                write(QRectF(box.topLeft(), QSizeF(70, metrics.height())), title, font(11, QFont::DemiBold),
                      colours::ink);
                painter_->setFont(font(11));
                painter_->drawText(box.adjusted(70, 0, 0, 10), Qt::TextWordWrap, text);
            }
        }
        take(4);
    }

    void paintFootnote(QRectF& room) {
        room.setBottom(room.bottom() - 42);
        const std::string mgrs = locator_.mgrsOf(unit_->position);
        painter_->setFont(font(9));
        painter_->setPen(colours::mutedInk);
        painter_->drawText(
            QRectF(room.left(), room.bottom() + 5, room.width(), 42), Qt::TextWordWrap,
            QString::fromStdString(
                (mgrs.empty() ? "Places are in the map's own metres. "
                              : "Places are MGRS, on WGS 84. The grid drawn is that of zone " +
                                    mgrs.substr(0, mgrs.find(' ')) + ". ") +
                "Bearings are straight from point to point, from grid north where each leg starts; distances "
                "and times follow the "
                "drawn route. Times allow for ground, slope, darkness, load, heat, waits and halts. " +
                std::string(card_->hottest > 0 ? notMedicalAdvice : "")));
    }

    void paintMap(const QRect& box) {
        constexpr double sharpness = 2.5;
        const Grid& grid = scenario_->terrain.grid;
        const Viewport view =
            Viewport::fitting(boundsOf(card_->route).grown(4 * grid.cellSize), box.size(), 62);
        LayerSet layers;
        layers["backdrop"].opacity = 0.85;
        layers["grid"].visible = false;
        const Frame none{.scenario = std::make_shared<Scenario>(asBriefed(*scenario_, *unit_))};
        const Scenario& briefed = *none.scenario;
        painter_->save();
        painter_->translate(box.topLeft());
        const QRectF screen(QPointF(), box.size());
        painter_->setClipRect(screen);
        painter_->drawImage(
            screen, GroundPainter().paint(
                        {briefed.terrain, {}, layers, briefed.backdrop, hiddenWaysOf(briefed)},
                        {view.centre(), view.scale() * sharpness, box.size() * sharpness}, sharpness));
        LabelLayout letters;
        paintGrid(*painter_, view, view.visible(), locator_, unit_->position, letters);
        strokeCased(*painter_, view.trace(card_->route), routePen(scenario_->affiliationOf(unit_->side)),
                    Qt::white);
        std::vector<QRectF> lettered;
        lettered.reserve(card_->legs.size());
        for (const RouteCard::Leg& leg : card_->legs) {
            lettered.push_back(QRectF(view.toScreen(leg.to), QSizeF()).adjusted(-28, -12, 28, 12));
        }
        paintOverlay(*painter_, view, {&briefed, &none, layers}, lettered);
        paintCheckpoints(view, briefed, letters);
        paintScaleBar(*painter_, screen.adjusted(26, 0, 0, -8), view.scale());
        paintNorthArrow(*painter_, screen.adjusted(14, 0, 0, 0),
                        MgrsGrid(locator_, unit_->position).bearingOfTop());
        painter_->setPen(QPen(colours::ink, 1.5));
        painter_->setBrush(Qt::NoBrush);
        painter_->drawRect(screen);
        painter_->restore();
    }

    void paintCheckpoints(const Viewport& view, const Scenario& briefed, LabelLayout& letters) {
        // A letter inside a danger area would read as a checkpoint there.
        for (const Hazard& hazard : briefed.hazards) {
            letters.avoid(view.toScreen(hazard.shape().bounds()));
        }
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(colours::ink);
        for (const Point place : placesOf(unit_->waypoints)) {
            painter_->drawEllipse(view.toScreen(place), 2, 2);
        }
        for (std::size_t i = 1; i < card_->route.size(); ++i) {
            const QLineF line(view.toScreen(card_->route[i - 1]), view.toScreen(card_->route[i]));
            for (int along = 0; along < line.length(); along += 6) {
                letters.avoid(QRectF(line.pointAt(along / line.length()) - QPointF(2, 2), QSizeF(4, 4)));
            }
        }
        for (std::size_t i = 0; i <= card_->legs.size(); ++i) {
            const bool stop = i == 0 || card_->legs[i - 1].stop > 0;
            const double radius = stop ? 5.5 : 3.2;
            const QPointF pixel = view.toScreen(i == 0 ? unit_->position : card_->legs[i - 1].to);
            const QRectF dot(pixel - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
            painter_->setPen(QPen(colours::ink, 1.2));
            painter_->setBrush(stop ? colours::replan : QColor(Qt::white));
            painter_->drawEllipse(dot);
            letters.add(dot, letterOf(i), colours::ink);
        }
        letters.draw(*painter_, QRectF(QPointF(), view.size()));
    }

    void paintRow(QRectF& row, const CardCells& cells, QFont::Weight weight) {
        double left = row.left();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const double width = cardColumns[i].share * row.width();
            const bool remarks = i + 1 == cells.size();
            const QRectF box(left + (remarks ? 12 : 3), row.top(), width - (remarks ? 12 : 6), row.height());
            const QColor ink = cells[i].contains("LATE") ? colours::hazard : colours::ink;
            if (remarks && QFontMetricsF(font(10, weight)).horizontalAdvance(cells[i]) > box.width()) {
                painter_->setFont(font(8));
                painter_->setPen(ink);
                painter_->drawText(box, Qt::AlignVCenter | Qt::TextWordWrap, cells[i]);
            } else {
                write(box, cells[i], font(10, weight), ink, cardColumns[i].alignment);
            }
            left += width;
        }
        painter_->setPen(QPen(weight == QFont::Normal ? QColor(200, 204, 212) : colours::ink, 0.6));
        painter_->drawLine(row.bottomLeft(), row.bottomRight());
        row.translate(0, row.height());
    }

    void paintTable(QRectF row) {
        const std::vector<CardCells> rows = rowsOfCard(*scenario_, *card_);
        for (const CardCells& cells : rows) {
            paintRow(row, cells,
                     &cells == &rows.front() || &cells == &rows.back() ? QFont::DemiBold : QFont::Normal);
        }
    }

    QPainter* painter_;
    const Scenario* scenario_;
    const RouteCard* card_;
    const Unit* unit_;
    Locator locator_;
};

} // namespace

void paintRouteCard(QPainter& painter, const QRectF& page, const Scenario& scenario, const RouteCard& card) {
    CardPage(painter, scenario, card).paint(page);
}

void saveRouteCard(const Scenario& scenario, const RouteCard& card, const Path& path, Paper paper) {
    PdfPages pdf("Route card", paper);
    paintRouteCard(pdf.nextPage(), pdf.room(), scenario, card);
    pdf.save(path);
}

} // namespace defilade::ui
