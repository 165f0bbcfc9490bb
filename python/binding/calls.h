#pragma once

#include "core/base/problem.h"
#include "core/io/scenario_file.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>

// What the parts of the module share. Nothing here is for users: python/defilade is.
namespace defilade::python {

namespace py = pybind11;

/// How often long work looks for Ctrl+C.
inline constexpr std::chrono::milliseconds heedEvery{20};

/// Throws what a signal's handler raises. It takes the interpreter's lock.
void heedSignals();

/// Lets go of the interpreter's lock while it lives. An interpreter that ends stops each, and waits for it,
/// as it would otherwise kill the thread in the middle of our code.
class Unlocked {
public:
    Unlocked();
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked();

private:
    PyThreadState* state_;
};

/// Throws Failure unless there is no file there, or only one of that kind that nobody has worked on.
void requireReplaceable(const Path& file, std::string_view kind);

/// Does `work` on another thread, without the interpreter's lock. At Ctrl+C it is stopped, and waited for.
template <class Work>
auto patiently(Work work) {
    const Unlocked unlocked;
    const std::stop_source stop;
    auto result = std::async(std::launch::async, work, stop.get_token());
    try {
        while (result.wait_for(heedEvery) != std::future_status::ready) {
            heedSignals();
        }
    } catch (const py::error_already_set&) {
        stop.request_stop();
        throw;
    }
    return result.get();
}

/// Throws Failure with the errors, if there are any. The rest become Python's warnings.
void tell(const Problems& problems);

template <class T>
T accept(Loaded<T> loaded) {
    tell(loaded.problems);
    return std::move(loaded.value.value());
}

/// A scenario, and the file that it was first loaded from, if any.
struct HeldScenario {
    ScenarioPtr value;
    std::shared_ptr<const ScenarioFile> source;

    HeldScenario with(Scenario changed) const {
        return {std::make_shared<Scenario>(std::move(changed)), source};
    }

    /// Throws Failure if it cannot be run.
    void requireReady() const;

    /// Throws Failure if it holds files from outside its folder that the user has not agreed to copy.
    void requireCopiable() const;
};

/// Those that python/defilade/minds.py has wrapped, by unit.
using MindFunctions = std::map<std::string, py::function>;

/// What becomes of a function's exception.
enum class Raising : std::uint8_t { AfterTheTick, FailsTheTrial };

Scenario withMinds(Scenario scenario, const MindFunctions& minds, Raising raising);

/// Throws the first exception that a mind has had on this thread, and forgets it.
void raiseWhatMindsDid();

/// As 32-bit floats, row by row from the north.
py::bytearray bytesOf(const Raster<float>& values);

py::object objectOf(const Value& value);

void defineScenario(py::module_& module);
void defineWorld(py::module_& module);
void defineQuestions(py::module_& module);

} // namespace defilade::python
