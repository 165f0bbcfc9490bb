#pragma once

#include "ui/map/surface.h"

#include <QSplitter>

class QLabel;

namespace defilade::ui {

/// The middle of the window: the 2D map, the 3D scene, both, or belief beside truth, and passing notices over
/// them.
class ViewArea : public QWidget {
public:
    enum class Mode : std::uint8_t { Map, Scene, Both, BeliefAndTruth };

    ViewArea(Workspace& workspace, Toolbox& toolbox);

    void setMode(Mode mode);
    Mode mode() const { return mode_; }

    /// The map, then the scene.
    const std::array<Surface*, 2>& surfaces() const { return surfaces_; }

    /// The second map, which stands beside the first while that shows belief.
    Surface& truth() const { return *truth_; }

    /// Lays `banner` over the bottom of the views. Beside them, it would shift the map under the hand as it
    /// came and went.
    void setBanner(QWidget* banner);

    void zoom(double factor);
    void showWholeMap();
    void showSelection();
    void centreOn(Point place);
    void askWhereToGo();
    void showLegend(bool shown);
    void showNotice(const QString& text);

private:
    void resizeEvent(QResizeEvent* event) override;
    void placeNotice();
    void placeLegend();

    Workspace* workspace_;
    QSplitter* splitter_;
    std::array<Surface*, 2> surfaces_{};
    Surface* truth_ = nullptr;
    Mode mode_ = Mode::Map;
    bool legendShown_ = true;
    QLabel* notice_;
    QTimer noticeTimer_;
};

} // namespace defilade::ui
