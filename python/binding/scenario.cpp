#include "core/base/text.h"
#include "core/facade/own_files.h"
#include "core/facade/scenarios.h"
#include "core/gis/locator.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"
#include "python/binding/calls.h"

#include <cstring>

namespace defilade::python {
namespace {

HeldScenario loadHeld(const std::string& path, bool allowOutside) {
    const auto file = std::make_shared<ScenarioFile>(accept(patiently([&](const std::stop_token& /*stop*/) {
        return loadScenario(path, allowOutside ? Outside::Agreed : Outside::NotAgreed);
    })));
    return {{file, &file->scenario}, file};
}

/// Columns, rows, the size of a cell, and the north-west corner.
using GridFigures = std::tuple<int, int, double, double, double>;

HeldScenario fromArrays(const GridFigures& figures, const std::string& crs, const std::string& heights,
                        const std::string& codes) {
    const auto [columns, rows, cellSize, west, north] = figures;
    const Grid grid{columns, rows, cellSize, {west, north}};
    const auto rasterOf = [&](const Path& name) {
        const std::string& bytes = name == "elevation" ? heights : codes;
        if (bytes.size() != grid.cells().count() * sizeof(float)) {
            throw Failure("It is not of the same shape as the elevation.");
        }
        std::vector<float> values(grid.cells().count());
        std::memcpy(values.data(), bytes.data(), bytes.size());
        return geoRasterOf(grid, crs, std::move(values));
    };
    const TerrainFiles files = accept(patiently([&](const std::stop_token& /*stop*/) {
        return loadTerrain({"elevation", codes.empty() ? "" : "ground"}, rasterOf);
    }));
    return {std::make_shared<Scenario>(Scenario{.terrain = files.terrain})};
}

HeldScenario afterSettings(const HeldScenario& held, const std::vector<std::string>& settings) {
    Scenario changed = accept(withSettings(*held.value, settings));
    tell(checkValues(changed));
    return held.with(std::move(changed));
}

py::dict settingsIn(const HeldScenario& held, const std::string& start) {
    py::dict all;
    for (const Setting& setting : settingsOf(*held.value)) {
        if (setting.path.starts_with(start)) {
            const bool whole = setting.description.kind == Description::Kind::Integer;
            all[py::str(setting.path)] = whole ? py::int_(objectOf(setting.value)) : objectOf(setting.value);
        }
    }
    return all;
}

void saveHeld(const HeldScenario& held, const std::string& path) {
    if (!held.value->thinkers.empty()) {
        throw Failure(
            "A scenario file cannot hold a Python function. Save the replay, which keeps what it decided.");
    }
    std::error_code absent;
    const bool inPlace = held.source && std::filesystem::equivalent(held.source->path, path, absent);
    if (!inPlace) {
        held.requireCopiable();
        requireReplaceable(path, lowered(path).ends_with(".zip") ? packKind : scenarioKind);
    }
    // Other rules go into a file of their own, and not over those that it was loaded with.
    const bool keepsFiles =
        inPlace && !held.source->packed && held.source->scenario.rules == held.value->rules;
    const Author author = inPlace && !isAsCommandLeftIt(path) ? Author::Person : Author::Command;
    patiently([&](const std::stop_token& /*stop*/) {
        saveScenario(*held.value, path, keepsFiles ? held.source.get() : nullptr, author);
    });
}

} // namespace

void defineScenario(py::module_& module) {
    py::class_<HeldScenario>(module, "Scenario")
        .def("with_settings", afterSettings)
        .def("with_items",
             [](const HeldScenario& held, const std::string& clipping) {
                 return held.with(accept(withItems(*held.value, clipping)));
             })
        .def("without",
             [](const HeldScenario& held, const std::string& list, const std::string& name) {
                 return held.with(withoutItem(*held.value, list, name));
             })
        .def("settings", settingsIn)
        .def("save", saveHeld)
        .def("grid", [](const HeldScenario& held) {
            const Terrain& terrain = held.value->terrain;
            return py::make_tuple(terrain.grid.columns, terrain.grid.rows, terrain.grid.cellSize,
                                  terrain.grid.origin.x, terrain.grid.origin.y, terrain.crs);
        });
    module.def("load", loadHeld);
    module.def("from_arrays", fromArrays);
}

} // namespace defilade::python
