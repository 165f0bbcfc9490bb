#include "app/cli/layer_names.h"

#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/sim/replayer.h"
#include "ui/paint/fields.h"

#include <fmt/format.h>

namespace defilade::cli {

using ui::Layer;

std::vector<std::string> layerNames() {
    std::vector<std::string> names{"routes"};
    for (const ui::LayerInfo& info : ui::allLayers) {
        names.insert(names.end(), info.layer == Layer::CursorView ? 0 : 1, info.name);
    }
    return names;
}

ui::LayerSet layersNamed(const std::vector<std::string>& names, ui::LayerSet layers) {
    for (const std::string& name : names) {
        if (std::ranges::count(layerNames(), name) == 0) {
            throw BadUsage(fmt::format("--layer: There is no layer called {}. {}", inQuotes(name),
                                       suggestion(name, layerNames())));
        }
    }
    for (const ui::LayerInfo& info : ui::allLayers) {
        const bool ofRoutes =
            info.layer == Layer::Route || info.layer == Layer::EarlierRoutes || info.layer == Layer::Track;
        const bool ofTheMap = info.layer <= Layer::Contours || info.layer == Layer::Graphics ||
                              info.layer == Layer::Hazards || info.layer == Layer::Condition;
        if (!names.empty() && !ofTheMap) {
            layers[info.layer].visible = std::ranges::count(names, info.name) > 0 ||
                                         (ofRoutes && std::ranges::count(names, "routes") > 0);
        }
    }
    return layers;
}

Sitting::Sitting(const Arguments& arguments, const Frame& frame, ui::Perspective perspective)
    : layers(layersNamed(arguments.all("--layer"), ui::LayerSet::usual(frame.scenario->hasFighters()))
                 .seenFrom(perspective)),
      focus(arguments.has("--unit") ? unitNamed(*frame.scenario, arguments.text("--unit")).id
                                    : ui::focusIn(*frame.scenario, {})) {}

Names Sitting::rebuildWorld(const Recording& recording, const Frame& frame) {
    if (!ui::FieldRequest(frame, focus, layers).needsWorld()) {
        return {};
    }
    world = Replayer().worldAt(recording.script(), upTo(recording.marks, frame.tick).back());
    return world ? Names()
                 : Names{"Today's models do not reproduce this replay, so its search and danger layers are "
                         "left out."};
}

} // namespace defilade::cli
