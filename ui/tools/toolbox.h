#pragma once

#include "ui/tools/brush_tools.h"

namespace defilade::ui {

/// Every tool, and which one is in hand.
class Toolbox : public QObject {
    Q_OBJECT

public:
    enum class Options : std::uint8_t { None, Paint, Object, Fill, Sculpt, Unit, Order };

    struct Entry {
        QString id; ///< Also the name of its icon.
        QString title;
        QString shortcut;
        int group = 0;
        Options options = Options::None;
        std::unique_ptr<Tool> tool;
    };

    explicit Toolbox(Workspace& workspace);

    const std::vector<Entry>& entries() const { return entries_; }
    const Entry& current() const { return entries_[current_]; }
    /// While a place is wanted for a setting, it is the tool that takes that.
    Tool& tool() const { return takePlace_ ? *placeTool_ : *current().tool; }
    void choose(const QString& id);

    /// Takes that tool, and clicks with it.
    void useAt(const QString& id, const Pointer& pointer);

    /// Cancels what is being drawn; or else goes back to selecting; or else selects nothing.
    void escape();

    const BrushSettings& brush() const { return brush_; }

    /// The width is held to between one cell and the size of the map.
    void setBrush(BrushSettings brush);

    double width() const { return brush_.width; }
    void setWidth(double metres);

    /// That of the brushes for heights if one is in hand, or else of the paint brush. It is held from 0 to 1.
    double softness() const {
        return current().options == Options::Sculpt ? brush_.sculptSoftness : brush_.paintSoftness;
    }
    void setSoftness(double softness);

    /// The template for the tool in hand, which for opponents is not that for other units; nothing for a
    /// plain unit.
    const std::optional<Unit>& pattern() const {
        return current().id == "opponent" ? opponentPattern_ : unitPattern_;
    }
    void setPattern(std::optional<Unit> pattern);

    /// What the next order given by hand is like. With no kind, it suits whatever is clicked.
    Command& order() { return order_; }

Q_SIGNALS:
    /// The tool, its hint or the brush has changed.
    void changed();

private:
    void floodAt(Point place) const;
    void pickAt(Point place);

    Workspace* workspace_;
    BrushSettings brush_;

    std::optional<Unit> unitPattern_;
    std::optional<Unit> opponentPattern_;
    Command order_{.kind = ""};
    std::vector<Entry> entries_;
    std::size_t current_ = 0;
    std::unique_ptr<Tool> placeTool_;
    std::function<void(Point)> takePlace_;
};

} // namespace defilade::ui
