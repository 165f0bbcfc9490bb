#!/usr/bin/python3
"""Makes the culvert sample's rasters: a flat square kilometre, with a track that crosses a dry stream bed."""

from pathlib import Path

import numpy as np
from osgeo import gdal

CELLS = 100
CELL_SIZE = 10
OPEN, ROAD, BRIDGE, SCRUB = 0, 1, 5, 6


def save(name: str, values: "np.typing.NDArray[np.generic]", kind: int) -> None:
    path = str(Path(__file__).with_name(name))
    raster = gdal.GetDriverByName("GTiff").Create(path, CELLS, CELLS, 1, kind, ["COMPRESS=DEFLATE"])
    raster.SetGeoTransform((0, CELL_SIZE, 0, CELLS * CELL_SIZE, 0, -CELL_SIZE))
    raster.GetRasterBand(1).WriteArray(values)


def main() -> None:
    rows, columns = np.indices((CELLS, CELLS))
    bed = 49 + 5 * np.sin((columns - 50) / 11) + 2 * np.sin((columns - 50) / 4.3)
    cover = np.where(np.abs(rows - bed) < 1.6, SCRUB, OPEN).astype(np.uint8)
    cover[:, 50] = np.where(cover[:, 50] == SCRUB, BRIDGE, ROAD)
    save("cover.tif", cover, gdal.GDT_Byte)
    save("elevation.tif", np.zeros((CELLS, CELLS), np.float32), gdal.GDT_Float32)


if __name__ == "__main__":
    main()
