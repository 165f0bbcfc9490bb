#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace defilade::ui {

/// Whose picture of the opponents a view gives.
enum class Perspective : std::uint8_t { Both, Belief, Truth };

/// Which layers are shown, and how strongly. Each goes by its name in layerKinds(), which must exist.
class LayerSet {
public:
    struct Setting {
        bool visible = false;
        double opacity = 1;

        bool operator==(const Setting&) const = default;
    };

    LayerSet();

    /// What is shown at first, where units are armed or where none is. Searches and tracks would bury a
    /// fight.
    static LayerSet usual(bool battle);

    /// With those that are as usual for the one kind of scenario made as usual for the other.
    LayerSet carriedOver(bool fromBattle, bool toBattle) const;

    /// Without all else that colours the land, which an answer then has to itself.
    LayerSet forAnAnswer() const;

    bool operator==(const LayerSet&) const = default;

    Setting& operator[](const std::string& layer) { return settings_.at(layer); }
    const Setting& operator[](const std::string& layer) const { return settings_.at(layer); }

    /// Shows or hides a layer, and hides those that cannot be shown with it.
    void toggle(const std::string& layer, bool visible);

    /// Zero if it is hidden.
    double strengthOf(const std::string& layer) const {
        return (*this)[layer].visible ? (*this)[layer].opacity : 0;
    }

    /// A view of belief or of truth alone always has its own danger, and never the other's or the search.
    LayerSet seenFrom(Perspective perspective) const;

private:
    std::map<std::string, Setting> settings_;
};

} // namespace defilade::ui
