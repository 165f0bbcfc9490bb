#include "ui/scene/scene_image.h"

#include "core/base/problem.h"

namespace defilade::ui {
namespace {

// Milliseconds.
constexpr int restTime = 220;
constexpr int leastBetweenSheets = 250; ///< Each new one holds up a picture.
constexpr double slowestPicture = 54;
constexpr double quickestPicture = 26;

constexpr std::size_t finest = SceneImage::details.size() - 1;

} // namespace

SceneImage::SceneImage() {
    resting_.setSingleShot(true);
    betweenSheets_.setSingleShot(true);
    connect(&resting_, &QTimer::timeout, this, &SceneImage::drawIfDue);
    connect(&betweenSheets_, &QTimer::timeout, this, &SceneImage::makeSheets);
    connect(&sheetWorker_, &Worker::idle, this, [this] {
        makeSheets();
        drawIfDue();
    });
    connect(&sheetWorker_, &Worker::failed, this, &SceneImage::failed);
    connect(&sceneWorker_, &Worker::failed, this, [this](const QString& why) {
        drawing_ = false;
        Q_EMIT failed(why);
    });
}

bool SceneImage::busy() const {
    return drawing_ || sheetsDue_ || sheetWorker_.busy() || resting_.isActive();
}

void SceneImage::request(const std::vector<SceneRequest>& views, const SheetRequest& sheets, double ratio) {
    if (unavailable_) {
        return;
    }
    if (sheets != wantedSheets_) {
        wantedSheets_ = sheets;
        sheetsDue_ = true;
        makeSheets();
    }
    if (views != wanted_ || ratio != ratio_) {
        wanted_ = views;
        ratio_ = ratio;
        stale_ = true;
        if (!patient_) {
            resting_.start(restTime);
        }
        drawIfDue();
    }
}

void SceneImage::makeSheets() {
    if (!sheetsDue_ || sheetWorker_.busy() || betweenSheets_.isActive()) {
        return;
    }
    sheetsDue_ = false;
    sheetWorker_.submit(
        [this, maker = sheetMaker_, request = wantedSheets_](const std::stop_token& /*stop*/) {
            // The first drawing would otherwise paint these on the window's thread.
            plantPictures();
            return [this, sheets = maker->make(request)] {
                sheets_ = sheets;
                stale_ = true;
                if (resting_.isActive()) {
                    betweenSheets_.start(leastBetweenSheets);
                }
            };
        });
}

void SceneImage::drawIfDue() {
    if (drawing_ || unavailable_ || wanted_.empty() || sheets_.all.empty() ||
        sheets_.grid != wanted_.front().camera.land()->terrain.grid) {
        return;
    }
    const bool settled = !resting_.isActive() && !sheetsDue_ && !sheetWorker_.busy();
    if (settled ? !stale_ && level_ == finest : !stale_ || patient_) {
        return;
    }
    level_ = settled || full_ ? finest : movingLevel_;
    stale_ = false;
    drawing_ = true;
    sinceBegun_.start();
    coming_.clear();
    for (const SceneRequest& view : wanted_) {
        coming_.push_back({view});
    }
    // Heat maps go at once, and do not wait for new sheets.
    if (!wantedSheets_.heatMaps) {
        std::ranges::for_each(sheets_.all, [](Sheet& sheet) { sheet.heatMaps = {}; });
    }
    sceneWorker_.submit([this, builder = builder_, views = wanted_, sheets = sheets_,
                         detail = details.at(level_)](const std::stop_token& /*stop*/) {
        Contents contents;
        for (const SceneRequest& view : views) {
            contents.push_back(std::make_shared<SceneContent>(builder->build(view, sheets, detail)));
        }
        return [this, contents] { renderNext(contents); };
    });
}

void SceneImage::renderNext(const Contents& contents) {
    const auto giveUp = [this] {
        unavailable_ = true;
        drawing_ = sheetsDue_ = false;
        Q_EMIT ready();
    };
    try {
        if (!renderer_) {
            renderer_.emplace();
        }
    } catch (const Failure&) {
        giveUp();
        return;
    }
    const auto next =
        std::ranges::find_if(coming_, [](const Picture& picture) { return picture.image.isNull(); });
    if (next == coming_.end()) {
        finish();
        return;
    }
    renderer_->render(contents.at(next - coming_.begin()), ratio_, [=, this](const QImage& image) {
        next->image = image;
        if (image.isNull()) {
            giveUp();
        } else {
            renderNext(contents);
        }
    });
}

void SceneImage::finish() {
    // The first pictures also make the shaders, and one that is slow by chance counts for no more than twice.
    if (level_ == movingLevel_ && count_ > 1) {
        const double taken = std::min(static_cast<double>(sinceBegun_.elapsed()), 2 * slowestPicture);
        pace_ = pace_ == 0 ? (taken + quickestPicture) / 2 : 0.7 * pace_ + 0.3 * taken;
        if (pace_ > slowestPicture && movingLevel_ > 0) {
            --movingLevel_;
            pace_ = 0.8 * slowestPicture;
        } else if (pace_ < quickestPicture && movingLevel_ < finest) {
            ++movingLevel_;
            pace_ = 0.8 * slowestPicture;
        }
    }
    pictures_ = std::exchange(coming_, {});
    drawing_ = false;
    ++count_;
    drawIfDue();
    Q_EMIT ready();
}

} // namespace defilade::ui
