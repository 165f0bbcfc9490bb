"""A unit's mind as a function from its percepts to a decision."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from . import _core
from .values import json_of

Place = tuple[float, float]


@dataclass(frozen=True)
class Contact:
    """An opponent or a neutral, as the unit last saw it, heard it or was told of it."""

    id: str
    position: Place
    velocity: Place
    distance: float
    in_sight: bool
    heard: bool
    neutral: bool
    age: float
    """Seconds since then."""


@dataclass(frozen=True)
class Percepts:
    """All that a mind may know."""

    unit: str
    time: float
    position: Place
    heading: float
    """Degrees clockwise from the top of the map."""
    speed: float
    goal: Place | None
    contacts: list[Contact]
    ground: str
    light: float
    """From 0 to 1."""
    watched: bool
    """It believes that an opponent could see it here."""
    under_way: bool
    """It is on its way to where it decided to go, hide or flee."""
    blocked: bool
    """There is no way there."""
    tiredness: float
    wants_rest: bool
    can_fire: bool
    following: bool
    commanded: bool
    draw: float
    """A random number from 0 to 1, which the scenario's seed decides."""
    memory: dict[str, Any]
    """Its own, to change. It is kept as JSON, so that each copy of a world and each trial has its own."""


@dataclass(frozen=True)
class Decision:
    """It holds until the mind is next asked. For a follower or a commanded unit, "follow-route" is to do as it is led."""

    action: Literal["follow-route", "stay", "go-to", "hide", "flee", "rest", "give-up"] = "follow-route"
    place: Place | None = None
    """For "go-to"."""
    gait: Literal["walk", "run", "crawl"] = "walk"
    fire_at: str | None = None
    """A contact's id. It fires only at one in sight, and not while it runs."""
    reason: str = ""
    """For the run's events, after the unit's name, as in "waits for the patrol to pass"."""


Mind = Callable[[Percepts], Decision | None]
"""It is asked after each look round. None follows the route."""

Wrapped = Callable[[dict[str, Any], str], tuple[str, float, float, str, str, str, str]]


def _wrapped(mind: Mind) -> Wrapped:
    if not callable(mind):
        raise TypeError(f"A mind is a function from percepts to a decision, and not a {type(mind).__name__}.")

    def think(fields: dict[str, Any], kept: str) -> tuple[str, float, float, str, str, str, str]:
        fields["contacts"] = [Contact(**contact) for contact in fields["contacts"]]
        percepts = Percepts(**fields, memory=json.loads(kept) if kept else {})
        answer = mind(percepts)
        decision = Decision() if answer is None else answer
        if not isinstance(decision, Decision):
            raise TypeError(f"The mind of {percepts.unit} must return a Decision or None, and not {decision!r}.")
        if decision.action == "go-to" and decision.place is None:
            raise _core.Error('A decision to "go-to" needs a place.')
        x, y = decision.place if decision.action == "go-to" and decision.place is not None else (0, 0)
        return (str(decision.action), float(x), float(y), str(decision.gait), str(decision.fire_at or ""),
                str(decision.reason), json_of(percepts.memory) if percepts.memory else "")

    return think


def wrapped(minds: Mapping[str, Mind] | None) -> dict[str, Wrapped]:
    return {unit: _wrapped(mind) for unit, mind in (minds or {}).items()}
