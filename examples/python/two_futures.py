"""Runs the ridge sample for an hour, and then tries two futures. Give it the samples' folder."""

import sys

import numpy as np
import pandas as pd

import defilade

world = defilade.World(defilade.load(f"{sys.argv[1]}/ridge/ridge.scenario.json"))
world.run(until=3600)
cost = world.layer("f-cost", unit="scout")
print(f"The scout has weighed {np.isfinite(cost).sum() * cost.grid.cell_size ** 2 / 1e6:.0f} km² of ground.")

covert = world.copy()
covert["units.scout.weights.exposure"] = 3
for name, future in {"as planned": world, "covert": covert}.items():
    future.run()
    scout = pd.DataFrame(future.units).set_index("id").loc["scout"]
    print(f"{name}: {scout.outcome} after {scout.distance_m / 1000:.1f} km and {future.time / 3600:.1f} h")
