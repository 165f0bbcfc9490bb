#include "core/io/gis/import.h"

#include "app/cli/command.h"
#include "core/base/parameter.h"
#include "core/base/text.h"
#include "core/io/gis/geotiff.h"
#include "core/io/list_file.h"
#include "core/io/reports.h"
#include "core/io/scenario_file.h"
#include "core/sim/plans/check_plans.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

FeatureSource featureSourceFrom(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    if (std::error_code absent; equals == std::string::npos || std::filesystem::exists(text, absent)) {
        return {text};
    }
    return {text.substr(0, equals),
            static_cast<FeatureRole>(choiceAmong(featureRoleNames(), text.substr(equals + 1), "--features"))};
}

std::map<int, Ground> coverClassesFrom(const std::string& text) {
    std::map<int, Ground> classes;
    for (const std::string_view entry : text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
        const std::vector<std::string_view> parts = split(entry, '=');
        const std::optional<double> code = parseNumber(parts.front());
        if (parts.size() != 2 || !code || std::abs(*code) > 1e7) {
            throw BadUsage(fmt::format("--classes: {} is not allowed here. Write it as in 1=water,2=forest.",
                                       inQuotes(entry)));
        }
        classes[static_cast<int>(*code)] =
            allGrounds.at(choiceAmong(groundNames(), parts.back(), "--classes"));
    }
    return classes;
}

ImportRequest requestFrom(const Arguments& arguments) {
    const std::vector<std::string> tiles = arguments.all("DEM");
    ImportRequest request{.elevation = {tiles.begin(), tiles.end()},
                          .cover = arguments.text("--cover"),
                          .coverClasses = coverClassesFrom(arguments.text("--classes")),
                          .crs = arguments.text("--crs"),
                          .cellSize = arguments.number("--cell", Grid::smallestCell, Grid::largestCell),
                          .backdrop = arguments.text("--backdrop")};
    std::ranges::transform(arguments.all("--features"), std::back_inserter(request.features),
                           featureSourceFrom);
    if (arguments.has("--z-unit")) {
        request.heightUnit =
            static_cast<HeightUnit>(choiceAmong({"m", "ft"}, arguments.text("--z-unit"), "--z-unit"));
    }
    if (arguments.has("--crop")) {
        const Value corners = Description{.kind = Description::Kind::Places}.parse(arguments.text("--crop"));
        const auto* points = std::get_if<Polyline>(&corners);
        if (points == nullptr || points->size() != 2) {
            throw BadUsage(
                "--crop: Write it as WEST,SOUTH,EAST,NORTH, in the metres of the map that is being made.");
        }
        request.crop = boundsOf(*points);
    }
    return request;
}

Imported importOrExplain(const ImportRequest& request) {
    Imported imported;
    try {
        imported =
            importScenario(request, [said = std::string()](std::string_view doing, double /*share*/) mutable {
                if (std::exchange(said, doing) != doing) {
                    fmt::print(stderr, "{}…\n", doing);
                }
            });
    } catch (const MissingCrs& missing) {
        throw Failure(
            fmt::format("{} Say which with --crs, as in --crs {}.", missing.what(), missing.likely));
    }
    std::vector<std::string> strange;
    for (const auto& [code, kind] : imported.cover) {
        if (!kind.ground) {
            strange.push_back(std::to_string(code) + (kind.name.empty() ? "" : " (" + kind.name + ')'));
        }
    }
    if (!strange.empty()) {
        throw Failure(fmt::format(
            "{}: There is no telling what ground these of its classes are: {}. Say with --classes, as in "
            "--classes {}=forest.",
            request.cover.string(), listOf(strange, "and"), split(strange.front(), ' ').front()));
    }
    return imported;
}

Exit doImport(const Arguments& arguments) {
    const ImportRequest request = requestFrom(arguments);
    const Path output = arguments.text("--output");
    std::vector<Path> inputs = request.elevation;
    inputs.insert(inputs.end(), {request.cover, request.backdrop});
    std::ranges::transform(request.features, std::back_inserter(inputs), &FeatureSource::file);
    std::ranges::copy(arguments.all("--list"), std::back_inserter(inputs));
    refuseToOverwrite(inputs, output);

    Imported imported = importOrExplain(request);
    for (const std::string& list : arguments.all("--list")) {
        Loaded<Scenario> loaded = withListAdded(imported.scenario, list);
        if (loaded.value) {
            std::ranges::transform(std::exchange(loaded.problems, {}), std::back_inserter(imported.warnings),
                                   &Problem::text);
        }
        imported.scenario = accept(std::move(loaded));
    }
    for (const Problem& problem : checkReadiness(imported.scenario)) {
        imported.warnings.push_back(problem.text());
    }
    for (const std::string& warning : imported.warnings) {
        tell({{"", warning, Severity::Warning}});
    }
    saveScenario(imported.scenario, output);
    const Terrain& terrain = imported.scenario.terrain;
    const auto [lowest, highest] = terrain.heightRange();
    arguments.answer(
        importReport(terrain, imported.warnings),
        fmt::format("Wrote {}: {} by {} cells of {} m in {}, from {:.0f} to {:.0f} m high.\n",
                    output.string(), terrain.grid.columns, terrain.grid.rows, terrain.grid.cellSize,
                    terrain.crs.empty() ? "plain metres" : nameOfCrs(terrain.crs), lowest, highest));
    return Exit::Done;
}

} // namespace

Command importCommand() {
    return {
        "import",
        "Make a scenario out of GIS files, in any format and coordinate system.",
        {{"DEM", "FILE...", "Elevation tiles, or archives of them; or a Moving AI map.",
          Option::Use::Several},
         {"--cover", "RASTER", "Land cover. NLCD, ESA WorldCover and CORINE are recognised."},
         {"--classes", "CODE=GROUND,...", "What the cover's codes stand for, as in 1=water,2=forest."},
         {"--features", "VECTOR[=ROLE]",
          "Roads, rivers, woods and buildings; may be repeated. ROLE is " + listOf(featureRoleNames()) + '.',
          Option::Use::Repeated},
         {"--backdrop", "RASTER", "A georeferenced map or photograph to show on the land."},
         {"--list", "FILE.csv", "Units and danger areas, a row each. May be repeated.",
          Option::Use::Repeated},
         {"--cell", "M", "The size of the map's cells (about that of the source's)."},
         {"--crop", "W,S,E,N", "Keep only this part, in the metres of the map that is being made."},
         {"--crs", "CRS",
          "The coordinate system of files that do not say, as in EPSG:4326; or local for plain metres."},
         {"--z-unit", "m|ft", "What the heights are in, if the file is silent or wrong."},
         {"-o,--output", "SCENARIO", "The scenario to write. Its rasters go beside it.",
          Option::Use::Required}},
        doImport};
}

} // namespace defilade::cli
