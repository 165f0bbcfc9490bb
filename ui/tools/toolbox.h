#pragma once

#include "ui/tools/brush_tools.h"

namespace defilade::ui {

/// Every tool, and which one is in hand.
class Toolbox : public QObject {
    Q_OBJECT

public:
    enum class Options : std::uint8_t { None, Paint, Line, Fill, Sculpt };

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

    /// The width that the tool in hand uses: the line's or the brush's.
    double width() const { return current().options == Options::Line ? brush_.lineWidth : brush_.width; }
    void setWidth(double metres);

Q_SIGNALS:
    /// The tool, its hint or the brush has changed.
    void changed();

private:
    void floodAt(Point place) const;
    void pickAt(Point place);

    Workspace* workspace_;
    BrushSettings brush_;
    std::vector<Entry> entries_;
    std::size_t current_ = 0;
};

} // namespace defilade::ui
