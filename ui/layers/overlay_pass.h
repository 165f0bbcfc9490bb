#pragma once

#include "ui/layers/overlay_content.h"
#include "ui/paint/colours.h"
#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

#include <map>

namespace defilade::ui {

/// One drawing of what stands over the land, which the layers take turns at.
class OverlayPass {
public:
    OverlayPass(QPainter& on, const Projection& through, const OverlayContent& what);

    QPainter& painter;
    const Projection& projection;
    const OverlayContent& content;
    const UnitFrame* focus; ///< Null if there is none.
    LabelLayout labels;
    std::vector<Unit> units;           ///< Those that are drawn.
    std::vector<UnitFrame> travellers; ///< Those of them whose routes are.
    std::map<UnitId, int> folded;      ///< For a leader, how many more its symbol stands for.

    QRectF screen() const { return {QPointF(), projection.size()}; }

    Affiliation affiliationOf(Side side) const { return content.scenario->affiliationOf(side); }
    QColor lineFor(Side side) const { return lineOf(affiliationOf(side)); }

    /// Null unless the view is a map, from straight above.
    const Viewport* map() const { return dynamic_cast<const Viewport*>(&projection); }

    /// Without those that are hidden.
    template <class Item>
    std::vector<Item> shown(std::vector<Item> items) const {
        // These are the scenario's own, which need not be looked for in it.
        const bool current = content.latest == content.scenario;
        std::erase_if(
            items, [&](const Item& item) { return current ? item.handling.hidden : !content.shows(item); });
        return items;
    }

    /// True for an opponent in a view of belief, of whom no more may be drawn than is seen.
    bool beyondBelief(const Unit& unit) const;

    /// What the focus, which must exist, knows of that unit; null if nothing.
    const ContactNote* contactWith(const Unit& unit) const;

    /// Nothing unless the place is on the screen, or nearly; nor, unless it is `known` to be in view, if it
    /// is hidden from the eyes that the view is through.
    std::optional<QPointF> onScreen(Point place, bool known = false) const;

private:
    bool inSight(const Unit& unit) const;
};

} // namespace defilade::ui
