#pragma once

#include "core/files/files.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>

// What the benchmarks share. Each is one iteration that times its own parts, and reports them as counters.
namespace defilade::bench {

template <class Work>
double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The value that `share` of them are no more than.
double percentile(std::vector<double> values, double share);

/// One who does the work once, and says how many milliseconds that took.
struct Runner {
    std::string name;
    std::function<double()> run;
};

/// Has each run in turn, `rounds` times. Reports each one's median as NAME_ms, and for each after the first,
/// the median of its ratio to the first as x_NAME. Those ratios are also returned.
std::vector<double> race(benchmark::State& state, int rounds, const std::vector<Runner>& runners);

/// An exception fails it, and the program.
void add(const std::string& name, const std::function<void(benchmark::State&)>& body);

/// Runs those that the arguments choose, and returns the program's exit status.
int runAll(int argc, char** argv);

/// Throws unless `holds`: a wrong answer has no speed.
void require(bool holds, const std::string& what);

void addRoutes(const Path& movingAi, const Path& warthog);
void addViewsheds();
void addAnswers();
/// `other` is a built checkout to compare with, and `exercise` a scenario that both can run. Either may be
/// empty.
void addRuns(const Path& other, const Path& exercise);

} // namespace defilade::bench
