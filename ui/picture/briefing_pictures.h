#pragma once

#include "core/files/html.h"
#include "core/report/story_report.h"
#include "ui/picture/picture.h"

namespace defilade::ui {

/// Draws the maps of a briefing. The run must outlive it.
class BriefingPictures {
public:
    explicit BriefingPictures(const Recording& run);

    /// The end of the run, as wide as a page's column. Printed so, it is at 1 to scale().
    html::Picture wholeRun();
    long scale() const { return scale_; }

    /// Two thirds as wide.
    html::Picture closeUp(const Event& event);

    html::Picture of(const AnswerPtr& answer);
    Playback playback();

private:
    html::Picture paint(const Frame& frame, const UnitId& focus, const LayerSet& layers, QSize size,
                        PicturePainter::Extras extras);
    MapTile bareLand(const Box& area, Tick tick);

    const Recording* run_;
    Box theatre_;
    long scale_ = 1;
    PicturePainter painter_;
};

} // namespace defilade::ui
