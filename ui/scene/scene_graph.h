#pragma once

#include "ui/scenery/scene_content.h"

class QQuick3DGeometry;
class QQuick3DTextureData;
class QQuickItem;

namespace defilade::ui {

/// Puts the content of a picture into the parts of Scene.qml.
class SceneGraph {
public:
    explicit SceneGraph(QQuickItem& root);

    /// Its meshes are not copied, so it must outlive the drawing.
    void fill(const SceneContent& content);

private:
    class PlantTable;

    struct Part {
        QObject* model = nullptr;
        QObject* surface = nullptr;
        QQuick3DGeometry* geometry = nullptr;

        explicit Part(QObject* of);
        void show(const SceneMesh& mesh) const;
    };

    struct Picture {
        QQuick3DTextureData* data;
        QImage image;

        explicit Picture(QObject* texture);
        void show(const QImage& wanted);
    };

    void light(const Lighting& lighting) const;
    void layLand(const SceneContent& content);

    QQuickItem* root_;
    Part solids_;
    Part plants_;
    PlantTable* table_;
    std::vector<Part> land_;
    std::vector<Picture> grounds_;
    std::vector<Picture> heatMaps_;
};

} // namespace defilade::ui
