import copy
import pickle
import re
import signal
import subprocess
import threading

import numpy as np
import pandas as pd
import pytest
from osgeo import gdal
from support import CLI, ROOT, cli, crossing, refusal, sample

import defilade


@pytest.mark.parametrize("name", ["ridge", "border", "compound", "clearance"])
def test_a_run_is_the_command_lines(name):
    world = defilade.World(defilade.load(sample(name)))
    world.run(until=600)
    assert world.hash == cli("run", sample(name), "--until", 600)["hash"]
    assert world.report() == cli("run", sample(name), "--until", 600)


def test_every_setting_can_be_read_and_set_back():
    scenario = defilade.load(sample("compound"))
    before = scenario.settings()
    scenario.update({path: value for path, value in before.items() if not path.startswith("sides.")})
    assert scenario.settings() == before
    scenario.update({"links.radio.delay": np.float64(3), "forces.red.name": 'The "=Guards"'})
    assert (scenario["links.radio.delay"], scenario["forces.red.name"]) == (3, 'The "=Guards"')


def test_a_refusal_has_the_command_lines_words_and_changes_nothing():
    scenario = defilade.load(sample("ridge"))
    with pytest.raises(defilade.Error) as raised:
        scenario.update({"seed": 9, "units.scuot.speed": 2})
    assert str(raised.value) in refusal("run", sample("ridge"), "--set", "units.scuot.speed=2")
    assert scenario["seed"] == 1


def test_a_copy_goes_its_own_way_and_an_edit_is_replayed(tmp_path):
    world = defilade.World(crossing())
    world.step(1234)
    same, edited = copy.copy(world), world.copy()
    edited["units.scout.goal"] = np.array([500, 900])
    edited.add("hazards", id="pit", position=(400, 700), radius=60)
    assert len(edited.tracks["x"]) > 100
    for one in world, same, edited:
        one.run()
    assert same.hash == world.hash != edited.hash
    assert (edited.units["x"], edited.units["y"]) == ([500], [900])
    edited.save_replay(tmp_path / "a.replay")
    assert cli("verify", tmp_path / "a.replay")["hash"] == edited.hash


def test_a_built_scenario_is_saved_whole(tmp_path):
    heights = np.random.default_rng(1).uniform(100, 102, (30, 40)).astype(np.float32)
    ground = np.zeros((30, 40), int)
    ground[3, 5] = 2
    scenario = defilade.Scenario.from_arrays(heights, 20, ground, north_west=(400000, 4700000), crs="EPSG:32631")
    scenario.add("units", id="a", position=(400050, 4699950), goal=(400700, 4699500))
    scenario.add("units", id="b", position=(400040, 4699950), follows="a")
    scenario.add("units", id="c", position=(400030, 4699950))
    scenario.remove("units", "c")
    scenario.save(tmp_path / "s.scenario.json")
    world = defilade.World(scenario)
    world.run()
    assert world.units["outcome"] == ["arrived", "arrived"]
    assert world.hash == cli("run", tmp_path / "s.scenario.json")["hash"]
    assert np.array_equal(world.layer("elevation"), heights)
    assert world.layer("ground")[scenario.grid.cell_at((400110, 4699930))] == 2
    assert "UTM zone 31N" in scenario.grid.crs


@pytest.mark.parametrize("name, unit, at, layers", [
    ("border", "deserters", 7650, ["f-cost", "g-cost", "h-cost", "cost-to-goal", "danger", "opponent-view",
                                   "going-foot", "going-wheeled", "going-tracked"]),
    ("urban", "B2", 44, ["danger", "danger-terrain", "danger-fire", "danger-sight", "danger-friends"])])
def test_layers_are_those_that_the_editor_exports(tmp_path, name, unit, at, layers):
    world = defilade.World(defilade.load(sample(name)))
    world.run(until=at)
    world.save_replay(tmp_path / "a.replay")
    for layer in layers:
        cli("export", tmp_path / "a.replay", "-o", tmp_path / f"{layer}.tif", "--layer", layer, "--unit", unit)
        raster = gdal.Open(str(tmp_path / f"{layer}.tif"))
        ours = world.layer(layer, unit=unit)
        assert np.array_equal(ours, raster.ReadAsArray(), equal_nan=True), layer
        assert ours.grid.transform == raster.GetGeoTransform()


def test_a_save_replaces_only_its_own_work(tmp_path):
    crossing().save(file := tmp_path / "s.scenario.json")
    crossing().save(file)
    file.write_text(typed := file.read_text().replace('"checksum"', '"description"'))
    with pytest.raises(defilade.Error, match="is there already"):
        crossing().save(file)
    assert file.read_text() == typed
    loaded = defilade.load(file)
    loaded["seed"] = 5
    loaded.save(file)
    assert defilade.load(file)["seed"] == 5


def test_tables_go_straight_into_pandas():
    world = defilade.World(crossing())
    world.run()
    tracks, events = pd.DataFrame(world.tracks), pd.DataFrame(world.events)
    assert tracks.x.is_monotonic_increasing and tracks.distance_m.max() == pytest.approx(900)
    assert tracks.start[0] == pd.Timestamp("2025-06-01 12:00")
    assert events.kind.iloc[-1] == "arrived" and events.time_s.iloc[-1] == pytest.approx(world.time)


def test_answers_are_the_command_lines(tmp_path):
    scenario = crossing()
    scenario.add("units", id="post", side="red", position=(500, 800), sensor={"range": 250})
    scenario.add("graphics", id="field", kind="no-go", side="red", points=[(300, 300), (600, 300), (600, 400)])
    scenario.save(file := tmp_path / "s.scenario.json")
    options = {"outcome": {"trials": 6}, "sensitivity": {"trials": 4}, "posts": {"count": 2, "range": 200},
               "overwatch": {"area": "field"}, "gap": {}, "visibility": {"range": 200}}
    for question in set(defilade.QUESTIONS) - {"weights", "alternatives"}:
        given = options.get(question, {})
        words = [word for name, value in given.items() for word in (f"--{name}", value)]
        assert defilade.ask(scenario, question, **given).report == cli("ask", file, question, *words), question
    reach = defilade.ask(scenario, "reach", from_=(500, 100))
    assert next(iter(reach.maps.values()))[scenario.grid.cell_at((500, 100))] == 0
    assert len(defilade.World(defilade.ask(scenario, "posts", count=2, range=200).scenario).units["id"]) == 4
    assert "weights" in defilade.ask(scenario, "weights", routes=[[(55, 505), (955, 505)]]).report


def test_a_study_is_the_command_lines(tmp_path):
    file = ROOT / "maps/culvert/heat.study.json"
    findings = defilade.study(file, trials=5)
    assert findings.summary == cli("study", file, "--trials", 5, "-o", tmp_path / "cli")
    defilade.study(file, trials=5, folder=tmp_path / "python")
    assert (tmp_path / "python/trials.csv").read_text() == (tmp_path / "cli/trials.csv").read_text()
    world = defilade.World(findings.scenario(7))
    world.run()
    assert world.hash == findings.trials["hash"][7]


@pytest.mark.parametrize("long_call", [
    lambda world: world.run(until=30 * 86400),
    lambda world: defilade.study(world.scenario, trials=100000),
    lambda world: defilade.ask(world.scenario, "outcome", trials=100000)])
def test_a_long_call_lets_other_threads_run_and_heeds_ctrl_c(long_call):
    world = defilade.World(defilade.load(sample("border")))
    begun = threading.Event()

    def interrupt():
        begun.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        begun.set()
        long_call(world)
    world.step(10)
    assert world.hash == cli("run", sample("border"), "--until", world.time)["hash"]


def test_misuse_is_an_exception(tmp_path):
    scenario, nan = crossing(), float("nan")
    world = defilade.World(scenario)
    build = defilade.Scenario.from_arrays
    for misuse in [
            lambda: defilade.World(None), lambda: defilade.Scenario("a.json"), lambda: defilade.load(tmp_path),
            lambda: defilade.load("a\0b"), lambda: world.run(nan), lambda: world.run(-1), lambda: world.step(2 ** 62),
            lambda: world.step(-1), lambda: world.layer("none"), lambda: world.layer("danger", "nobody"),
            lambda: world.update({"seed": 5}), lambda: world.update({"units.scout.position": (-5e8, 0)}),
            lambda: scenario.update({"units.scout.speed": nan}), lambda: scenario.update({"name": object()}),
            lambda: scenario.add("units", id="scout", position=(5, 5)), lambda: scenario.add("things", id="a"),
            lambda: scenario.add("graphics", id="a", kind="wall", points=[]), lambda: scenario.remove("units", "a"),
            lambda: scenario["nothing"], lambda: scenario.save(tmp_path / "no/such/folder.json"),
            lambda: build([1, 2], 10), lambda: build(np.zeros((0, 4)), 10), lambda: build([[1]], nan),
            lambda: build([[1]], -1), lambda: build([[nan]], 1), lambda: build([[1]], 1, [[9]]),
            lambda: build([[1]], 1, crs="EPSG:4326"), lambda: build([[1]], 1, crs="no"),
            lambda: build(np.zeros((1, 9000)), 1), lambda: build([[1]], 1, north_west=(nan, 0)),
            lambda: defilade.ask(scenario, "why"), lambda: defilade.ask(scenario, "reach", trials=3),
            lambda: defilade.ask(scenario, "reach", colour=3), lambda: defilade.ask(scenario, "visibility", range=0),
            lambda: defilade.ask(scenario, "weights", routes=[[(nan, 0), (1, 1)]]),
            lambda: defilade.ask(scenario, "weights", routes=[[]]), lambda: defilade.ask(build([[1]], 1), "reach"),
            lambda: defilade.study(scenario, trials=0), lambda: defilade.study(scenario, sweeps=[{"path": "x"}]),
            lambda: defilade.study(scenario, trials=1).scenario(1), lambda: world.export(tmp_path / "a.doc")]:
        with pytest.raises((defilade.Error, TypeError, ValueError, IndexError)):
            misuse()
    world.run()
    assert world.units["outcome"] == ["arrived"]


def test_a_scenario_can_be_pickled_and_takes_pythons_own_values():
    scenario = crossing()
    scenario["start"] = np.datetime64("2025-01-02T03:04")
    twin = pickle.loads(pickle.dumps(scenario))
    assert twin.settings() == scenario.settings() and twin["start"] == "2025-01-02T03:04:00" and "seed" in twin
    findings = defilade.study(twin, trials=1, sweeps=[{"path": "units.scout.speed", "values": range(1, 3)}])
    assert findings.scenario(-1)["units.scout.speed"] == 2


def test_no_file_of_another_kind_is_replaced(tmp_path):
    world = defilade.World(crossing())
    (mine := tmp_path / "mine.csv").write_text("a,b")
    for write in world.save_replay, world.export, world.scenario.save:
        with pytest.raises(defilade.Error, match="there already"):
            write(mine)
    assert mine.read_text() == "a,b"


def test_a_replay_with_notes_is_not_replaced(tmp_path):
    world = defilade.World(crossing())
    world.run(until=10)
    world.save_replay(tmp_path / "a.replay")
    cli("note", tmp_path / "a.replay", "--at", 5, "--unit", "scout", "--text", "Odd.", "--reviewer", "A")
    with pytest.raises(defilade.Error, match="notes"):
        defilade.World(defilade.load(sample("culvert"))).save_replay(tmp_path / "a.replay")
    world.run(until=20)
    world.save_replay(tmp_path / "a.replay")
    assert len(cli("note", tmp_path / "a.replay")["notes"]) == 1


def test_a_long_search_says_which_day_and_that_they_may_have_left_the_map(tmp_path):
    scenario = crossing()
    assert "or off the map" in defilade.ask(scenario, "reach").sentence
    assert "off the map" not in defilade.ask(scenario, "reach", from_=(500, 505)).sentence
    scenario.update({"tick": 5, "time_limit": 200000, "units.scout.waypoints": [(100, 505)],
                     "units.scout.waypoints[0].wait": 93600})
    scenario.save(tmp_path / "s.scenario.json")
    words = subprocess.run([CLI, "brief", tmp_path / "s.scenario.json"], capture_output=True, text=True).stdout
    assert re.search(r"14:[0-9:]+ \+1 +scout got through", words)


def test_a_bare_time_in_a_question_is_seconds_as_in_every_other_command():
    def time_to_goal(at):
        return defilade.ask(crossing(), "reach", at=at).sentence.split("takes")[1]

    # Fifteen hours after noon it is dark, and the going is slower.
    assert time_to_goal(900) == time_to_goal(0)
    assert time_to_goal(54000) == time_to_goal("15h") == time_to_goal("15:00:00") != time_to_goal(0)
