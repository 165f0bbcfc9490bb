"""Sweeps the heat, and saves the oddest trial for the editor. Give it the samples' folder."""

import sys

import pandas as pd

import defilade

scenario = defilade.load(f"{sys.argv[1]}/culvert/culvert.scenario.json")
findings = defilade.study(scenario, trials=30, sweeps=[{"path": "heat.wbgt_f", "values": [70, 80, 90]}])
trials = pd.DataFrame(findings.trials)
print(trials.groupby("heat.wbgt_f").standoff_m.describe())

oddest = defilade.World(findings.scenario(trials.standoff_m.idxmin()))
oddest.run()
oddest.save_replay("oddest.replay")
