#include "ui/picture/review_page.h"

#include "core/base/cancel.h"
#include "core/base/problem.h"
#include "core/record/replayer.h"
#include "core/report/review_report.h"
#include "ui/layers/layer_kind.h"
#include "ui/picture/picture.h"

namespace defilade::ui {
namespace {

constexpr QSize notePictureSize(html::columnWidth, 420);

/// Round the note, but kept on the map as far as it can be.
Box windowOf(const Note& note, const Grid& grid) {
    const Box map = grid.bounds();
    const double across =
        std::clamp(note.across > 0 ? note.across : map.width() / 2, std::min(10 * grid.cellSize, map.width()),
                   std::max(map.width(), map.height()));
    const Point half =
        Point{1, notePictureSize.height() / static_cast<double>(notePictureSize.width())} * (across / 2);
    const auto kept = [](double at, double reach, double low, double high) {
        return 2 * reach >= high - low ? (low + high) / 2 : std::clamp(at, low + reach, high - reach);
    };
    const Point centre{kept(note.place.x, half.x, map.low.x, map.high.x),
                       kept(note.place.y, half.y, map.low.y, map.high.y)};
    return {centre - half, centre + half};
}

} // namespace

LayerSet layersOf(const Note& note, LayerSet layers) {
    for (const LayerKind& kind : layerKinds()) {
        if (!note.layers.empty()) {
            layers[kind.name].visible = std::ranges::count(note.layers, kind.name) > 0;
        }
    }
    return layers;
}

std::vector<html::Picture> picturesOfNotes(const Recording& recording,
                                           const std::function<void(double)>& progress,
                                           const std::stop_token& stop) {
    const Script script = recording.script();
    Replayer replayer;
    PicturePainter painter;
    painter.extras = {.notes = recording.notes, .margin = PicturePainter::Margin::Over, .sharpness = 2};
    std::vector<html::Picture> pictures;
    for (const Note& note : recording.notes) {
        throwIfCancelled(stop);
        if (note.overall) {
            pictures.emplace_back();
            continue;
        }
        const Frame frame = frameAt(recording, note.tick);
        const UnitId focus = focusIn(*frame.scenario, note.unit);
        const LayerSet layers = layersOf(note, LayerSet::usual(looksLikeABattle(*frame.scenario)));
        const auto world = FieldRequest(frame, focus, layers).needsWorld()
                               ? replayer.worldAt(script, upTo(recording.marks, note.tick).back(), stop)
                               : nullptr;
        painter.extras.window = windowOf(note, frame.scenario->terrain.grid);
        pictures.push_back(forAPage(painter.paint(frame, world.get(), focus, layers, notePictureSize)));
        if (progress) {
            progress(static_cast<double>(pictures.size()) / static_cast<double>(recording.notes.size()));
        }
    }
    return pictures;
}

void saveReviewPage(const Recording& recording, const Path& path, const std::function<void(double)>& progress,
                    const std::stop_token& stop) {
    if (recording.notes.empty()) {
        throw Failure("This run has no notes to report. Add some with Review ▸ Add Note, or with "
                      "\"defilade-cli note\".");
    }
    const std::vector<html::Picture> pictures = picturesOfNotes(recording, progress, stop);
    throwIfCancelled(stop);
    writeFile(path, reviewHtml(recording, pictures));
}

} // namespace defilade::ui
