#pragma once

#include "ui/paint/video_encoder.h"
#include "ui/picture/video.h"
#include "ui/window/view_area.h"

namespace defilade::ui {

/// Films the 3D view as it is on the screen, by showing each moment in turn. Deleting it cancels that, and
/// puts back the moment and the view that were on show.
class SceneVideo : public QObject {
    Q_OBJECT

public:
    /// Brings up the 3D view.  Throws Failure.
    SceneVideo(Workspace& workspace, ViewArea& views, const VideoPacing& pacing, Path file);
    ~SceneVideo() override;

Q_SIGNALS:
    void progressed(double share);
    void finished();
    void failed(const QString& why);

private:
    void goOn();

    Workspace* workspace_;
    ViewArea* views_;
    Path file_;
    Tick shownBefore_;
    ViewArea::Mode modeBefore_;
    std::vector<VideoFrame> frames_;
    std::size_t done_ = 0;
    std::optional<VideoEncoder> encoder_;
    QTimer poll_;
};

} // namespace defilade::ui
