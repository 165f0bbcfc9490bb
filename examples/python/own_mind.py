"""Builds a scenario from nothing, and gives its walker a mind that lies low while a patrol is near."""

import numpy as np

import defilade
from defilade import Decision, Percepts


def wary(percepts: Percepts) -> Decision | None:
    if any(contact.in_sight and contact.distance < 300 for contact in percepts.contacts):
        percepts.memory["safe_at"] = percepts.time + 60
    if percepts.time < percepts.memory.get("safe_at", 0):
        return Decision("stay", gait="crawl", reason="lies low until the patrol has gone")
    return None


north, east = np.mgrid[0:100, 0:150]
scenario = defilade.Scenario.from_arrays(6 * np.sin(east / 25) * np.cos(north / 30), cell_size=10)
scenario["start"] = "2025-06-01T12:00"
scenario.add("units", id="walker", position=(50, 500), goal=(1450, 500))
scenario.add("units", id="patrol", side="red", position=(700, 100), patrol=[(700, 100), (700, 900)],
             sensor={"range": 150})

world = defilade.World(scenario, minds={"walker": wary})
world.run(until=3600)
print(*world.events["text"], sep="\n")
world.save_replay("wary.replay")
