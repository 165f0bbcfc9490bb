#pragma once

#include "ui/document/worker.h"
#include "ui/scene/scene_renderer.h"

#include <QElapsedTimer>
#include <QTimer>

namespace defilade::ui {

/// Pictures of the 3D scene that are kept up to date in the background. While requests keep coming they are
/// as coarse as is needed to keep up, and when they stop the last is drawn finely. Then nothing is drawn.
class SceneImage : public QObject {
    Q_OBJECT

public:
    /// From the coarsest to the finest.
    static constexpr std::array<Detail, 7> details{{{0.34, 1300, 7},
                                                    {0.42, 950, 5},
                                                    {0.5, 700, 3.5},
                                                    {0.67, 520, 2.5},
                                                    {1, 380, 1.5},
                                                    {1, 260, 0.8},
                                                    {2, 200, 0.5}}};

    SceneImage();

    /// Does nothing if this is what was last asked for. `ratio` is the screen's.
    void request(const std::vector<SceneRequest>& views, const SheetRequest& sheets, double ratio);

    /// While this is on, every picture is drawn finely.
    void setFullQuality(bool full) { full_ = full; }

    /// While this is on, no coarse picture is drawn in the meantime.
    void setPatient(bool patient) { patient_ = patient; }

    struct Picture {
        SceneRequest view;
        QImage image;
    };

    /// One for each view. There are none until the first are ready.
    const std::vector<Picture>& pictures() const { return pictures_; }

    /// How many times they have been drawn.
    int count() const { return count_; }

    /// True if there is no OpenGL.
    bool unavailable() const { return unavailable_; }
    bool busy() const;

Q_SIGNALS:
    void ready();
    void failed(const QString& why);

private:
    using Contents = std::vector<std::shared_ptr<const SceneContent>>;

    void makeSheets();
    void drawIfDue();
    void renderNext(const Contents& contents);
    void finish();

    std::vector<SceneRequest> wanted_;
    SheetRequest wantedSheets_;
    double ratio_ = 1;
    bool full_ = false;
    bool patient_ = false;
    bool unavailable_ = false;

    Sheets sheets_;
    bool sheetsDue_ = false;
    bool stale_ = false; ///< The views or the sheets have changed since the last drawing began.
    bool drawing_ = false;
    std::size_t level_ = 0; ///< Of that drawing.
    std::size_t movingLevel_ = 2;
    double pace_ = 0; ///< The milliseconds that drawings at that level have lately taken.
    int count_ = 0;
    std::vector<Picture> coming_;
    std::vector<Picture> pictures_;
    QElapsedTimer sinceBegun_;
    QTimer resting_;
    QTimer betweenSheets_;

    // Only their workers touch these.
    std::shared_ptr<SceneBuilder> builder_ = std::make_shared<SceneBuilder>();
    std::shared_ptr<SheetMaker> sheetMaker_ = std::make_shared<SheetMaker>();

    std::optional<SceneRenderer> renderer_;
    Worker sceneWorker_;
    Worker sheetWorker_;
};

} // namespace defilade::ui
