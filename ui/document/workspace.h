#pragma once

#include "core/sim/replayer.h"
#include "ui/document/player.h"
#include "ui/paint/ground_painter.h"
#include "ui/paint/overlay.h"

namespace defilade::ui {

/// All that the views and panels look at: the document, the moment on show, and the layers of that moment.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    void openScenario(Scenario scenario, std::optional<ScenarioFile> file = std::nullopt);
    void openReplay(Recording recording);

    Document& document() { return document_; }
    Player& player() { return player_; }

    const LayerSet& layers() const { return layers_; }
    void setLayers(const LayerSet& layers);

    /// The scenario as it is being edited; or as it was, if the moment on show is in the past.
    const Scenario& shownScenario() const;

    /// The unit whose search and beliefs are shown: the one with a goal that was last selected.
    const UnitId& focus() const { return focus_; }

    const Fields& fields() const { return fields_; }
    GroundContent groundContent() const {
        return {shownScenario().terrain, fields_, layers_,
                (document_.readOnly() ? shownScenario() : *document_.scenario()).backdrop};
    }
    OverlayContent overlayContent() const {
        return {&shownScenario(), &player_.frame(), layers_, focus_, document_.scenario().get()};
    }

    /// The place on the map that is under the mouse, if any is.
    const std::optional<Point>& pointed() const { return pointed_; }
    void pointAt(std::optional<Point> place);

    /// True while a plan or a layer is being worked out.
    bool busy() const { return player_.run().busy() || worker_.busy(); }

    /// Gives up on both.
    void stopWork();

Q_SIGNALS:
    /// Something that the views draw may have changed.
    void pictureChanged();
    void layersChanged();
    void notice(const QString& text);

    /// The analyst will next want to type this setting of the selection.
    void wantsTyping(const QString& key);

private:
    /// Only the worker touches these.
    struct Makers {
        Replayer replayer;
        FieldMaker fields;
    };

    void forgetLayers();
    void selectFocus();
    void refresh();
    void requestFields();

    Document document_;
    Player player_{document_};
    LayerSet layers_;
    UnitId focus_;
    std::optional<Point> pointed_;
    Fields fields_;
    std::shared_ptr<Makers> makers_ = std::make_shared<Makers>();
    Worker worker_;
};

} // namespace defilade::ui
