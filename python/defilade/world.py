"""A run in progress."""

import json
import operator
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from .arrays import Layer, Table, layer_of, table_of
from .minds import Mind, wrapped
from .scenario import Editable, Scenario, held_by
from .values import PathLike, path_of


class World(Editable):
    """A run of a scenario, from its start. A change to it takes effect at the next step, and is kept in its replay.

    `minds` gives some units, by name, a function for a mind. If one raises an exception, its unit goes on as it was,
    the tick is finished, and the exception comes out of run() or step(). The world can then go on.
    Ctrl+C changes no result.
    """

    def __init__(self, scenario: Scenario, minds: Mapping[str, Mind] | None = None) -> None:
        self._held = _core.begin(held_by(scenario), wrapped(minds))

    def _current(self) -> _core.Scenario:
        return self._held.scenario()

    def _revise(self, revised: _core.Scenario) -> None:
        self._held.edit(revised)

    def run(self, until: float | None = None) -> None:
        """Goes on until that many seconds from the start; or else until it is finished."""
        self._held.run(None if until is None else float(until))

    def step(self, ticks: int = 1) -> None:
        """Goes on by that many ticks, finished or not."""
        self._held.step(operator.index(ticks))

    def copy(self) -> "World":
        """One that goes on by itself, exactly as this would."""
        twin = object.__new__(type(self))
        twin._held = self._held.copy()
        return twin

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, _: Any) -> "World":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("A World cannot be pickled. Send its scenario, and make the World there; or save its replay.")

    def __repr__(self) -> str:
        return f"<World of {self['name']!r}, at {self.time:g} s>"

    @property
    def time(self) -> float:
        """Seconds from the start."""
        return self._held.state()[0]

    @property
    def finished(self) -> bool:
        """True once every unit with a goal has an outcome and any battle or plan is over, or at the time limit."""
        return self._held.state()[1]

    @property
    def hash(self) -> str:
        """Of this moment and every event before it, as the command line prints it."""
        return self._held.hash()

    @property
    def scenario(self) -> Scenario:
        """A copy, with the changes that have been made in the run."""
        return Scenario(self._held.scenario())

    @property
    def units(self) -> Table:
        """Where each is now, and how it stands."""
        return table_of(["id", "side", "x", "y", "outcome", "distance_m"], self._held.units())

    @property
    def tracks(self) -> Table:
        """Each unit's poses so far, with the columns of an export's tracks. `start` and `end` are in UTC."""
        columns = self._held.tracks()
        for name in ("start", "end"):
            columns[name] = list(np.array(columns[name], "datetime64[ms]"))
        return columns

    @property
    def events(self) -> Table:
        """All that has happened so far."""
        rows = [(event["time_s"], event["kind"], event["unit"], event.get("other"),
                 *(event["position"] or (np.nan, np.nan)), event["text"]) for event in self.report()["events"]]
        return table_of(["time_s", "kind", "unit", "other", "x", "y", "text"], rows)

    def report(self) -> dict[str, Any]:
        """What `defilade-cli run --json` prints."""
        report: dict[str, Any] = json.loads(self._held.report())
        return report

    def layer(self, name: str, unit: str | None = None) -> Layer:
        """One of LAYERS at this moment, for that unit or else for the first that plans routes."""
        return layer_of(self._held.layer(name, unit), self.grid)

    def save_replay(self, path: PathLike) -> None:
        """Writes the run so far, for the editor. It keeps what Python minds decided, and so needs no Python."""
        self._held.save_replay(path_of(path))

    def export(self, path: PathLike, side: str | None = None) -> None:
        """Writes the run so far in the format of that ending, such as .gpkg. `side` is as for the command line."""
        self._held.export(path_of(path), side)
