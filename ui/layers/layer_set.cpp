#include "ui/layers/layer_set.h"

#include "ui/layers/layer_kind.h"

namespace defilade::ui {

LayerSet::LayerSet() {
    for (const LayerKind& kind : layerKinds()) {
        settings_[kind.name] = kind.usual;
    }
}

LayerSet LayerSet::usual(bool battle) {
    LayerSet layers;
    for (const LayerKind& kind : layerKinds()) {
        layers[kind.name] = battle ? kind.inBattle.value_or(kind.usual) : kind.usual;
    }
    return layers;
}

LayerSet LayerSet::carriedOver(bool fromBattle, bool toBattle) const {
    const LayerSet before = usual(fromBattle);
    LayerSet layers = usual(toBattle);
    for (const auto& [name, setting] : settings_) {
        if (setting != before[name]) {
            layers[name] = setting;
        }
    }
    return layers;
}

LayerSet LayerSet::forAnAnswer() const {
    LayerSet layers = *this;
    for (const LayerKind& kind : layerKinds()) {
        if ((kind.field != nullptr && !kind.needsMouse && kind.paintLines == nullptr) ||
            kind.name == "night") {
            layers[kind.name].visible = false;
        }
    }
    return layers;
}

void LayerSet::toggle(const std::string& layer, bool visible) {
    const std::string& family = layerKinds().at(layer).family;
    for (const LayerKind& other : layerKinds()) {
        if (visible && !family.empty() && other.family == family) {
            (*this)[other.name].visible = false;
        }
    }
    (*this)[layer].visible = visible;
}

LayerSet LayerSet::seenFrom(Perspective perspective) const {
    LayerSet layers = *this;
    if (perspective == Perspective::Both) {
        return layers;
    }
    for (const LayerKind& kind : layerKinds()) {
        if (kind.perspective != Perspective::Both || kind.needsAgent != nullptr) {
            layers[kind.name].visible = kind.perspective == perspective;
        }
    }
    return layers;
}

} // namespace defilade::ui
