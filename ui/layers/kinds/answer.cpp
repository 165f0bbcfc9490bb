#include "ui/layers/layer_kind.h"
#include "ui/paint/colours.h"
#include "ui/paint/routes.h"
#include "ui/paint/symbols.h"

#include <QPainter>

namespace defilade::ui {
namespace {

constexpr QColor answerColour{74, 20, 140};

const Ramp& rampOfAnswer(Answer::Colours colours) {
    return *std::array{&Ramp::cost(), &Ramp::danger(), &Ramp::difference()}.at(
        static_cast<std::size_t>(colours));
}

QPen penOfAnswer(Answer::Line::Style style, double weight = 0.5) {
    switch (style) {
    case Answer::Line::Style::Main:
        return linePen(answerColour, 1.5 + 3.5 * weight);
    case Answer::Line::Style::Other:
        return linePen(colours::ink, 1.8, {3, 2});
    default:
        return linePen(colours::hazard, 5);
    }
}

/// Between the middles of cells, so that lines are smooth. Beside a cell with none, it is the cell's own.
float valueBetweenCells(const Raster<float>& values, const Grid& grid, Point place) {
    const Cell cell = grid.cellAt(place + Point{-grid.cellSize / 2, grid.cellSize / 2});
    if (!grid.contains(place)) {
        return noValue;
    }
    if (!grid.contains(cell)) {
        return values.at(grid.cellAt(place));
    }
    const auto [northWest, northEast, southWest, southEast] = values.square(cell);
    const auto east = static_cast<float>((place.x - grid.centreOf(cell).x) / grid.cellSize);
    const auto south = static_cast<float>((grid.centreOf(cell).y - place.y) / grid.cellSize);
    const float north = northWest + (northEast - northWest) * east;
    const float value = north + (southWest + (southEast - southWest) * east - north) * south;
    return std::isnan(value) ? values.at(grid.cellAt(place)) : value;
}

void tintWithLines(const LandPass& pass, const Answer::View& view) {
    const Field& field = view.field;
    const Ramp& ramp = rampOfAnswer(view.colours);
    const auto upTo = static_cast<float>(view.upTo.value_or(std::numeric_limits<float>::max()));
    const auto bandOf = [&](float value) {
        return std::floor(std::min<double>(value, field.high) / view.lineEvery);
    };
    const auto width = static_cast<std::size_t>(pass.image.width());
    std::vector<float> above(width + 1, noValue);
    for (int y = 0; y < pass.image.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(pass.image.scanLine(y));
        for (std::size_t x = 0; x < width; ++x) {
            const float value = valueBetweenCells(field.values, pass.content.terrain.grid,
                                                  pass.view.toMap({static_cast<double>(x) + 0.5, y + 0.5}));
            const std::array before{above[x], std::exchange(above[x + 1], value)};
            const auto crosses = [&](const auto& classOf) {
                return std::ranges::any_of(before, [&](float other) {
                    return !std::isnan(other + value) && classOf(other) != classOf(value);
                });
            };
            if (value <= upTo) {
                pixels[x] = laidOver(pixels[x],
                                     value > field.high && field.overflows
                                         ? ramp.overflow()
                                         : ramp.at((value - field.low) / (field.high - field.low)),
                                     pass.strength);
            }
            QRgb line = 0;
            if (crosses([&](float one) { return one <= upTo; })) {
                line = colours::hazard.rgb();
            } else if (crosses(bandOf)) {
                line = answerColour.rgb();
            }
            // Two pixels wide, so that it is not taken for a contour; but faint where they cannot be yet.
            if (line == answerColour.rgb() && value > upTo) {
                pixels[x] = laidOver(pixels[x], line, 0.55);
            } else if (line != 0 && x > 0 && y > 0) {
                pixels[x] = pixels[x - 1] = reinterpret_cast<QRgb*>(pass.image.scanLine(y - 1))[x] = line;
            }
        }
    }
}

/// Those that have a value, with the strongest last, so that they are drawn on top.
std::vector<Cell> cellsByStrength(const Field& field, const Grid& grid) {
    std::vector<Cell> cells;
    field.values.forEachDifference({grid, noValue}, [&](Cell cell) { cells.push_back(cell); });
    std::ranges::stable_sort(cells, {}, [&](Cell cell) { return std::abs(field.values.at(cell)); });
    return cells;
}

QColor colourAt(const Answer::View& view, Cell cell) {
    const double share = (view.field.values.at(cell) - view.field.low) / (view.field.high - view.field.low);
    return share > 1 ? rampOfAnswer(view.colours).overflow() : rampOfAnswer(view.colours).at(share);
}

/// Pixels, for the most trodden: wider than a road is drawn from afar, or a unit's track.
constexpr double widestTrail = 10;

void paintTrails(const LandPass& pass, const Answer::View& view) {
    const Grid& grid = pass.content.terrain.grid;

    QImage trails(pass.image.size(), QImage::Format_ARGB32_Premultiplied);
    trails.fill(Qt::transparent);
    QPainter painter(&trails);
    for (const Cell cell : cellsByStrength(view.field, grid)) {
        const double share = std::min(1.0, std::abs(view.field.values.at(cell)) / view.field.high);
        const double width = std::max(pass.cellPixels(), widestTrail * pass.ratio * (0.2 + 0.8 * share));
        const QPointF half(width / 2, width / 2);
        const QPointF middle = pass.view.toScreen(grid.centreOf(cell));
        painter.fillRect(QRectF(middle - half, middle + half), colourAt(view, cell));
    }
    painter.end();
    painter.begin(&pass.image);
    painter.setOpacity(std::sqrt(pass.strength));
    painter.drawImage(0, 0, trails);
}

void paintSpots(const LandPass& pass, const Answer::View& view) {
    const Grid& grid = pass.content.terrain.grid;
    QPainter painter(&pass.image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(faded(colours::ink, 110), 0.7 * pass.ratio));
    const double radius = std::max(3.5 * pass.ratio, pass.cellPixels() / 2);
    for (const Cell cell : cellsByStrength(view.field, grid)) {
        painter.setBrush(colourAt(view, cell));
        painter.drawEllipse(pass.view.toScreen(grid.boundsOf(CellRect::of(cell))).center(), radius, radius);
    }
}

void paintAnswerOnLand(LandPass& pass) {
    const Answer::View* view = pass.content.fields.answerView;
    if (pass.field == nullptr) {
        return;
    }
    if (view->lineEvery > 0) {
        tintWithLines(pass, *view);
    } else if (view->spread == Answer::View::Spread::Trails && pass.cellPixels() < widestTrail * pass.ratio) {
        paintTrails(pass, *view);
    } else if (view->spread == Answer::View::Spread::Spots) {
        paintSpots(pass, *view);
    } else {
        pass.tint(rampOfAnswer(view->colours));
    }
}

void labelAt(OverlayPass& pass, Point place, const std::string& text) {
    if (const std::optional<QPointF> pixel = pass.projection.pixelInView(place); pixel && !text.empty()) {
        pass.painter.setPen(QPen(colours::halo, 1));
        pass.painter.setBrush(colours::ink);
        pass.painter.drawEllipse(*pixel, 3, 3);
        pass.labels.add(QRectF(*pixel - QPointF(3, 3), QSizeF(6, 6)), QString::fromStdString(text),
                        colours::ink);
    }
}

void paintProposal(QPainter& painter, QPointF pixel) {
    painter.setPen(QPen(colours::ink, 1.6));
    painter.setBrush(colours::selection);
    painter.drawPolygon(QPolygonF({pixel + QPointF(0, -9), pixel + QPointF(8, 6), pixel + QPointF(-8, 6)}));
}

void paintAnswerMarks(OverlayPass& pass) {
    const Answer* answer = pass.content.answer;
    if (answer == nullptr) {
        return;
    }
    pass.painter.save();
    // With the marks, so that patrols' routes do not cover them.
    for (const Answer::Line::Style style :
         {Answer::Line::Style::Other, Answer::Line::Style::Main, Answer::Line::Style::Fault}) {
        for (const Answer::Line& line : answer->lines) {
            if (line.style == style) {
                strokeCased(pass.painter, pass.projection.trace(line.points), penOfAnswer(style, line.weight),
                            colours::halo);
            }
        }
    }
    for (std::size_t i = 0; i < answer->lines.size(); ++i) {
        const Answer::Line& line = answer->lines[i];
        labelAt(pass, placeAlong(line.points, length(line.points) * (0.5 + 0.1 * static_cast<double>(i % 3))),
                line.label);
    }
    if (!answer->views.empty()) {
        for (const auto& [place, text] : answer->views.at(pass.content.answerView).labels) {
            labelAt(pass, place, text);
        }
    }
    for (const Unit& post : answer->posts) {
        if (const std::optional<QPointF> pixel = pass.onScreen(post.position)) {
            paintProposal(pass.painter, *pixel);
            labelAt(pass, post.position, post.id.text);
        }
    }
    pass.painter.restore();
}

LegendKeys keysOfAnswer(const LegendContext& context) {
    LegendKeys keys;
    if (context.content.answer == nullptr) {
        return keys;
    }
    for (const auto& [style, text] : context.content.answer->lineKeys) {
        keys.push_back(
            {QString::fromStdString(text),
             [pen = penOfAnswer(style)](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                 painter.strokePath(lineAcross(box), pen);
             }});
    }
    if (const std::vector<Answer::View>& views = context.content.answer->views;
        !views.empty() && views.front().upTo) {
        keys.push_back(
            {"The farthest by now", [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                 painter.strokePath(lineAcross(box), linePen(colours::hazard, 2));
             }});
    }
    if (!context.content.answer->posts.empty()) {
        keys.push_back({"A proposed post", [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                            paintProposal(painter, box.center());
                        }});
    }
    return keys;
}

} // namespace

LayerKind answerLayer() {
    return {.name = "answer",
            .title = "Answer",
            .topic = Topic::Danger,
            .help = "The answer to the question in the Ask panel.",
            .usual = {true, 0.68},
            .needsMouse = true,
            .scaleFor =
                [](const Fields& fields) {
                    const Answer::View& view = *fields.answerView;
                    return ColourScale{.ramp = &rampOfAnswer(view.colours),
                                       .unit = QString::fromStdString(view.unit),
                                       .title = QString::fromStdString(view.title),
                                       .shownPerValue = view.shownPerValue,
                                       .ends = view.ends};
                },
            .paintLand = paintAnswerOnLand,

            .paintMarks = paintAnswerMarks,
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides /*sides*/) { fillWithRamp(painter, box, Ramp::difference()); },
            .keys = keysOfAnswer};
}

} // namespace defilade::ui
