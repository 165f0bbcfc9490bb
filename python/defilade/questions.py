"""The commander's questions, and studies."""

import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _core
from .arrays import Layer, Table, layer_of, table_of
from .minds import Mind, wrapped
from .scenario import Scenario, held_by
from .values import PathLike, json_of, path_of, text_of


@dataclass(frozen=True)
class Answer:
    """What ask() gives."""

    sentence: str
    report: dict[str, Any] = field(repr=False)
    """What `defilade-cli ask --json` prints."""
    maps: dict[str, Layer] = field(repr=False)
    scenario: Scenario = field(repr=False)
    """With any posts or weights that it proposes."""


def ask(scenario: Scenario, question: str, **options: Any) -> Answer:
    """Answers one of QUESTIONS, with the options of `defilade-cli ask`, such as unit="scout" and trials=100.

    Write from_=(x, y) for --from, and vary={path: (low, high)}. Each of `routes` is a file, or a list of places.
    """
    given: dict[str, list[str]] = {}
    lines: list[list[tuple[float, float]]] = []
    for name, value in options.items():
        if name == "routes":
            routes: list[Any] = [value] if isinstance(value, str | os.PathLike) else list(value)
            given[name] = [text_of(route) for route in routes if isinstance(route, str | os.PathLike)]
            lines = [[(x, y) for x, y in route] for route in routes if not isinstance(route, str | os.PathLike)]
        elif name == "vary":
            given[name] = [f"{path}={low}:{high}" for path, (low, high) in value.items()]
        elif name == "from_":
            given["from"] = [text_of(value).strip("[]").replace(" ", "")]
        elif value is not None and value is not False:
            given[name] = [text_of(value)]
    text, maps, proposed = _core.ask(held_by(scenario), question, given, lines)
    report = json.loads(text)
    return Answer(report["sentence"], report, {name: layer_of(values, scenario.grid) for name, values in maps.items()},
                  Scenario(proposed))


class Findings:
    """What study() gives."""

    def __init__(self, held: _core.Findings) -> None:
        self._held = held
        self.trials: Table = table_of(*held.rows())
        """A row for each trial, with the columns of trials.csv, and its hash."""
        self.summary: dict[str, Any] = json.loads(held.summary())
        """What summary.json holds."""

    def scenario(self, row: int) -> Scenario:
        """Just what the trial in that row ran, with any minds."""
        count = len(self.trials["trial"])
        if not -count <= row < count:
            raise IndexError(f"There is no row {row}: the study has {count} trials.")
        return Scenario(self._held.scenario(row % count))

    def __repr__(self) -> str:
        return f"<Findings of {len(self.trials['trial'])} trials>"


def study(source: Scenario | PathLike, *, trials: int | None = None, seed: int | None = None, jobs: int | None = None,
          folder: PathLike | None = None, minds: Mapping[str, Mind] | None = None, allow_outside: bool = False,
          **design: Any) -> Findings:
    """Runs a study file; or a scenario, with the keys of such a file as `design`, as in sweeps=[{...}].

    With a `folder`, it writes what `defilade-cli study` does, and goes on from any trials that are there. Trials run
    on `jobs` threads, so a mind should keep all its state in its memory. Its exception fails that trial alone.
    """
    if isinstance(source, Scenario):
        held = _core.design_study(held_by(source), json_of(design))
    elif design:
        raise _core.Error(f"A study file has its own design. Leave out {' and '.join(design)}, or give a scenario.")
    else:
        held = _core.load_study(path_of(source), allow_outside)
    options = {name: [text_of(value)] for name, value in {"trials": trials, "seed": seed, "jobs": jobs}.items()
               if value is not None}
    findings = Findings(held.run(options, None if folder is None else path_of(folder), wrapped(minds)))
    if errors := [error for error in findings.trials["error"] if error]:
        warnings.warn(f"{len(errors)} of the trials failed. The first: {errors[0]}", stacklevel=2)
    return findings
