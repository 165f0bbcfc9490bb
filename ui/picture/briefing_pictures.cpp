#include "ui/picture/briefing_pictures.h"

#include "core/analysis/episodes.h"
#include "core/files/html.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/colours.h"
#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

#include <QPainter>

namespace defilade::ui {
namespace {

using Margin = PicturePainter::Margin;

constexpr double metresPerPrintedPixel = 0.0254 / 96;
constexpr int tallestMap = 800;

/// The map itself, and those layers.
LayerSet mapWith(const Names& names) {
    LayerSet layers;
    for (const LayerKind& kind : layerKinds()) {
        layers[kind.name].visible =
            (kind.ofTheMap && kind.usual.visible) || std::ranges::count(names, kind.name) > 0;
    }
    return layers;
}

/// The largest of the usual scales at which it fits on a page.
long scaleToFit(const Box& area) {
    const double least =
        std::max(area.width() / html::columnWidth, area.height() / tallestMap) / metresPerPrintedPixel;
    for (long decade = 1;; decade *= 10) {
        for (const long figures : {100, 125, 150, 200, 250, 300, 400, 500, 750}) {
            if (static_cast<double>(figures * decade) >= least) {
                return figures * decade;
            }
        }
    }
}

/// What a picture of that size shows, if `area` is to keep those pixels clear of its edges, where the legend
/// and the scale bar are.
Box windowOn(const Box& area, QSize size, QMargins clear) {
    const Viewport inner = Viewport::fitting(area, size.shrunkBy(clear));
    const Point shift{(clear.right() - clear.left()) / 2.0, (clear.top() - clear.bottom()) / 2.0};
    return Viewport(inner.centre() + shift * (1 / inner.scale()), inner.scale(), size).visible();
}

} // namespace

BriefingPictures::BriefingPictures(const Recording& run)
    : run_(&run), theatre_(theatreOf(run)), scale_(scaleToFit(theatre_)) {}

html::Picture BriefingPictures::paint(const Frame& frame, const UnitId& focus, const LayerSet& layers,
                                      QSize size, PicturePainter::Extras extras) {
    painter_.extras = std::move(extras);
    return forAPage(painter_.paint(frame, nullptr, focusIn(*frame.scenario, focus), layers, size));
}

html::Picture BriefingPictures::wholeRun() {
    const double metres = static_cast<double>(scale_) * metresPerPrintedPixel;
    const QSize size(html::columnWidth,
                     std::clamp(static_cast<int>(theatre_.height() / metres) + 80, 360, tallestMap));
    LayerSet layers = mapWith({"track", "plans"});
    layers["night"].visible = false;
    return paint(frameAt(*run_, run_->end()), {}, layers, size,
                 {.window = Viewport(theatre_.centre(), 1 / metres, size).visible(),
                  .margin = Margin::Over,
                  .sharpness = 2.5,
                  .everyTrack = true});
}

html::Picture BriefingPictures::closeUp(const Event& event) {
    const QSize size(html::columnWidth * 2 / 3, 236);
    const Box window = windowOn(areaOf(event, *run_), size, {55, 16, 55, 48});
    std::vector<UnitId> named;
    for (const UnitId& id : {event.unit, event.other, UnitId{event.cause.subject}}) {
        if (run_->scenarioAt(event.tick).find(id) != nullptr) {
            named.push_back(id);
        }
    }
    return paint(frameAt(*run_, event.tick), event.unit, mapWith({"track", "route", "shots"}), size,
                 {.window = window, .margin = Margin::Over, .sharpness = 2, .named = std::move(named)});
}

html::Picture BriefingPictures::of(const AnswerPtr& answer) {
    Polyline places{theatre_.low, theatre_.high};
    for (const Answer::Line& line : answer->lines) {
        places.insert(places.end(), line.points.begin(), line.points.end());
    }
    std::ranges::transform(answer->posts, std::back_inserter(places), &Unit::position);
    Box window = boundsOf(places);
    if (!answer->views.empty() && answer->views.front().upTo) {
        const Answer::View& view = answer->views.front();
        const Grid& grid = run_->scenarioAt({}).terrain.grid;
        grid.cells().forEach([&](Cell cell) {
            if (view.field.values.at(cell) <= view.upTo) {
                window = boundsOf(Polyline{window.low, window.high, grid.centreOf(cell)});
            }
        });
    }
    // Questions are asked of the scenario with all its edits.
    const Frame placed{.scenario = run_->orders.back().scenario};
    const QSize size(html::columnWidth, 700);
    constexpr int ofLegend = 120;
    return paint(run_->orders.size() > 1 ? placed : frameAt(*run_, {}), {}, mapWith({"answer"}).forAnAnswer(),
                 size,
                 {.window = windowOn(window, size, {40, answer->views.empty() ? 40 : ofLegend, 40, 50}),
                  .answer = answer,
                  .margin = Margin::Over,
                  .sharpness = 2});
}

MapTile BriefingPictures::bareLand(const Box& area, Tick tick) {
    constexpr double pixels = 900;
    // Wide enough to fill a page's view.
    const double aspect = std::clamp(area.width() / area.height(), 1.45, 3.0);
    const QSize size(static_cast<int>(pixels), static_cast<int>(pixels / aspect));
    const Box shown = Viewport::fitting(area, size).visible();
    const Frame moment = frameAt(*run_, tick);
    const auto land = std::make_shared<Scenario>(*moment.scenario);
    land->units.clear();
    land->commands.clear();
    return {shown, paint({.tick = tick, .seconds = moment.seconds, .scenario = land}, {}, mapWith({}), size,
                         {.window = shown, .margin = Margin::None, .sharpness = 2})
                       .jpeg};
}

Playback BriefingPictures::playback() {
    constexpr std::size_t mostCloseUps = 8;
    constexpr int symbolSize = 56;
    Playback playback{bareLand(theatre_, {})};
    for (const Episode& episode : episodesIn(*run_)) {
        if (playback.closeUps.size() < mostCloseUps) {
            playback.closeUps.push_back(bareLand(episode.area, episode.from));
        }
    }
    std::map<std::tuple<Affiliation, Symbol, Echelon>, std::string> drawn;
    for (const Participant& one : participantsOf(*run_)) {
        const Unit& unit = *one.unit;
        const Affiliation side = one.scenario->affiliationOf(unit.side);
        const Echelon echelon = echelonOf(unit, 1);
        std::string& symbol = drawn[{side, unit.symbol, echelon}];
        if (symbol.empty()) {
            QImage image(2 * symbolSize, 2 * symbolSize, QImage::Format_ARGB32_Premultiplied);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(2, 2);
            drawUnitSymbol(painter, QPointF(symbolSize, symbolSize) / 2, side, unit.symbol, echelon);
            painter.end();
            symbol = inBase64(image, "PNG");
        }
        playback.symbols[unit.id] = symbol;
        playback.colours[unit.id] = lineOf(side).darker(130).name().toStdString();
    }
    return playback;
}

} // namespace defilade::ui
