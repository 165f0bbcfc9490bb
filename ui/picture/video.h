#pragma once

#include "core/files/files.h"
#include "core/record/recording.h"
#include "ui/layers/layer_set.h"

#include <QSize>

#include <stop_token>

namespace defilade::ui {

/// What part of a run a video shows, and how fast.
struct VideoPacing {
    std::optional<double>
        speed; ///< Simulated seconds for each of the video's. With none, quiet time lasts at most 30 s.
    bool slowsForContact = true;
    Tick from;
    std::optional<Tick> to;
    std::optional<Side> fog; ///< If there is one, only what it knows is shown and told.
};

struct VideoFrame {
    Tick tick;
    std::optional<Box> contact; ///< Where one is, if the video is to close in on it.
    std::string caption;
};

struct VideoOptions {
    static constexpr int framesPerSecond = 25;

    QSize size{1280, 720}; ///< Each is rounded down to an even number.
    VideoPacing pacing;
    UnitId focus;
    LayerSet layers;
    std::function<void(double)> progress; ///< From 0 to 1.
    std::stop_token stop;
    std::optional<Box> view; ///< In place of the whole map.
    bool follows = false;    ///< The view keeps to the focus.
};

/// Throws Failure if the video would be very long, or would end before it begins.
std::vector<VideoFrame> framesOfVideo(const Recording& recording, const VideoPacing& pacing);

/// The clock and the caption, along the bottom of `screen`.
void paintSubtitles(QPainter& painter, const QRectF& screen, const Recording& recording,
                    const VideoFrame& frame);

/// The 2D map through a run, as H.264 in MP4, made by the program ffmpeg. It writes the whole file or
/// none of it. Throws Failure or Cancelled.
void saveVideo(const Recording& recording, const Path& path, const VideoOptions& options);

} // namespace defilade::ui
