#include "app/cli/render_options.h"

#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/record/replayer.h"
#include "ui/layers/fields.h"
#include "ui/layers/layer_kind.h"

#include <fmt/format.h>

namespace defilade::cli {

std::vector<std::string> layerNames() {
    std::vector<std::string> names;
    for (const ui::LayerKind& kind : ui::layerKinds()) {
        if (!kind.alias.empty() && std::ranges::count(names, kind.alias) == 0) {
            names.insert(names.begin(), kind.alias);
        }
        if (!kind.needsMouse) {
            names.push_back(kind.name);
        }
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
    for (const ui::LayerKind& kind : ui::layerKinds()) {
        if (!names.empty() && !kind.ofTheMap) {
            layers[kind.name].visible =
                std::ranges::count(names, kind.name) + std::ranges::count(names, kind.alias) > 0;
        }
    }
    return layers;
}

RenderOptions::RenderOptions(const Arguments& arguments, const Frame& frame, ui::Perspective perspective)
    : layers(layersNamed(arguments.all("--layer"), ui::LayerSet::usual(ui::looksLikeABattle(*frame.scenario)))
                 .seenFrom(perspective)),
      focus(arguments.has("--unit") ? unitNamed(*frame.scenario, arguments.text("--unit")).id
                                    : ui::focusIn(*frame.scenario, {})) {}

Names RenderOptions::rebuildWorld(const Recording& recording, const Frame& frame) {
    if (!ui::FieldRequest(frame, focus, layers).needsWorld()) {
        return {};
    }
    world = Replayer().worldAt(recording.script(), upTo(recording.marks, frame.tick).back());
    return world ? Names()
                 : Names{"Today's models do not reproduce this replay, so its cost and danger layers are "
                         "drawn from the beliefs that it records."};
}

} // namespace defilade::cli
