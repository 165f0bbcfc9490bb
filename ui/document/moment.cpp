#include "ui/document/moment.h"

#include "ui/picture/export_pictures.h"
#include "ui/picture/picture.h"

namespace defilade::ui {

Moment::Moment(Workspace& workspace)
    : run_(workspace.annotatedRun()),
      tick_(workspace.player().frame().tick),
      focus_(workspace.focus()),
      layers_(workspace.overlayContent(Perspective::Both).layers),
      latest_(workspace.document().scenario()),
      fog_(workspace.fog()) {
    if (const Comparison* comparison = workspace.comparison()) {
        other_ = comparison->other();
        parting_ = comparison->parting() != nullptr ? std::optional(*comparison->parting()) : std::nullopt;
    }
}

std::shared_ptr<const World> Moment::world(const std::stop_token& stop) const {
    return Replayer().worldAt(run_.script(), upTo(run_.marks, tick_).back(), stop);
}

QImage Moment::picture(QSize size, const std::stop_token& stop) const {
    const Frame other = other_ ? frameAt(*other_, std::min(tick_, other_->end())) : Frame();
    PicturePainter painter;
    painter.extras = {.notes = run_.notes,
                      .other = other_ ? &other : nullptr,
                      .parting = parting_ ? &*parting_ : nullptr,
                      .fog = fog_};
    return painter.paint(frameAt(run_, tick_), world(stop).get(), focus_, layers_, size, latest_.get());
}

ExportPictures Moment::exportPictures(const std::stop_token& stop) const {
    return picturesFor(frameAt(run_, tick_), world(stop).get(), focus_, layers_);
}

std::string Moment::heatMap(const std::string& layer, const std::stop_token& stop) const {
    return encodeHeatMap(frameAt(run_, tick_), world(stop).get(), focus_, layer);
}

} // namespace defilade::ui
