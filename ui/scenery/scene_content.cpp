#include "ui/scenery/scene_content.h"

#include "ui/scenery/structures.h"

namespace defilade::ui {
namespace {

/// Beyond this many vertices, the farther solids are left out. It is for a tile of one pixel.
constexpr double solidsBudget = 1.2e8;

/// Returns the vertices that it added.
std::span<Vertex> append(SceneMesh& whole, const SceneMesh& part, const Camera& camera) {
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    const std::span<Vertex> added = std::span(whole.vertices).subspan(first);
    for (Vertex& vertex : added) {
        vertex.position = camera.toScene(part.placeOf(vertex.position), vertex.position.y());
    }
    const std::size_t firstIndex = whole.indices.size();
    whole.indices.resize(firstIndex + part.indices.size());
    std::ranges::transform(part.indices, std::span(whole.indices).subspan(firstIndex).begin(),
                           [first](std::uint32_t index) { return index + first; });
    return added;
}

/// Nothing if it would not show.
std::optional<PlantInstance> instanceOf(const Plant& plant, const SceneContent& scene, const Sheet& sheet) {
    const Camera& camera = scene.camera;
    const QVector3D foot = camera.toScene(plant.place, plant.ground);
    const QVector3D half(plant.width / 2, plant.height / 2, plant.width / 2);
    const QVector3D middle = foot + QVector3D(0, half.y(), 0);
    // Nobody stands with their face in a bush.
    if ((std::abs(middle.y()) < half.y() && foot.x() * foot.x() + foot.z() * foot.z() < 4) ||
        !camera.mayShow(middle, half)) {
        return std::nullopt;
    }
    QVector4D colour(sharesOf(plant.colour),
                     scene.sheets.shadows->sunlightAt(plant.place, 0.7 * plant.height));
    if (!isTree(plant.species)) {
        const double pixels = std::max(plant.height, half.x()) * camera.focalLength() / middle.length();
        const double least = scene.detail.tilePixels / 60;
        if (pixels < least) {
            return std::nullopt;
        }
        const QVector4D ground = sheet.groundAt(plant.place);
        if (plant.species == Species::Grass) {
            // It takes the ground's colour as it gets small, and so ends at no line.
            colour =
                ground + (colour - ground) * static_cast<float>(std::min(0.35, (pixels / least - 1) / 10));
        }
        colour.setW(std::min(1.0F, ground.w() / std::max(scene.lighting.towardsKey.y(), 0.05F)));
    }
    return PlantInstance{{{{plant.width, 0, 0, foot.x()},
                           {0, plant.height, 0, foot.y()},
                           {0, 0, static_cast<float>(plant.species) + 1, foot.z()}}},
                         colour,
                         sheet.heatMapsAt(plant.place)};
}

/// True if the thick of it is on the line from the camera to that point of the scene.
bool screens(const Plant& plant, const Camera& camera, QVector3D point) {
    const QVector3D foot = camera.toScene(plant.place, plant.ground);
    const float share = (foot.x() * point.x() + foot.z() * point.z()) /
                        std::max(point.x() * point.x() + point.z() * point.z(), 1e-3F);
    const QVector3D passes = point * share - foot;

    return share > 0 && share < 1.02F && std::hypot(passes.x(), passes.z()) < 0.45F * plant.width &&
           passes.y() < plant.height;
}

void addPlants(SceneContent& scene, const Tile& tile, const Sheet& sheet, std::optional<QVector3D> inSight) {
    const std::size_t first = scene.plants.size();
    for (const Plant& plant : tile.plants) {
        if (const std::optional<PlantInstance> instance = instanceOf(plant, scene, sheet);
            instance && !(inSight && screens(plant, scene.camera, *inSight))) {
            scene.plants.push_back(*instance);
        }
    }
    // The nearest first, so that what they hide need not be shaded.
    if (tile.square.width() < 120) {
        std::ranges::sort(std::span(scene.plants).subspan(first), {}, [](const PlantInstance& plant) {
            return plant.placing[0].w() * plant.placing[0].w() + plant.placing[2].w() * plant.placing[2].w();
        });
    }
}

/// The faces that are towards the light, laid flat as a part of the land.
SceneMesh shadowOf(const SceneMesh& model, const Scenery& land, QVector3D light) {
    SceneMesh shadow{model.origin};
    const double ground = land.heightAt(model.origin);
    const Point cast = Point{-light.x(), light.z()} * (1 / std::max(light.y(), 0.25F));
    for (const Vertex& vertex : model.vertices) {
        const Point place =
            model.placeOf(vertex.position) + cast * std::max(0.0, vertex.position.y() - ground);
        shadow.vertices.push_back({.position = shadow.at(place, land.heightAt(place)), .surface = {4, 1}});
    }
    shadow.indices = model.indices;
    return shadow;
}

void addFigures(SceneContent& scene, const std::vector<Figure>& figures) {
    const Camera& camera = scene.camera;
    const Scenery& land = *camera.land();
    std::vector<std::pair<float, const Figure*>> shown;
    for (const Figure& figure : figures) {
        const QVector3D foot = camera.toScene(figure.place, land.heightOnLevel(figure.place, figure.level));
        const auto size =
            static_cast<float>(std::max(figure.height, figure.platform == Platform::Foot ? 1.7 : 5));
        if (const double pixels = size * camera.focalLength() / foot.length();
            pixels > scene.detail.tolerance && camera.mayShow(foot, QVector3D(1, 1, 1) * 2 * size)) {
            shown.emplace_back(foot.length(), &figure);
        }
    }
    std::ranges::stable_sort(shown, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [away, figure] : shown) {
        if (static_cast<double>(scene.solids.vertices.size()) > solidsBudget / scene.detail.tilePixels / 3) {
            break;
        }
        const SceneMesh model = modelOf(*figure, land);
        const std::size_t sheet = scene.sheets.indexFor(Box{figure->place, figure->place}.grown(15));
        float sunlight = scene.sheets.shadows->sunlightAt(figure->place, figure->height);
        if (scene.lighting.castsShadows && figure->level == WayLevel::Ground) {
            sunlight *= std::min(1.0F, 0.25F + scene.sheets.all[sheet].groundAt(figure->place).w() /
                                                   std::max(scene.lighting.towardsKey.y(), 0.05F));
            if (figure->height * camera.focalLength() / away > 8 * scene.detail.tolerance) {
                append(scene.land.at(sheet), shadowOf(model, land, scene.lighting.towardsKey), camera);
            }
        }
        for (Vertex& vertex : append(scene.solids, model, camera)) {
            vertex.colour.setW(sunlight);
        }
    }
}

void addStructures(SceneContent& scene, const SceneMesh& part) {
    const Scenery& land = *scene.camera.land();
    const std::span<Vertex> added = append(scene.solids, part, scene.camera);
    for (std::size_t i = 0; i < added.size(); ++i) {
        const Point place = part.placeOf(part.vertices[i].position);
        added[i].colour.setW(scene.sheets.shadows->sunlightAt(
            place, std::max(0.0, part.vertices[i].position.y() - land.heightAt(place))));
    }
}

} // namespace

SceneContent SceneBuilder::build(const SceneRequest& request, const Sheets& sheets, const Detail& detail) {
    if (!tiles_ || tiles_->land() != request.camera.land()) {
        tiles_.emplace(request.camera.land());
    }
    SceneContent scene{request.camera, request.lighting, detail, sheets};
    const LandTiles::Choice choice = tiles_->choose(request.camera, detail);
    for (const Tile* tile : choice.tiles) {
        const std::size_t sheet = sheets.indexFor(tile->square);
        append(scene.land.at(sheet), tile->land, request.camera);
        addPlants(scene, *tile, sheets.all[sheet], request.inSight);
    }
    addFigures(scene, request.figures);
    if (request.inTunnel) {
        append(scene.solids, tunnelsNear(*request.camera.land(), request.camera.pose().place),
               request.camera);
    }
    for (const SceneMesh* part : choice.structures) {
        if (static_cast<double>(scene.solids.vertices.size()) < solidsBudget / detail.tilePixels) {
            addStructures(scene, *part);
        }
    }
    return scene;
}

} // namespace defilade::ui
