"""Runs Defilade's scenarios and studies, with the same results as the command line.

    world = defilade.World(defilade.load("maps/ridge/ridge.scenario.json"))
    world.run(until=600)
    world.layer("f-cost", unit="scout")

Places are (x, y) in the map's metres, and times are seconds from the start.
"""

from . import _core
from ._core import Error
from .arrays import Grid, Layer, Table
from .minds import Contact, Decision, Mind, Percepts
from .questions import Answer, Findings, ask, study
from .scenario import Scenario, load
from .world import World

__version__ = _core.version
LAYERS = tuple(_core.layer_names)
QUESTIONS = tuple(_core.question_names)

__all__ = ["LAYERS", "QUESTIONS", "Answer", "Contact", "Decision", "Error", "Findings", "Grid", "Layer", "Mind",
           "Percepts", "Scenario", "Table", "World", "ask", "load", "study"]
