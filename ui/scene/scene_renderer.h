#pragma once

#include "ui/scenery/scene_content.h"

#include <QObject>

namespace defilade::ui {

/// Draws scenes with Qt Quick 3D, off the screen and on a thread of its own, so that however slow a picture
/// is the window goes on.
class SceneRenderer : public QObject {
public:
    /// Throws Failure if there is no OpenGL or no Qt Quick 3D.
    SceneRenderer();
    ~SceneRenderer() override;

    /// One at a time. `done` is called on this thread, with a null picture if none could be drawn. It has at
    /// most `ratio` pixels each way for each of the camera's.
    void render(std::shared_ptr<const SceneContent> content, double ratio,
                std::function<void(const QImage&)> done);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

inline constexpr const char* noOpenGL =
    "The 3D view needs OpenGL and Qt Quick 3D, and one of them is missing here.";

} // namespace defilade::ui
