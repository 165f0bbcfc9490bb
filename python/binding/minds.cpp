#include "core/facade/scenarios.h"
#include "core/mind/script/script_mind.h"
#include "python/binding/calls.h"

namespace defilade::python {
namespace {

std::exception_ptr& mindsException() {
    thread_local std::exception_ptr first;
    return first;
}

py::dict perceptsOf(const Situation& situation, double draw) {
    using namespace py::literals;
    const Body& body = *situation.body;
    py::list contacts;
    for (const Contact& contact : situation.beliefs->contacts()) {
        contacts.append(py::dict("id"_a = contact.last.id.text, "position"_a = objectOf(contact.place()),
                                 "velocity"_a = objectOf(contact.last.velocity),
                                 "distance"_a = distance(body.position, contact.place()),
                                 "in_sight"_a = contact.inSight, "heard"_a = contact.last.heard,
                                 "neutral"_a = contact.last.neutral,
                                 "age"_a = situation.now - contact.seenAt));
    }
    const SideTrip trip = situation.sideTrip;
    return py::dict("unit"_a = situation.unit->id.text, "time"_a = situation.now,
                    "position"_a = objectOf(body.position), "heading"_a = bearingOf(body.facing),
                    "speed"_a = body.speed,
                    "goal"_a = situation.unit->goal ? objectOf(*situation.unit->goal) : py::none(),
                    "contacts"_a = contacts, "ground"_a = nameOf(situation.ground),
                    "light"_a = situation.visibility.light, "watched"_a = situation.watched,
                    "under_way"_a = trip == SideTrip::UnderWay, "blocked"_a = trip == SideTrip::Impossible,
                    "tiredness"_a = body.tiredness.level, "wants_rest"_a = body.tiredness.wantsRest(),
                    "can_fire"_a = situation.canFire(), "following"_a = situation.following,
                    "commanded"_a = situation.commanded, "draw"_a = draw);
}

ScriptLine askFunction(const py::function& function, const Situation& situation, std::string& memory,
                       double draw) {
    const auto [action, x, y, gait, fireAt, reason, kept] =
        function(perceptsOf(situation, draw), py::bytes(memory))
            .cast<std::tuple<std::string, double, double, std::string, std::string, std::string,
                             std::string>>();
    ScriptLine line = ScriptLine::of(situation.now, action, {x, y}, gait, fireAt, reason);
    memory = kept;
    return line;
}

/// Ctrl+C waits for the end of the tick, so that it changes no decision. A second one does not.
ScriptLine askUndisturbed(const py::function& function, const Situation& situation, std::string& memory,
                          double draw) {
    const py::gil_scoped_acquire locked;
    try {
        return askFunction(function, situation, memory, draw);
    } catch (const py::error_already_set& error) {
        if (!error.matches(PyExc_KeyboardInterrupt) || mindsException()) {
            throw;
        }
        mindsException() = std::current_exception();
    }
    return askFunction(function, situation, memory, draw);
}

Thinker thinkerOf(const py::function& given, Raising raising) {
    // The last owner may be on any thread.
    const std::shared_ptr<const py::function> function(new py::function(given),
                                                       [](const py::function* owned) {
                                                           const py::gil_scoped_acquire locked;
                                                           delete owned;
                                                       });
    return {[=](const Situation& situation, std::string& memory, double draw) -> std::optional<ScriptLine> {
        try {
            return askUndisturbed(*function, situation, memory, draw);
        } catch (const std::exception& error) {
            if (raising == Raising::FailsTheTrial) {
                throw Failure(error.what());
            }
            // A world that an exception has passed through is in no state to go on.
            if (!mindsException()) {
                mindsException() = std::current_exception();
            }
            return std::nullopt;
        }
    }};
}

} // namespace

Scenario withMinds(Scenario scenario, const MindFunctions& minds, Raising raising) {
    for (const auto& [name, function] : minds) {
        Unit& unit = *scenario.find(unitNamed(scenario, name, "minds").id);
        unit.mind = "script";
        unit.script.clear();
        scenario.thinkers[unit.id] = std::make_shared<Thinker>(thinkerOf(function, raising));
    }
    return scenario;
}

void raiseWhatMindsDid() {
    if (const std::exception_ptr first = std::exchange(mindsException(), nullptr)) {
        std::rethrow_exception(first);
    }
}

} // namespace defilade::python
