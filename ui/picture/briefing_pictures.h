#pragma once

#include "core/report/story_report.h"
#include "ui/picture/picture.h"

namespace defilade::ui {

/// Draws the maps of a briefing, each as a JPEG in base 64. The run must outlive it.
class BriefingPictures {
public:
    explicit BriefingPictures(const Recording& run);

    /// The end of the run, as wide as a page's column. Printed so, it is at 1 to scale().
    std::string wholeRun();
    long scale() const { return scale_; }

    /// Half as wide.
    std::string closeUp(const Event& event);

    std::string of(const AnswerPtr& answer);
    Playback playback();

private:
    std::string paint(const Frame& frame, const UnitId& focus, const LayerSet& layers, QSize size,
                      PicturePainter::Extras extras);
    MapTile bareLand(const Box& area, Tick tick, double pixels);

    const Recording* run_;
    Box theatre_;
    long scale_ = 1;
    PicturePainter painter_;
};

} // namespace defilade::ui
