#include "core/export/format.h"
#include "core/facade/options.h"
#include "core/facade/own_files.h"
#include "core/facade/scenarios.h"
#include "core/plans/check_plans.h"
#include "python/binding/calls.h"

#include <thread>

namespace defilade::python {

namespace {

// The interpreter's lock guards both.
bool exiting = false;
int longCalls = 0;

void refuseIfExiting() {
    if (exiting) {
        PyErr_SetNone(PyExc_SystemExit);
        throw py::error_already_set();
    }
}

void endLongCalls() {
    exiting = true;
    while (longCalls > 0 && PyErr_CheckSignals() == 0) {
        const py::gil_scoped_release unlocked;
        std::this_thread::sleep_for(heedEvery);
    }
}

PyThreadState* beginLongCall() {
    // The main thread may still want us, in a function of its own that runs at exit.
    if (const py::module_ threading = py::module_::import("threading");
        exiting && threading.attr("current_thread")().is(threading.attr("main_thread")())) {
        exiting = false;
    }
    refuseIfExiting();
    ++longCalls;
    return PyEval_SaveThread();
}

} // namespace

Unlocked::Unlocked() : state_(beginLongCall()) {}

Unlocked::~Unlocked() {
    PyEval_RestoreThread(state_);
    --longCalls;
}

void requireReplaceable(const Path& file, std::string_view kind) {
    std::error_code absent;
    if (std::filesystem::file_size(file, absent) == 0 || absent) {
        return;
    }
    const ExportFormat* format = exportFormatFor(file);
    if (kindOfOwnFile(file) != kind ||
        ((kind == scenarioKind || kind == packKind) && !isAsCommandLeftIt(file)) ||
        (format != nullptr && format->isAsExported != nullptr && !format->isAsExported(file))) {
        throw Failure(file.string() + " is there already, and is not " + std::string(kind) +
                      " as Defilade left it. Write to another file, or delete that one.");
    }
}

void heedSignals() {
    const py::gil_scoped_acquire locked;
    refuseIfExiting();
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
}

void tell(const Problems& problems) {
    std::string errors;
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error) {
            errors += (errors.empty() ? "" : "\n") + problem.text();
        }
    }
    if (!errors.empty()) {
        throw Failure(errors);
    }
    for (const Problem& problem : problems) {
        if (PyErr_WarnEx(PyExc_UserWarning, problem.text().c_str(), 2) != 0) {
            throw py::error_already_set();
        }
    }
}

void HeldScenario::requireReady() const {
    tell(patiently([&](const std::stop_token& /*stop*/) { return checkWhole(*value); }));
}

void HeldScenario::requireCopiable() const {
    if (source) {
        requireAgreement(*source, source->path, "allow_outside=True as you load it");
    }
}

py::bytearray bytesOf(const Raster<float>& values) {
    const std::vector<float> all = values.read(values.cells());
    return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(float)};
}

py::object objectOf(const Value& value) {
    return std::visit(
        []<class T>(const T& held) -> py::object {
            if constexpr (std::is_same_v<T, Point>) {
                return py::make_tuple(held.x, held.y);
            } else if constexpr (std::is_same_v<T, Polyline>) {
                py::list places;
                for (const Point place : held) {
                    places.append(py::make_tuple(place.x, place.y));
                }
                return places;
            } else {
                return py::cast(held);
            }
        },
        value);
}

} // namespace defilade::python

// NOLINTNEXTLINE: the macro is pybind11's.
PYBIND11_MODULE(_core, module) {
    using namespace defilade;
    module.attr("version") = DEFILADE_VERSION;
    const pybind11::handle error = pybind11::register_local_exception<Failure>(module, "Error");
    error.attr("__doc__") = "Something that Defilade cannot do, with the cause and the cure.";
    error.attr("__module__") = "defilade";
    pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const BadUsage& usage) {
            throw Failure(usage.what());
        }
    });
    pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(python::endLongCalls));
    python::defineScenario(module);
    python::defineWorld(module);
    python::defineQuestions(module);
}
