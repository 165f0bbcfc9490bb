#pragma once

#include "core/base/registry.h"
#include "ui/layers/land_pass.h"
#include "ui/layers/overlay_pass.h"

namespace defilade::ui {

/// How the side in focus and its opponents are drawn.
struct SwatchSides {
    Affiliation own = Affiliation::Friend;
    Affiliation opposing = Affiliation::Hostile;
};

using Swatch = std::function<void(QPainter& painter, const QRectF& box, SwatchSides sides)>;

/// A line of the legend.
struct LegendKey {
    QString text;
    Swatch swatch; ///< If it is not the layer's own.
};

using LegendKeys = std::vector<LegendKey>;

struct LegendContext {
    const OverlayContent& content;
    const Fields& fields;
    double contours = 0; ///< Metres between them; zero if that is not to be said.

    /// One key, if the test holds for any unit that plans routes.
    LegendKeys keyIfAny(const QString& text, const std::function<bool(const UnitFrame&)>& test) const;
};

/// How a field's values are coloured and explained.
struct ColourScale {
    const Ramp* ramp = nullptr;
    QString unit;
    QString overflow = "more"; ///< What the colour beyond its end means.
    bool printed = false;      ///< Its values are printed in cells that have room, and under the mouse.
    QString title;             ///< If it is not the layer's.
    double shownPerValue = 1;
    Names ends; ///< If there are two, the scale is only their colours.
};

/// The question that a layer answers. The panel lists them in this order.
enum class Topic : std::uint8_t { Land, Placed, Movement, Danger, Reasons, Fight };

/// One layer of the map. The panel, the menu, the legend, --layer and the exports offer all that are
/// registered. A heat map needs only a field and a scale.
struct LayerKind {
    std::string name; ///< On the command line, in settings and in notes.
    QString title;
    Topic topic = Topic::Land;
    QString help;
    LayerSet::Setting usual{true, 1};
    std::optional<LayerSet::Setting> inBattle; ///< If it starts otherwise where units are armed.

    std::string family;      ///< Those of one family colour the same cells, so one shows at a time.
    std::string alias;       ///< A name that --layer takes for it and its fellows.
    bool ofTheMap = false;   ///< It stays on when --layer names others.
    bool needsMouse = false; ///< So the command line does not offer it.
    bool heatMap = false;    ///< It can be exported as a raster.
    Perspective perspective =
        Perspective::Both; ///< Otherwise it is always in that view, and never in the other.

    /// Whether it is listed for a scenario; always, if null.
    bool (*offered)(const Scenario& scenario) = nullptr;

    /// Whether it needs more of that unit's state than a frame has; never, if null.
    bool (*needsAgent)(const Unit& focus) = nullptr;

    /// Runs on another thread. Null for nothing to show. Throws Cancelled.
    FieldPtr (*field)(FieldContext& context) = nullptr;
    std::optional<ColourScale> scale;

    /// In place of that, if it changes with what is shown. It is asked only while the layer has a field.
    ColourScale (*scaleFor)(const Fields& fields) = nullptr;

    /// What lies flat on the land; by default, its field in the colours of its scale.
    void (*paintLand)(LandPass& pass) = nullptr;

    /// What is drawn over the land, in three rounds: all layers' lines, then their marks, then each unit.
    void (*paintLines)(OverlayPass& pass) = nullptr;
    void (*paintMarks)(OverlayPass& pass) = nullptr;
    void (*paintOnUnit)(OverlayPass& pass, const Unit& unit, const QRectF& symbol) = nullptr;

    Swatch swatch; ///< By default, its scale's colours.

    /// By default, its title while it has a field. One with a scale has that instead.
    LegendKeys (*keys)(const LegendContext& context) = nullptr;

    bool offeredFor(const Scenario& scenario) const { return offered == nullptr || offered(scenario); }
    void paintSwatch(QPainter& painter, const QRectF& box, SwatchSides sides = {}) const;
};

/// From the bottom of the picture to the top.
Registry<LayerKind>& layerKinds();

void fillWithRamp(QPainter& painter, const QRectF& box, const Ramp& ramp);

/// A level line across a swatch.
QPainterPath lineAcross(const QRectF& box);

// For LayerKind::offered and needsAgent.
bool hasFighters(const Scenario& scenario);
bool looksLikeABattle(const Scenario& scenario); ///< It then begins with the layers of one.
bool hasTravellers(const Scenario& scenario);
bool hasOpponents(const Scenario& scenario);
bool always(const Unit& focus);

} // namespace defilade::ui
