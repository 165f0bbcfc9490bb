#include "ui/paint/video.h"

#include "core/base/cancel.h"
#include "core/sim/frame.h"
#include "core/sim/replayer.h"
#include "ui/paint/picture.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace defilade::ui {
namespace {

/// Seconds.
constexpr double usualLength = 30;
constexpr double longestVideo = 4 * 3600;

/// Feeds pictures to ffmpeg. No name of the user's is on its command line.
class Encoder {
public:
    explicit Encoder(QSize size) {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty()) {
            throw Failure("Video needs the program ffmpeg, which is not installed. On Debian, run: sudo "
                          "apt-get install ffmpeg");
        }
        if (!scratch_.isValid()) {
            throw Failure("There is nowhere to make the video: " + scratch_.errorString().toStdString());
        }
        ffmpeg_.setWorkingDirectory(scratch_.path());
        ffmpeg_.start(
            program,
            QString(
                "-loglevel error -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i pipe:0 "
                "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart video.mp4")
                .arg(size.width())
                .arg(size.height())
                .arg(VideoOptions::framesPerSecond)
                .split(' '));
        require(ffmpeg_.waitForStarted());
    }
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const QImage& picture) {
        ffmpeg_.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        while (ffmpeg_.bytesToWrite() > 0) {
            require(ffmpeg_.waitForBytesWritten(-1));
        }
    }

    std::string finish() {
        ffmpeg_.closeWriteChannel();
        ffmpeg_.waitForFinished(-1);
        require(ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0);
        return readFile(scratch_.filePath("video.mp4").toStdString());
    }

private:
    void require(bool sound) {
        if (!sound) {
            ffmpeg_.waitForFinished(2000);
            const QByteArray said = ffmpeg_.readAllStandardError().trimmed().right(400);
            throw Failure("ffmpeg could not make the video: " +
                          (said.isEmpty() ? ffmpeg_.errorString().toStdString() : said.toStdString()));
        }
    }

    QTemporaryDir scratch_;
    QProcess ffmpeg_;
};

} // namespace

void saveVideo(const Recording& recording, const Path& path, const VideoOptions& options) {
    const double seconds = recording.tickLength().secondsAt(recording.end());
    const double speed = options.speed.value_or(std::max(1.0, seconds / usualLength));
    if (seconds / speed > longestVideo) {
        throw Failure("At that speed the video would last " + formatSpan(std::ceil(seconds / speed)) +
                      ". Choose a speed that keeps it to 4 h.");
    }
    const QSize size(options.size.width() / 2 * 2, options.size.height() / 2 * 2);
    const int last = static_cast<int>(std::ceil(seconds / speed * VideoOptions::framesPerSecond - 1e-6));
    Encoder encoder(size);
    Replayer replayer;
    PicturePainter painter;
    std::shared_ptr<const World> world;
    bool reproduces = true;
    for (int i = 0; i <= last; ++i) {
        throwIfCancelled(options.stop);
        const Frame frame =
            frameAt(recording, recording.tickLength().ticksIn(i * speed / VideoOptions::framesPerSecond));
        const UnitId focus = focusIn(*frame.scenario, options.focus);
        const Mark& mark = upTo(recording.marks, frame.tick).back();
        if (reproduces && (!world || world->now() != mark.tick) &&
            FieldRequest(frame, focus, options.layers).needsWorld()) {
            world = replayer.worldAt(recording.orders, mark, options.stop);
            reproduces = world != nullptr;
        }
        encoder.add(painter.paint(frame, world.get(), focus, options.layers, size));
        if (options.progress) {
            options.progress(static_cast<double>(i) / (last + 1));
        }
    }
    const std::string bytes = encoder.finish();
    throwIfCancelled(options.stop);
    writeFile(path, bytes);
}

} // namespace defilade::ui
