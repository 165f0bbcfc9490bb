"""A unit's mind as a function from its percepts to a decision."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from . import _core

Place = tuple[float, float]


@dataclass(frozen=True)
class Contact:
    """An opponent or a neutral, as the unit last saw it, heard it or was told of it, `age` seconds ago."""

    id: str
    position: Place
    velocity: Place
    distance: float
    in_sight: bool
    heard: bool
    neutral: bool
    age: float


@dataclass(frozen=True)
class Percepts:
    """All that a mind may know, in metres and seconds. It is asked at each look round: once a second, by default.

    heading    Degrees clockwise from the top of the map.
    light      From 0 to 1, as is tiredness.
    watched    It believes that an opponent could see it here.
    under_way  It is on its way to where it decided to go, hide or flee; and `blocked` if there is no way there.
    draw       A random number from 0 to 1, which the scenario's seed decides.
    memory     Its own, to change. It is pickled between looks, so each copy of a world and each trial has its own.
    """

    unit: str
    time: float
    position: Place
    heading: float
    speed: float
    goal: Place | None
    contacts: list[Contact]
    ground: str
    light: float
    watched: bool
    under_way: bool
    blocked: bool
    tiredness: float
    wants_rest: bool
    can_fire: bool
    following: bool
    commanded: bool
    draw: float
    memory: dict[Any, Any]


@dataclass(frozen=True)
class Decision:
    """It holds until the mind is next asked.

    action   For a follower or a commanded unit, "follow-route" is to do as it is led.
    place    For "go-to". It goes as near as it can.
    fire_at  A contact's id. It fires only at one in sight, and not while it runs.
    reason   For the run's events, after the unit's name, as in "waits for the patrol to pass".
    """

    action: Literal["follow-route", "stay", "go-to", "hide", "flee", "rest", "give-up"] = "follow-route"
    place: Place | None = None
    gait: Literal["walk", "run", "crawl"] = "walk"
    fire_at: str | None = None
    reason: str = ""


Mind = Callable[[Percepts], Decision | None]
"""None follows the route."""

Wrapped = Callable[[dict[str, Any], bytes], tuple[str, float, float, str, str, str, bytes]]


def _wrapped(mind: Mind) -> Wrapped:
    if not callable(mind):
        raise TypeError(f"A mind is a function from percepts to a decision, and not a {type(mind).__name__}.")

    def think(fields: dict[str, Any], kept: bytes) -> tuple[str, float, float, str, str, str, bytes]:
        fields["contacts"] = [Contact(**contact) for contact in fields["contacts"]]
        percepts = Percepts(**fields, memory=pickle.loads(kept) if kept else {})
        answer = mind(percepts)
        decision = Decision() if answer is None else answer
        if not isinstance(decision, Decision):
            raise TypeError(f"The mind of {percepts.unit} must return a Decision or None, and not {decision!r}.")
        if (decision.action == "go-to") != (decision.place is not None):
            raise _core.Error('A decision to "go-to" needs a place, and no other takes one.')
        x, y = (0, 0) if decision.place is None else decision.place
        return (str(decision.action), float(x), float(y), str(decision.gait), str(decision.fire_at or ""),
                str(decision.reason), pickle.dumps(percepts.memory) if percepts.memory else b"")

    return think


def wrapped(minds: Mapping[str, Mind] | None) -> dict[str, Wrapped]:
    return {unit: _wrapped(mind) for unit, mind in (minds or {}).items()}
