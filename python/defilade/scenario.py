"""Loading, building and changing scenarios."""

import difflib
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arrays import Grid
from .values import PathLike, json_of, path_of, text_of


class Editable(ABC):
    """What a scenario and a running world share. A change that is refused raises Error, and changes nothing."""

    @abstractmethod
    def _current(self) -> _core.Scenario: ...

    @abstractmethod
    def _revise(self, revised: _core.Scenario) -> None: ...

    def __getitem__(self, path: str) -> Any:
        """A setting, by a path such as "units.scout.weights.exposure"."""
        found = self.settings(path)
        if path not in found:
            near = difflib.get_close_matches(path, self.settings(), 1)
            raise _core.Error(f'There is no setting called "{path}".' + (f' Did you mean "{near[0]}"?' if near else ""))
        return found[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self.settings())

    def __setitem__(self, path: str, value: Any) -> None:
        """Changes a setting, as --set does."""
        self.update({path: value})

    def update(self, settings: Mapping[str, Any]) -> None:
        """Changes several settings at once."""
        self._revise(self._current().with_settings([f"{path}={text_of(value)}" for path, value in settings.items()]))

    def settings(self, start: str = "") -> dict[str, Any]:
        """All the settings whose paths begin so."""
        return self._current().settings(start)

    def add(self, key: str, /, **fields: Any) -> None:
        """Adds to "units", "hazards", "graphics", "commands" or "ways", with the fields of a scenario file."""
        self._revise(self._current().with_items(json_of({"format": "defilade-clipping", "version": 2, key: [fields]})))

    def remove(self, key: str, name: str) -> None:
        """Takes the item of that name out of one of those lists."""
        self._revise(self._current().without(key, name))

    @property
    def grid(self) -> Grid:
        """Where the map's cells lie."""
        return Grid(*self._current().grid())


class Scenario(Editable):
    """What an author writes. Get one from load(), or from Scenario.from_arrays()."""

    def __init__(self, held: _core.Scenario) -> None:
        if not isinstance(held, _core.Scenario):
            raise TypeError("Get a scenario from defilade.load(), or from Scenario.from_arrays().")
        self._held = held

    @classmethod
    def from_arrays(cls, elevation: ArrayLike, cell_size: float, ground: ArrayLike | None = None,
                    north_west: tuple[float, float] | None = None, crs: str = "") -> "Scenario":
        """Land with nothing on it.

        Heights are in metres, and row 0 is the northmost. `ground` has the codes of a cover raster: 0 open, 1 road,
        2 forest, 3 water, 4 building, 5 bridge, 6 scrub, 7 marsh. Unless `north_west` is given, the south-west
        corner is at (0, 0). `crs` is a projected system in metres, such as "EPSG:32631".
        """
        heights = np.asarray(elevation, np.float32)
        if heights.ndim != 2 or (ground is not None and np.shape(ground) != heights.shape):
            raise _core.Error("The elevation must be rows and columns of heights, and any ground of the same shape.")
        rows, columns = heights.shape
        west, north = (0, rows * cell_size) if north_west is None else north_west
        codes = b"" if ground is None else np.asarray(ground, np.float32).tobytes()
        return cls(_core.from_arrays((columns, rows, cell_size, west, north), crs, heights.tobytes(), codes))

    def _current(self) -> _core.Scenario:
        return self._held

    def _revise(self, revised: _core.Scenario) -> None:
        self._held = revised

    def copy(self) -> "Scenario":
        """One that can be changed by itself. It shares the land, and so is cheap."""
        return Scenario(self._held)

    def __deepcopy__(self, _: Any) -> "Scenario":
        return self.copy()

    def __repr__(self) -> str:
        grid = self.grid
        return f"<Scenario {self['name']!r}, on {grid.columns} × {grid.rows} cells of {grid.cell_size:g} m>"

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(pack := Path(folder) / "pickled.scenario.zip")
            return _unpickled, (pack.read_bytes(),)

    def save(self, path: PathLike) -> None:
        """Writes it with its rasters beside it; or, if the name ends in .zip, as a pack.

        It replaces the file that it was loaded from, but no other that someone has worked on.
        """
        self._held.save(path_of(path))


def _unpickled(packed: bytes) -> Scenario:
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder) / "pickled.scenario.zip").write_bytes(packed)
        return load(pack)


def held_by(scenario: Scenario) -> _core.Scenario:
    if not isinstance(scenario, Scenario):
        raise TypeError(f"This takes a Scenario, such as defilade.load() gives, and not a {type(scenario).__name__}.")
    return scenario._current()


def load(path: PathLike, allow_outside: bool = False) -> Scenario:
    """Opens a scenario file or a pack. `allow_outside` agrees to copying files that it names outside its folder."""
    return Scenario(_core.load(path_of(path), allow_outside))
