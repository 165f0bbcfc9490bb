// Steps a scenario from another program's own loop, and prints what happens.
#include "core/io/scenario_file.h"
#include "core/sim/world.h"

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "Usage: embed SCENARIO\n";
        return 2;
    }
    const defilade::Loaded<defilade::ScenarioFile> file = defilade::loadScenario(argv[1]);
    for (const defilade::Problem& problem : file.problems) {
        std::cerr << problem.text() << '\n';
    }
    if (!file.value) {
        return 1;
    }

    defilade::World world(std::make_shared<defilade::Scenario>(file.value->scenario));
    while (!world.finished()) {
        // To change anything on the way, pass a revised copy of *world.authored().
        world.step();
        for (const defilade::Event& event : world.events()) {
            std::cout << world.seconds() << " s: " << event.text << '\n';
        }
    }
    for (const defilade::Agent& agent : world.agents()) {
        std::cout << agent.unit.id.text << " has gone " << agent.body.travelled << " m.\n";
    }
    std::cout << defilade::formatHash(world.hash()) << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
