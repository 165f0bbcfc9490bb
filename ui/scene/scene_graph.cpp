#include "ui/scene/scene_graph.h"

#include "ui/scenery/noise.h"

#include <QQuick3DGeometry>
#include <QQuick3DInstancing>
#include <QQuick3DTextureData>
#include <QQuickItem>

namespace defilade::ui {
namespace {

template <class T>
QByteArray viewOf(const std::vector<T>& values) {
    return QByteArray::fromRawData(reinterpret_cast<const char*>(values.data()),
                                   std::ssize(std::as_bytes(std::span(values))));
}

const SceneMesh& uprightSquare() {
    static const SceneMesh square{
        {}, {{{-0.5F, 0, 0}}, {{0.5F, 0, 0}}, {{0.5F, 1, 0}}, {{-0.5F, 1, 0}}}, {0, 1, 2, 0, 2, 3}};
    return square;
}

const QImage& clearPixel() {
    static const QImage pixel = [] {
        QImage image(1, 1, QImage::Format_RGBA8888_Premultiplied);
        image.fill(Qt::transparent);
        return image;
    }();
    return pixel;
}

QVector4D fourOf(Point first, Point second) {
    return {static_cast<float>(first.x), static_cast<float>(first.y), static_cast<float>(second.x),
            static_cast<float>(second.y)};
}

} // namespace

class SceneGraph::PlantTable : public QQuick3DInstancing {
public:
    static_assert(sizeof(PlantInstance) == sizeof(InstanceTableEntry));

    void show(const std::vector<PlantInstance>& plants) {
        bytes_ = viewOf(plants);
        markDirty();
    }

private:
    QByteArray getInstanceBuffer(int* instanceCount) override {
        *instanceCount = static_cast<int>(bytes_.size() / sizeof(PlantInstance));
        return bytes_;
    }

    QByteArray bytes_;
};

SceneGraph::Part::Part(QObject* of)
    : model(of), surface(of->findChild<QObject*>("surface")), geometry(new QQuick3DGeometry()) {
    using Attribute = QQuick3DGeometry::Attribute;
    geometry->setParent(model);
    geometry->setStride(sizeof(Vertex));
    geometry->addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    geometry->addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
    geometry->addAttribute(Attribute::ColorSemantic, offsetof(Vertex, colour), Attribute::F32Type);
    geometry->addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, surface), Attribute::F32Type);
    geometry->addAttribute(Attribute::TexCoord1Semantic, offsetof(Vertex, warmth), Attribute::F32Type);
    geometry->addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    geometry->setBounds({-1, -1, -1}, {1, 1, 1});
    show(uprightSquare());
    model->setProperty("geometry", QVariant::fromValue(geometry));
}

void SceneGraph::Part::show(const SceneMesh& mesh) const {
    // Qt 6.4 divides by zero on a geometry that holds nothing, even one that is not shown.
    const SceneMesh& held = mesh.indices.empty() ? uprightSquare() : mesh;
    geometry->setVertexData(viewOf(held.vertices));
    geometry->setIndexData(viewOf(held.indices));
    geometry->update();
    model->setProperty("visible", !mesh.indices.empty());
}

SceneGraph::Picture::Picture(QObject* texture) : data(new QQuick3DTextureData()) {
    data->setParent(texture);
    data->setFormat(QQuick3DTextureData::RGBA8);
    show({});
    texture->setProperty("textureData", QVariant::fromValue(data));
}

void SceneGraph::Picture::show(const QImage& wanted) {
    if (const QImage& next = wanted.isNull() ? clearPixel() : wanted; next.cacheKey() != image.cacheKey()) {
        image = next;
        data->setSize(image.size());
        data->setTextureData(
            QByteArray::fromRawData(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()));
    }
}

SceneGraph::SceneGraph(QQuickItem& root)
    : root_(&root),
      solids_(root.findChild<QObject*>("solids")),
      plants_(root.findChild<QObject*>("plants")),
      table_(new PlantTable()) {
    table_->setParent(plants_.model);
    plants_.model->setProperty("instancing", QVariant::fromValue<QQuick3DInstancing*>(table_));
    for (QObject* model : root.findChildren<QObject*>("land")) {
        land_.emplace_back(model);
        grounds_.emplace_back(model->findChild<QObject*>("ground"));
        heatMaps_.emplace_back(model->findChild<QObject*>("heatMaps"));
    }
    Picture(root.findChild<QObject*>("noise")).show(noisePicture());
    Picture(root.findChild<QObject*>("plantPictures")).show(plantPictures());
}

void SceneGraph::light(const Lighting& lighting) const {
    const bool thermal = lighting.sensor == SensorKind::Thermal;
    QVector4D phosphor(1, 1, 1, thermal ? 1 : 0);
    if (lighting.sensor == SensorKind::NightSight) {
        phosphor = {0.5F, 1.15F, 0.5F, 1};
    }
    for (QObject* surface : root_->findChildren<QObject*>("surface")) {
        surface->setProperty("towardsKey", lighting.towardsKey);
        surface->setProperty("towardsSun", lighting.towardsSun);
        surface->setProperty("key", lighting.key);
        surface->setProperty("ambient", lighting.ambient);
        surface->setProperty("zenith", lighting.zenith);
        surface->setProperty("horizon", lighting.horizon);
        surface->setProperty("glow", lighting.glow);
        surface->setProperty("extinction", lighting.extinction);
        surface->setProperty("clearFor", lighting.clearFor);
        surface->setProperty("thermal", thermal ? 1.0 : 0.0);
        surface->setProperty("phosphor", phosphor);
    }
    auto* sky = root_->findChild<QObject*>("sky")->findChild<QObject*>("surface");
    sky->setProperty("towardsMoon", lighting.towardsMoon);
    sky->setProperty("moon", lighting.moon);
    sky->setProperty("stars", lighting.stars);
}

void SceneGraph::layLand(const SceneContent& content) {
    constexpr double grainPeriod = 32;
    const Point eye = content.camera.pose().place;
    const Point shift{std::fmod(eye.x, grainPeriod), -std::fmod(eye.y, grainPeriod)};
    const Box map = content.sheets.grid.bounds();
    for (std::size_t i = 0; i < land_.size(); ++i) {
        land_[i].show(content.land.at(i));
        if (i >= content.sheets.all.size()) {
            continue;
        }
        const Sheet& sheet = content.sheets.all[i];
        const Box& box = sheet.box;
        grounds_[i].show(sheet.ground);
        heatMaps_[i].show(sheet.heatMaps);
        QObject* surface = land_[i].surface;
        surface->setProperty(
            "sheet", fourOf({1 / box.width(), 1 / box.height()},
                            {(eye.x - box.low.x) / box.width(), (box.high.y - eye.y) / box.height()}));
        surface->setProperty("map", fourOf(shift + Point{map.low.x - eye.x, eye.y - map.high.y},
                                           shift + Point{map.high.x - eye.x, eye.y - map.low.y}));
        surface->setProperty("grainShift", fourOf(shift, {}).toVector2D());
        surface->setProperty("beyond", content.sheets.beyond);
        surface->setProperty("fringe", content.sheets.grid.cellSize);
        surface->setProperty("coatLift", 0.2 * content.detail.tolerance / content.camera.focalLength());
    }
}

void SceneGraph::fill(const SceneContent& content) {
    auto* camera = root_->findChild<QObject*>("camera");
    camera->setProperty("rotation", content.camera.rotation());
    camera->setProperty("fieldOfView", content.camera.pose().lens);
    camera->setProperty("clipNear", content.camera.pose().nearest);
    light(content.lighting);
    layLand(content);
    solids_.show(content.solids);
    table_->show(content.plants);
    plants_.model->setProperty("visible", !content.plants.empty());
}

} // namespace defilade::ui
