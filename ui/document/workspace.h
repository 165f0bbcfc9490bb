#pragma once

#include "core/gis/mgrs_grid.h"
#include "core/record/replayer.h"
#include "ui/document/asker.h"
#include "ui/document/comparison.h"
#include "ui/document/player.h"
#include "ui/document/route_explainer.h"
#include "ui/layers/overlay_content.h"
#include "ui/picture/ground_painter.h"

namespace defilade::ui {

/// All that the views and panels look at: the document, the moment on show, and the layers of that moment.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    void openScenario(Scenario scenario, std::optional<ScenarioFile> file = std::nullopt);
    void openReplay(Recording recording);

    /// Makes the moment on show the end of a live run, and compares that with `whole`, which is the run as it
    /// was, to its end. A replay gives way to an untitled scenario. Today's models must reproduce the run
    /// that far.
    void fork(Recording whole, const QString& title);

    /// True while a fork is being opened, across which the views stay as they are.
    bool forking() const { return forking_; }

    /// Null if there is none.
    const Comparison* comparison() const { return comparison_.get(); }

    /// Null ends it. Throws Failure if the two cannot be compared.
    void compareWith(std::unique_ptr<Comparison> comparison);

    /// The run on show, with its notes.
    Recording annotatedRun() const;

    Document& document() { return document_; }
    Player& player() { return player_; }

    const LayerSet& layers() const { return layers_; }
    void setLayers(const LayerSet& layers);
    void showLayer(const std::string& layer, bool visible);

    /// Takes the moment, layers, comparison and selected unit of one that holds the same run.
    void lookAs(const Workspace& other);

    /// As they would be for a scenario in which nobody is armed.
    LayerSet usualLayers() const { return layers_.carriedOver(battleLayers_, false); }

    /// The scenario as it is being edited; or as it was, if the moment on show is in the past.
    const Scenario& shownScenario() const;

    /// Its terrain, with the gaps that the run has made in walls.
    Terrain shownTerrain() const;

    /// The unit whose search and beliefs are shown: the one with a goal, arms or a command that was last
    /// selected.
    const UnitId& focus() const { return focus_; }

    /// The side to whose knowledge the views keep, if any.
    const std::optional<Side>& fog() const { return fog_; }
    void setFog(std::optional<Side> side);

    const Fields& fields() const { return fields_; }
    GroundContent groundContent(Perspective perspective = Perspective::Both) const;
    OverlayContent overlayContent(Perspective perspective = Perspective::Both) const;

    /// While this is on, the fields of belief and of truth are both kept up, whichever layers are shown.
    void setComparing(bool comparing);

    /// While this is on, the RouteExplainer has the focus's agent even if no layer needs it.
    void setInquiring(bool inquiring);
    RouteExplainer& routeExplainer() { return routeExplainer_; }
    Asker& asker() { return asker_; }
    const Asker& asker() const { return asker_; }

    /// The number of expansions after which the focus's search is shown; nothing for the search as it stands,
    /// to which it goes back when the run moves.
    const std::optional<std::int64_t>& searchStep() const { return searchStep_; }
    void setSearchStep(std::optional<std::int64_t> step);

    /// A place that a panel draws attention to.
    const std::optional<Point>& marked() const { return marked_; }
    void mark(std::optional<Point> place);

    /// The place on the map that is under the mouse, if any is.
    const std::optional<Point>& pointed() const { return pointed_; }
    void pointAt(std::optional<Point> place);

    /// Of the view that was last drawn.
    double metresPerPixel() const { return metresPerPixel_; }
    void setMetresPerPixel(double metres) { metresPerPixel_ = metres; }

    /// True while a plan or a layer is being worked out.
    bool fieldsPending() const { return player_.run().busy() || worker_.busy(); }

    /// The same, or the explanation of a route.
    bool busy() const { return fieldsPending() || routeExplainer_.busy(); }

    /// Gives up on all of that.
    void stopWork();

    /// For the map on show.
    const Locator& locator() const { return locator_.of(shownScenario().terrain); }

Q_SIGNALS:
    /// Something that the views draw may have changed.
    void pictureChanged();
    void layersChanged();
    void comparisonChanged();
    void notice(const QString& text);
    void pointerMoved();

    /// A live run that has notes is being reset or changed. This is it as it was, with them.
    void runSetAside(const defilade::Recording& run);

    /// The analyst has clicked on land where there is nothing to take hold of.
    void landClicked(defilade::Point place);

    /// The analyst will next want to type this setting of the selection.
    void wantsTyping(const QString& key);

    /// A post that is only proposed has been pressed on, as if to drag it.
    void wantsProposedPosts();

    /// The analyst will next want to see routes compared.
    void wantsComparison();

    /// The analyst will next want the tool with this id.
    void wantsTool(const QString& id);

private:
    /// Only the worker touches these.
    struct Makers {
        Replayer replayer;
        FieldMaker fields;
    };

    /// As it is opened. Layers that the analyst has set stay as they are.
    void suitLayersTo(const Scenario& scenario);
    LayerSet layersFrom(Perspective perspective) const;
    void forgetLayers();
    void followComparison();
    void selectFocus();
    void refresh();
    void requestFields();

    mutable LocatorCache locator_;
    Document document_;
    Player player_{document_};
    LayerSet layers_;

    bool battleLayers_ = false;
    UnitId focus_;
    std::optional<Side> fog_;
    std::optional<Point> pointed_;
    std::optional<Point> marked_;
    std::optional<std::int64_t> searchStep_;
    std::unique_ptr<Comparison> comparison_;
    double metresPerPixel_ = 1;
    bool forking_ = false;
    bool comparing_ = false;
    bool inquiring_ = false;
    Fields fields_;
    RouteExplainer routeExplainer_;
    Asker asker_;
    std::shared_ptr<Makers> makers_ = std::make_shared<Makers>();
    Worker worker_;
};

} // namespace defilade::ui
