#include "ui/paint/video_encoder.h"

#include "core/base/problem.h"
#include "core/io/files.h"

#include <QStandardPaths>

namespace defilade::ui {

VideoEncoder::VideoEncoder(QSize size, int framesPerSecond)
    : size_(size.width() / 2 * 2, size.height() / 2 * 2) {
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty()) {
        throw Failure("Video needs the program ffmpeg, which is not installed. On Debian, run: sudo apt-get "
                      "install ffmpeg");
    }
    if (!scratch_.isValid()) {
        throw Failure("There is nowhere to make the video: " + scratch_.errorString().toStdString());
    }
    ffmpeg_.setWorkingDirectory(scratch_.path());
    ffmpeg_.start(
        program,
        QString("-loglevel error -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i pipe:0 "
                "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart video.mp4")
            .arg(size_.width())
            .arg(size_.height())
            .arg(framesPerSecond)
            .split(' '));
    require(ffmpeg_.waitForStarted());
}

VideoEncoder::~VideoEncoder() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

void VideoEncoder::add(const QImage& picture) {
    const QImage fitted = picture.scaled(size_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                              .convertToFormat(QImage::Format_RGB32);
    ffmpeg_.write(reinterpret_cast<const char*>(fitted.constBits()), fitted.sizeInBytes());
    while (ffmpeg_.bytesToWrite() > 0) {
        require(ffmpeg_.waitForBytesWritten(-1));
    }
}

std::string VideoEncoder::finish() {
    ffmpeg_.closeWriteChannel();
    ffmpeg_.waitForFinished(-1);
    require(ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0);
    return readFile(scratch_.filePath("video.mp4").toStdString());
}

void VideoEncoder::require(bool sound) {
    if (!sound) {
        ffmpeg_.waitForFinished(2000);
        const QByteArray said = ffmpeg_.readAllStandardError().trimmed().right(400);
        throw Failure("ffmpeg could not make the video: " +
                      (said.isEmpty() ? ffmpeg_.errorString().toStdString() : said.toStdString()));
    }
}

} // namespace defilade::ui
