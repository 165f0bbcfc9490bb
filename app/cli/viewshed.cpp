#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/gis/geotiff.h"
#include "core/io/scenario_file.h"
#include "core/report/reports.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Exit doViewshed(const Arguments& arguments) {
    Viewpoint viewpoint{placeOf(arguments, "--at")};
    viewpoint.sensor.eyeHeight = arguments.number("--eye", 0, 1e5).value_or(viewpoint.sensor.eyeHeight);
    viewpoint.sensor.range = arguments.number("--range", 0, 1e9).value_or(viewpoint.sensor.range);
    const double target = arguments.number("--target", 0, 1e5).value_or(Unit().height);
    const Path output = arguments.text("--output");

    const Scenario scenario = openScenario(arguments, "SCENARIO").scenario;
    const Grid& grid = scenario.terrain.grid;
    if (!grid.contains(viewpoint.position)) {
        throw Failure("--at: " + offTheMap(grid, viewpoint.position));
    }
    const Viewshed viewshed = computeViewshed(scenario.terrain, scenario.grounds, viewpoint, target);
    Raster<std::uint8_t> seen(grid, 0);
    seen.write(viewshed.window, viewshed.seen);
    writeFile(output, encodeResultGeoTiff(grid, scenario.terrain.crs, seen));

    const auto count = static_cast<std::size_t>(std::ranges::count(viewshed.seen, 1));
    arguments.answer(viewshedReport(output, grid, count),
                     fmt::format("Wrote {}. Cells seen: {}.\n", output.string(), count));
    return Exit::Done;
}

} // namespace

Command viewshedCommand() {
    return {"viewshed",
            "Write what can be seen from one place as a GeoTIFF: 1 seen, 0 not.",
            {scenarioArgument(),
             {"--at", "X,Y", "Where the observer stands.", Option::Use::Required},
             {"--eye", "M", "The eye's height above bare ground (1.7)."},
             {"--target", "M", "The height above bare ground of what is looked for (1.7)."},
             {"--range", "M", "How far to look (3000)."},
             {"-o,--output", "OUT.tif", "The raster to write.", Option::Use::Required},
             outsideOption()},
            doViewshed};
}

} // namespace defilade::cli
