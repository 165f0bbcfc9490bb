"""Prints the figures of docs/validation.md: evidence.py BUILD."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from scipy import stats

import defilade

MAPS = Path(__file__).resolve().parent.parent / "maps"
CHECKS = {"core_tests": "Walks.TheUsualPace*:HeatStrain.Matches*:Noticing.SweepWidth*:Crowding.Flow*:Sky.Agrees*",
          "cli_tests": "Cli.RulesReproduces*"}


def heat() -> None:
    print("The heat thesis: mean (SD)")
    summary = defilade.study(MAPS / "culvert/heat.study.json").summary
    for metric in "accuracy", "standoff_m", "path_length_m":
        cells = [f"{one['name']} {one['metrics'][metric]['mean']:.2f} ({one['metrics'][metric]['sd']:.2f})"
                 for one in summary["conditions"]]
        low, high = summary["comparisons"][metric]["pairs"][0]["difference"]["ci95"]
        print(f"  {metric}: {', '.join(cells)}; mild - hot from {low:.2f} to {high:.2f}")


def compared(one: Any, other: Any, metric: str) -> str:
    chance = stats.kruskal(one[metric], other[metric]).pvalue
    return f"{one[metric].mean():.2f} against {other[metric].mean():.2f}, p = {chance:.2g}"


def suppression(seed: int) -> None:
    print(f"The suppression paper, seed {seed}: Kruskal-Wallis")
    trials = pd.DataFrame(defilade.study(MAPS / "urban/suppression.study.json", seed=seed).trials)

    def having(pattern: str) -> Any:
        return trials[trials.condition.str.contains(pattern)]

    print("  (a) wins:", compared(having("fm"), having("base"), "blue_won"))
    print("  (a) survivors:", compared(having("fm"), having("base"), "blue_left"))
    print("  (b) wins:", compared(having("team"), having("individual"), "blue_won"))
    for kind in "base", "individual", "team":
        print(f"  (c) survivors, {kind}:", compared(having(kind + r"\+"), having(kind + "$"), "blue_left"))
    print("  (d) seconds:", compared(having("fm"), having("base"), "time_s"))
    print("  (e) seconds:", compared(having(r"fm.*\+"), having(r"fm[^+]*$"), "time_s"))


def checks(build: Path) -> None:
    report = build / "evidence.json"
    for program, tests in CHECKS.items():
        subprocess.run([build / "tests" / program, f"--gtest_filter={tests}", f"--gtest_output=json:{report}"],
                       check=True, stdout=subprocess.DEVNULL)
        for suite in json.loads(report.read_text())["testsuites"]:
            for test in suite["testsuite"]:
                print(test.get("figures", f"{suite['name']}.{test['name']} needs outside data: see docs/testing.md."))


def main() -> None:
    heat()
    for seed in 10, 11, 12:
        suppression(seed)
    checks(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
