#include "ui/picture/video.h"

#include "core/analysis/episodes.h"
#include "core/analysis/story.h"
#include "core/base/cancel.h"
#include "core/base/problem.h"
#include "core/record/frame.h"
#include "core/record/moments.h"
#include "core/record/replayer.h"
#include "ui/paint/colours.h"
#include "ui/paint/furniture.h"
#include "ui/paint/video_encoder.h"
#include "ui/picture/legend.h"
#include "ui/picture/picture.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// Seconds.
constexpr double usualLength = 30;
constexpr double longestVideo = 4 * 3600;
constexpr double longestContact = 90;
constexpr double captionLife = 4;

/// A part of the way from one view to another.
Box eased(const Box& from, const Box& to) {
    constexpr double share = 0.2;
    return {between(from.low, to.low, share), between(from.high, to.high, share)};
}

/// True in the minute before anyone is caught or killed, which is not hurried however much contact there is.
bool isAboutToBeLost(const Recording& recording, Tick tick) {
    return std::ranges::any_of(during(recording.events, tick, tick + recording.tickLength().ticksIn(60)),
                               [](const Event& event) {
                                   return event.kind == EventKind::Caught || event.kind == EventKind::Killed;
                               });
}

/// Each event that is worth it has a caption until the next, or for a few seconds.
void addCaptions(std::vector<VideoFrame>& frames, const Recording& recording,
                 const std::function<bool(const Event&)>& known) {
    std::string latest;
    double age = 0;
    Tick before = frames.front().tick - Tick{1};
    for (VideoFrame& frame : frames) {
        age += 1.0 / VideoOptions::framesPerSecond;
        for (const Event& event : during(recording.events, before, frame.tick)) {
            if (isWorthACaption(event, recording.scenarioAt(event.tick)) && known(event)) {
                latest = event.text;
                age = 0;
            }
        }
        frame.caption = age < captionLife ? latest : "";
        before = frame.tick;
    }
}

} // namespace

std::vector<VideoFrame> framesOfVideo(const Recording& recording, const VideoPacing& pacing) {
    const TickLength length = recording.tickLength();
    const double first = length.secondsAt(pacing.from);
    const double last = length.secondsAt(std::min(pacing.to.value_or(recording.end()), recording.end()));
    if (first > last) {
        throw Failure("The video would end before it begins. Give an earlier start, or a later end.");
    }
    const auto known = [&](const Event& event) {
        return !pacing.fog || knownTo(*pacing.fog, event, recording.scenarioAt(event.tick));
    };
    const std::vector<Episode> episodes =
        pacing.slowsForContact ? episodesIn(recording, known) : std::vector<Episode>();
    double inContact = 0;
    for (const Episode& episode : episodes) {
        inContact += std::clamp(length.secondsAt(episode.to), first, last) -
                     std::clamp(length.secondsAt(episode.from), first, last);
    }
    const double speed = pacing.speed.value_or(std::max(1.0, (last - first) / usualLength));
    const double slow = std::min(speed, std::max(contactSpeed, inContact / longestContact));
    if (const double lasts = (last - first) / speed; lasts > longestVideo) {
        throw Failure("At that speed the video would last " + formatSpan(std::ceil(lasts)) +
                      ". Choose a speed that keeps it to 4 h.");
    }

    std::vector<VideoFrame> frames;
    for (double now = first;;) {
        const Tick tick = length.ticksIn(std::min(now, last));
        const Episode* episode = episodeFrom(episodes, tick);
        const bool within = episode != nullptr && episode->holds(tick);
        frames.push_back({tick, within ? std::optional(episode->area) : std::nullopt});
        if (now >= last - 1e-6) {
            break;
        }
        const double inEpisode = isAboutToBeLost(recording, tick) ? std::min(slow, 1.5 * contactSpeed) : slow;
        now += (within ? inEpisode : speed) / VideoOptions::framesPerSecond;
        if (episode != nullptr && !within) {
            now = std::min(now, length.secondsAt(episode->from));
        }
    }
    addCaptions(frames, recording, known);
    return frames;
}

void paintSubtitles(QPainter& painter, const QRectF& screen, const Recording& recording,
                    const VideoFrame& frame) {
    const QString text = QString::fromStdString(momentOf(recording, frame.tick) +
                                                (frame.caption.empty() ? "" : "   " + frame.caption));
    const QFont font = mapFont(17, QFont::DemiBold);
    const QRectF room = screen.adjusted(cardMargin + 12, 0, -cardMargin - 12, -56);
    const int flags = Qt::AlignLeft | Qt::AlignBottom | Qt::TextWordWrap;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colours::ink, 220));
    painter.drawRoundedRect(QFontMetricsF(font).boundingRect(room, flags, text).adjusted(-12, -6, 12, 6), 6,
                            6);
    painter.setPen(Qt::white);
    painter.drawText(room, flags, text);
    painter.restore();
}

void saveVideo(const Recording& recording, const Path& path, const VideoOptions& options) {
    const std::vector<VideoFrame> frames = framesOfVideo(recording, options.pacing);
    const std::optional<Side>& fog = options.pacing.fog;
    const Box usual = options.view.value_or(recording.orders.front().scenario->terrain.grid.bounds());
    std::optional<Box> view;
    const Script script = recording.script();
    VideoEncoder encoder(path, options.size, VideoOptions::framesPerSecond);
    Replayer replayer;
    PicturePainter painter;
    painter.extras = {.notes = recording.notes, .fog = fog};
    std::shared_ptr<const World> world;
    bool reproduces = true;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        throwIfCancelled(options.stop);
        const Frame frame = frameAt(recording, frames[i].tick);
        const UnitId focus = focusIn(*frame.scenario, options.focus, fog);
        const Mark& mark = upTo(recording.marks, frame.tick).back();
        if (reproduces && (!world || world->now() != mark.tick) &&
            FieldRequest(frame, focus, options.layers).needsWorld()) {
            world = replayer.worldAt(script, mark, options.stop);
            reproduces = world != nullptr;
        }
        Box wanted = frames[i].contact.value_or(usual);
        if (wanted.width() > usual.width() && wanted.height() > usual.height()) {
            wanted = usual;
        }
        view =
            view && distance(view->low, wanted.low) + distance(view->high, wanted.high) > wanted.width() / 500
                ? eased(*view, wanted)
                : wanted;
        const UnitFrame* followed = options.follows ? frame.find(options.focus) : nullptr;
        const Point shift = followed != nullptr ? followed->pose.position - view->centre() : Point();
        painter.extras.window = Box{view->low + shift, view->high + shift};
        QImage image = painter.paint(frame, world.get(), focus, options.layers, encoder.size());
        QPainter over(&image);
        paintSubtitles(over, image.rect().adjusted(0, 0, -legendRoom, 0), recording, frames[i]);
        over.end();
        encoder.add(image);
        if (options.progress) {
            options.progress(static_cast<double>(i) / static_cast<double>(frames.size()));
        }
    }
    throwIfCancelled(options.stop);
    encoder.finish();
}

} // namespace defilade::ui
