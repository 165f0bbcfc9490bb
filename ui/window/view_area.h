#pragma once

#include "ui/map/surface.h"

#include <QSplitter>
#include <QVariantAnimation>

class QLabel;
class QToolBar;

namespace defilade::ui {

class SceneView;

/// The middle of the window: the 2D map, the 3D scene, both, or belief beside truth, and passing notices over
/// them.
class ViewArea : public QWidget {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Map, Scene, Both, BeliefAndTruth };

    ViewArea(Workspace& workspace, Toolbox& toolbox);

    /// Whether the views keep to the selected unit, and how.
    enum class Escort : std::uint8_t { None, Follow, Eyes };

    /// Looking through eyes brings up the 3D view.
    void setEscort(Escort escort);
    Escort escort() const { return escort_; }

    SceneView& scene() const;

    /// It is over the 3D view, and empty until the menus fill it.
    QToolBar& cameraBar() const { return *cameraBar_; }

    // Each of these brings up the 3D view.
    void lookFromAbove();
    void standAt(std::optional<Point> place); ///< With none, in the middle of the view.
    void flyRoute();
    void showSighting(const Event& sighting);

    /// See Surface. It is of the view that is on show.
    double across() const { return shown().across(); }

    void setMode(Mode mode);
    Mode mode() const { return mode_; }

    /// The map, then the scene.
    const std::array<Surface*, 2>& surfaces() const { return surfaces_; }

    /// The second map, which stands beside the first while that shows belief.
    Surface& truth() const { return *truth_; }

    void zoom(double factor);
    void showWholeMap();
    void showSelection();
    void centreOn(Point place);
    /// `across` is in metres; with 0, the scale stays.
    void lookAt(Point place, double across);
    void showArea(const Box& area) { lookAt(area.centre(), acrossFor(area)); }

    void askWhereToGo();
    void showWholeKey(bool whole);
    void showNotice(const QString& text);

Q_SIGNALS:
    /// The mode, the escort or the camera of the 3D view.
    void changed();

    /// See Surface.
    void legendSwitched();
    void menuWanted(const defilade::ui::Pointer& pointer, QPoint onScreen);

private:
    void resizeEvent(QResizeEvent* event) override;
    void placeNotice();
    void placeLegend();
    void keepToUnit();

    /// Frees the camera, and shows the 3D view in that mode unless it is on show.
    void bringUpScene(Mode wanted);
    bool showsScene() const { return mode_ == Mode::Scene || mode_ == Mode::Both; }
    Surface& shown() const { return *surfaces_.at(mode_ == Mode::Scene ? 1 : 0); }
    double acrossFor(const Box& area) const;

    /// The 3D view opens on what the map has closed in on, unless the map has not moved since it was left.
    void carryViewToScene();

    /// Closes in while play is slowed for a contact, and goes back afterwards.
    void followContact();
    void glideTo(Point place, double across);

    Workspace* workspace_;
    QSplitter* splitter_;
    QToolBar* cameraBar_;
    std::array<Surface*, 2> surfaces_{};
    Surface* truth_ = nullptr;
    Mode mode_ = Mode::Map;
    Escort escort_ = Escort::None;
    UnitId escorted_;
    std::optional<Point> escortedAt_;
    bool wholeKey_ = false;
    std::optional<Box> contactShown_;
    std::pair<Point, double> viewBeforeContact_;  ///< Its middle, and the metres across it.
    std::pair<Point, double> mapViewAsSceneLeft_; ///< Its middle, and its scale.
    QVariantAnimation glide_;
    QLabel* notice_;
    QTimer noticeTimer_;
};

} // namespace defilade::ui
