#include "ui/paint/ways.h"

#include "core/gis/place_names.h"
#include "ui/layers/layer_kind.h"
#include "ui/layers/overlay_pass.h"

namespace defilade::ui {
namespace {

/// There may be thousands, and the heat maps over them change far more often than they do.
struct WaysMemory {
    std::tuple<LaidWays, std::vector<std::size_t>, Viewport, PixelRatio> inputs;
    QImage picture;
};

void paintAllWays(LandPass& pass) {
    const Terrain& terrain = pass.content.terrain;
    if (terrain.ways().empty()) {
        return;
    }
    auto& kept = recall<WaysMemory>(pass.memory);
    if (const auto inputs = std::tie(terrain.laid, pass.content.hiddenWays, pass.view, pass.ratio);
        kept.inputs != inputs) {
        kept.picture = QImage(pass.image.size(), QImage::Format_ARGB32_Premultiplied);
        kept.picture.fill(Qt::transparent);
        QPainter painter(&kept.picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setClipRect(pass.view.toScreen(terrain.grid.bounds()) & QRectF(kept.picture.rect()));
        paintWays(painter, pass.view, terrain.ways(), pass.content.hiddenWays, pass.ratio);
        kept.inputs = inputs;
    }
    QPainter painter(&pass.image);
    painter.setOpacity(pass.strength);
    painter.drawImage(0, 0, kept.picture);
}

struct NamedWay {
    const Way* way;
    QString name;
    Box bounds;
    double metres;
};

/// The longest first. They are found once for each scenario, and not at every frame.
const std::vector<NamedWay>& namedWaysOf(const ScenarioPtr& scenario) {
    thread_local std::weak_ptr<const Scenario> keptFor;
    thread_local std::vector<NamedWay> kept;
    if (keptFor.lock() != scenario) {
        keptFor = scenario;
        kept.clear();
        const Names names = namesOfWays(*scenario);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (const Way& way = scenario->ways[i]; !names[i].empty() && !way.handling.hidden) {
                kept.push_back(
                    {&way, QString::fromStdString(names[i]), boundsOf(way.points), length(way.points)});
            }
        }
        std::ranges::stable_sort(kept, std::greater(), &NamedWay::metres);
    }
    return kept;
}

/// Beside each stretch that is straight enough.
void letterWays(OverlayPass& pass) {
    constexpr int mostTries = 600;
    if (pass.map() == nullptr || !pass.content.frame->scenario) {
        return;
    }
    const Viewport& view = *pass.map();
    int tries = 0;
    for (const NamedWay& named : namedWaysOf(pass.content.frame->scenario)) {
        const double wide = (12 + 5.5 * static_cast<double>(named.name.size())) / view.scale();
        const int stretches =
            named.bounds.overlaps(view.visible()) ? static_cast<int>(std::min(60.0, named.metres / wide)) : 0;
        for (int i = 0; i < stretches && tries < mostTries; ++i, ++tries) {
            const double middle = named.metres * (i + 0.5) / stretches;
            const QLineF chord(view.toScreen(placeAlong(named.way->points, middle - wide / 2)),
                               view.toScreen(placeAlong(named.way->points, middle + wide / 2)));
            if (chord.length() > 0.82 * wide * view.scale()) {
                const QPointF along = (chord.p2() - chord.p1()) / chord.length() * (chord.dx() < 0 ? -1 : 1);
                pass.labels.add(
                    {chord.center() + QPointF(along.y(), -along.x()) * 10, named.name,
                     isWatercourse(named.way->kind) ? Lettering::Style::Water : Lettering::Style::Road,
                     along});
            }
        }
    }
}

/// One for each kind on the map that does not explain itself.
LegendKeys wayKeys(const LegendContext& context) {
    const WayNetwork& network = context.content.scenario->terrain.ways();
    LegendKeys keys;
    const auto add = [&](const QString& text, WayKind kind, WayLevel level) {
        keys.push_back({text, [=](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                            paintWaySwatch(painter, box, kind, level);
                        }});
    };
    for (const WayKind kind : {WayKind::Track, WayKind::Footpath, WayKind::Cliff}) {
        if (network.has(kind)) {
            add(capitalised(nameOf(kind)), kind, WayLevel::Ground);
        }
    }
    if (network.hasTunnels()) {
        add("Tunnel", WayKind::Road, WayLevel::Tunnel);
    }
    return keys;
}

} // namespace

LayerKind waysLayer() {
    return {.name = "ways",
            .title = "Roads and rivers",
            .topic = Topic::Land,
            .help =
                "Roads, tracks, paths, rivers, streams and cliffs, with their names. A white dot is a ford.",
            .ofTheMap = true,
            .offered = [](const Scenario& scenario) { return !scenario.ways.empty(); },
            .paintLand = paintAllWays,
            .paintMarks = letterWays,
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides /*sides*/) { paintWaySwatch(painter, box, WayKind::Road); },
            .keys = wayKeys};
}

} // namespace defilade::ui
