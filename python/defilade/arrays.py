"""Rasters and tables, as NumPy and pandas take them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Table = dict[str, list[Any]]
"""A list for each column, as pandas.DataFrame takes it."""


def table_of(headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
    return {heading: [row[i] for row in rows] for i, heading in enumerate(headings)}


@dataclass(frozen=True)
class Grid:
    """Where a map's cells lie. Row 0 is the northmost."""

    columns: int
    rows: int
    cell_size: float
    west: float
    north: float
    crs: str
    """Well-known text; empty for a map with no place on the earth."""

    @property
    def transform(self) -> tuple[float, float, float, float, float, float]:
        """In GDAL's order. For rasterio, use Affine.from_gdal(*grid.transform)."""
        return (self.west, self.cell_size, 0.0, self.north, 0.0, -self.cell_size)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """West, east, south and north, for Matplotlib's imshow."""
        size = self.cell_size
        return (self.west, self.west + self.columns * size, self.north - self.rows * size, self.north)

    def cell_at(self, place: tuple[float, float]) -> tuple[int, int]:
        """The row and the column. Raises IndexError for a place off the map."""
        row, column = (self.north - place[1]) // self.cell_size, (place[0] - self.west) // self.cell_size
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise IndexError(f"{place} is off the map.")
        return int(row), int(column)


class Layer(np.ndarray[Any, np.dtype[np.float32]]):
    """An array with its `grid`, and NaN where there is no value. A part of it, or a result made from it, has none."""

    grid: Grid

    def __array_wrap__(self, array: Any, *_: Any) -> Any:
        plain = np.asarray(array)
        return plain[()] if plain.shape == () else plain


def layer_of(values: bytearray, grid: Grid) -> Layer:
    layer = np.frombuffer(values, np.float32).reshape(grid.rows, grid.columns).view(Layer)
    layer.grid = grid
    return layer
