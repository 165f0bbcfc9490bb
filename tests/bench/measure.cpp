#include "tests/bench/measure.h"

#include <algorithm>
#include <cmath>

namespace defilade::bench {
namespace {

bool& anyFailed() {
    static bool failed = false;
    return failed;
}

} // namespace

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(
        static_cast<std::size_t>(std::max(1.0, std::ceil(share * static_cast<double>(values.size())))) - 1);
}

std::vector<double> race(benchmark::State& state, int rounds, const std::vector<Runner>& runners) {
    std::vector<std::vector<double>> times(runners.size());
    std::vector<std::vector<double>> ratios(runners.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            times[i].push_back(runners[i].run());
            ratios[i].push_back(times[i].back() / times[0].back());
        }
    }
    std::vector<double> medians;
    for (std::size_t i = 0; i < runners.size(); ++i) {
        state.counters[runners[i].name + "_ms"] = percentile(times[i], 0.5);
        if (i > 0) {
            state.counters["x_" + runners[i].name] = medians.emplace_back(percentile(ratios[i], 0.5));
        }
    }
    return medians;
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& body) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
    benchmark::RegisterBenchmark(name.c_str(),
                                 [body](benchmark::State& state) {
                                     while (state.KeepRunning()) {
                                         try {
                                             body(state);
                                         } catch (const std::exception& error) {
                                             anyFailed() = true;
                                             state.SkipWithError(error.what());
                                         }
                                     }
                                 })
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
}

int runAll(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
    return anyFailed() ? 1 : 0;
}

void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error("It is not so that " + what + '.');
    }
}

} // namespace defilade::bench
