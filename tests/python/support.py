import json
import os
import subprocess
from pathlib import Path

import numpy as np

import defilade

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["DEFILADE_BUILD"])
CLI = BUILD / "bin/defilade-cli"


def sample(name):
    return ROOT / "maps" / name / f"{name}.scenario.json"


def cli(*words):
    return json.loads(subprocess.run([CLI, *map(str, words), "--json"], check=True, stdout=subprocess.PIPE).stdout)


def refusal(*words):
    done = subprocess.run([CLI, *map(str, words)], capture_output=True, text=True)
    assert done.returncode != 0
    return done.stderr


def crossing():
    """A flat square kilometre at noon, which a scout is to cross from the west."""
    scenario = defilade.Scenario.from_arrays(np.zeros((100, 100)), 10)
    scenario.update({"start": "2025-06-01T12:00", "certain_sight": True})
    scenario.add("units", id="scout", position=(55, 505), goal=(955, 505))
    return scenario
