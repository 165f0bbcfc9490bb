#pragma once

#include "core/export/format.h"
#include "ui/document/workspace.h"

namespace defilade::ui {

/// A copy of all that the map shows at one moment, for another thread to draw.
class Moment {
public:
    explicit Moment(Workspace& workspace);

    /// A `size` with no height gets one that suits the map. These throw Failure or Cancelled.
    QImage picture(QSize size, const std::stop_token& stop = {}) const;
    std::string heatMap(const std::string& layer, const std::stop_token& stop) const;

    ExportPictures exportPictures(const std::stop_token& stop) const;

private:
    std::shared_ptr<const World> world(const std::stop_token& stop) const;

    Recording run_;
    Tick tick_;
    UnitId focus_;
    LayerSet layers_;
    ScenarioPtr latest_;
    std::optional<Side> fog_;
    std::optional<Recording> other_;
    std::optional<Parting> parting_;
};

} // namespace defilade::ui
