#pragma once

#include "ui/tools/brush_tools.h"

namespace defilade::ui {

/// Every tool, and which one is in hand.
class Toolbox : public QObject {
    Q_OBJECT

public:
    enum class Options : std::uint8_t { None, Paint, Sculpt };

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
    Tool& tool() const { return *current().tool; }
    void choose(const QString& id);

    /// Cancels what is being drawn; or else goes back to selecting; or else selects nothing.
    void escape();

    const BrushSettings& brush() const { return brush_; }

    /// The width is held to between one cell and the size of the map.
    void setBrush(BrushSettings brush);

Q_SIGNALS:
    /// The tool, its hint or the brush has changed.
    void changed();

private:
    Workspace* workspace_;
    BrushSettings brush_;
    std::vector<Entry> entries_;
    std::size_t current_ = 0;
};

} // namespace defilade::ui
