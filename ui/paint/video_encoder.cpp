#include "ui/paint/video_encoder.h"

#include "core/base/problem.h"
#include "core/files/files.h"

#include <QFile>
#include <QStandardPaths>
#include <QtEndian>

namespace defilade::ui {

namespace {

/// True if the boxes of an MP4 file end where it does, and its index is among them. On a full disk, ffmpeg 5
/// leaves the file cut short and still exits with 0.
bool isWholeMp4(const Path& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return false;
    }
    bool indexed = false;
    qint64 at = 0;
    while (at < file.size() && file.seek(at)) {
        const QByteArray header = file.read(16).leftJustified(16, '\0');
        const auto size32 = qFromBigEndian<quint32>(header.constData());
        const qint64 size = size32 == 1 ? qFromBigEndian<qint64>(header.constData() + 8) : size32;
        if (size < 8 || size > file.size() - at) {
            return false;
        }
        indexed = indexed || header.sliced(4, 4) == "moov";
        at += size;
    }
    return indexed;
}

} // namespace

VideoEncoder::VideoEncoder(const Path& file, QSize size, int framesPerSecond)
    : size_(size.width() / 2 * 2, size.height() / 2 * 2), file_(file), draft_(file) {
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty()) {
        throw Failure("Video needs the program ffmpeg, which is not installed. On Debian, run: sudo apt-get "
                      "install ffmpeg");
    }
    QStringList arguments =
        QString(
            "-loglevel error -y -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i pipe:0 "
            "-vf scale=out_color_matrix=bt709:out_range=tv,setparams=color_primaries=bt709:color_trc=bt709 "
            "-pix_fmt yuv420p -colorspace bt709 "
            "-color_range tv "
            "-c:v libx264 -preset veryfast -crf 20 -movflags +faststart -f mp4 -metadata")
            .arg(size_.width())
            .arg(size_.height())
            .arg(framesPerSecond)
            .split(' ');
    arguments << QString("comment=") + makersMark << draft_.path().filename().c_str();
    ffmpeg_.setWorkingDirectory(draft_.path().parent_path().c_str());
    ffmpeg_.start(program, arguments);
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

void VideoEncoder::finish() {
    ffmpeg_.closeWriteChannel();
    ffmpeg_.waitForFinished(-1);
    require(ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0);
    if (ffmpeg_.readAllStandardError().contains("Error") || !isWholeMp4(draft_.path())) {
        throw Failure(file_.string() +
                      " could not be written: the video was cut short, as by a full disk. Free some "
                      "space, or choose another place.");
    }
    draft_.commit();
}

void VideoEncoder::require(bool sound) {
    if (!sound) {
        ffmpeg_.waitForFinished(2000);
        const QByteArray said = ffmpeg_.readAllStandardError().trimmed().right(400);
        throw Failure(file_.string() + " could not be written. ffmpeg says: " +
                      (said.isEmpty() ? ffmpeg_.errorString().toStdString() : said.toStdString()));
    }
}

} // namespace defilade::ui
