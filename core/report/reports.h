#pragma once

#include "core/analysis/explanation.h"
#include "core/analysis/pace_fit.h"
#include "core/analysis/route_card.h"
#include "core/base/problem.h"
#include "core/files/files.h"
#include "core/interop/dis/subscriber.h"
#include "core/record/parting.h"
#include "core/record/recording.h"
#include "core/route/route_planner.h"
#include "core/scenario/sky.h"

// What each command prints with --json. Scripts rely on these names: add to them, but never rename or remove
// one.
namespace defilade {

struct Imported;

std::string checkReport(const Problems& problems);

/// `route` is null if there is none, and `reason` then says why. `zoned` is as for factorsInPlay().
std::string routeReport(const Route* route, const Weights& weights, std::int64_t expanded, bool zoned = false,
                        double chanceSeen = 0, const std::string& reason = {});

std::string runReport(const Recording& recording);

/// As for a run, with `parting` and, as `other`, the report of the run that it is compared with.
std::string comparisonReport(const Recording& run, const Recording& other,
                             const std::optional<Parting>& parting);

/// As for a run, with `outsiders` and `datagrams`.
std::string exerciseReport(const Recording& recording, std::int64_t sent, const dis::Tally& tally);

std::string feedReport(std::int64_t sent, double seconds);

std::string notesReport(const Recording& recording);
std::string unitsReport(const Path& output, const Scenario& scenario, const Problems& problems);

std::string verifyReport(const Recording& recording, std::optional<Tick> firstDifference);

std::string viewshedReport(const Path& output, const Grid& grid, std::size_t seenCells);

/// `lists` are the files of units that were added, each with the encoding that it was read in.
std::string importReport(const Imported& imported,
                         const std::vector<std::pair<Path, std::string>>& lists = {});

std::string renderReport(const Path& output, int width, int height, double seconds);

std::string explanationReport(const Explanation& explanation);

std::string exportReport(const Path& output, std::uintmax_t bytes, const std::vector<std::string>& warnings);
std::string packReport(const Path& output, std::uintmax_t bytes);

std::string cardReport(const Path& output, const RouteCard& card, const Terrain& terrain);

std::string paceReport(const PaceFit& fit, bool onTheMap);

/// The sun and the moon at that time, and the almanac of its day.
std::string skyReport(Degrees site, const ClockTime& time, double light);

struct BenchmarkResult {
    std::size_t problems = 0;
    std::size_t wrong = 0;
    double meanMilliseconds = 0;
    double setupMilliseconds = 0;
    double meanExpanded = 0;
};

std::string benchmarkReport(const BenchmarkResult& result);

} // namespace defilade
