"""A convoy on coarse cells, through the command line's summary."""

import re

import numpy as np
import pytest
from osgeo import ogr
from support import cli

import defilade


def convoy(trucks):
    scenario = defilade.Scenario.from_arrays(np.zeros((40, 100)), 30)
    scenario["start"] = "2025-06-01T12:00"
    scenario.add("ways", id="road", kind="road", points=[(20, 612), (2980, 612)])
    scenario.add("units", id="truck", platform="wheeled", position=(400, 612), goal=(2900, 612))
    for i in range(1, trucks):
        scenario.add("units", id=f"truck {i}", platform="wheeled", position=(400 - 30 * i, 612), follows="truck")
    return scenario


def headline(world, folder):
    world.save_replay(folder / "a.replay")
    return cli("brief", folder / "a.replay")["headline"]


@pytest.mark.parametrize("east", range(1500, 1530, 3))
def test_one_that_finds_a_device_close_by_still_has_a_way_round(east):
    scenario = convoy(1)
    scenario.add("hazards", id="device", position=(east, 612), radius=100, known=False, detection={"range": 15})
    world = defilade.World(scenario)
    world.run()
    assert world.units["outcome"] == ["arrived"]


def test_an_order_keeps_its_spacing_and_is_summed_up_as_done(tmp_path):
    scenario = convoy(4)
    scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(2500, 612)],
                 when="by-hand", after=20)
    world = defilade.World(scenario)
    world.run(until=120)
    assert np.diff(sorted(world.units["x"])).min() > 20
    world.run()
    assert "4 of 4 did as ordered" in headline(world, tmp_path)


def test_all_of_a_convoy_with_no_way_are_counted(tmp_path):
    scenario = convoy(3)
    scenario.add("hazards", id="field", polygon=[(1500, 0), (1600, 0), (1600, 1200), (1500, 1200)], known=False)
    world = defilade.World(scenario)
    world.run()
    assert "3 of 3 found no way" in headline(world, tmp_path)


def test_the_way_round_a_found_field_keeps_off_it_and_has_a_card_and_a_route(tmp_path):
    scenario = convoy(2)
    scenario.add("hazards", id="field", polygon=[(1500, 500), (1700, 500), (1700, 700), (1500, 700)], known=False,
                 detection={"chance": 1, "range": 200})
    world = defilade.World(scenario)
    world.run()
    x, y = np.array(world.tracks["x"]), np.array(world.tracks["y"])
    assert np.hypot(np.maximum(abs(x - 1600) - 100, 0), np.maximum(abs(y - 600) - 100, 0)).min() > 20
    world.save_replay(tmp_path / "a.replay")
    cli("brief", tmp_path / "a.replay", "-o", tmp_path / "a.html")
    titles = re.findall(r"<h2[^>]*>(Route card[^<]*)", (tmp_path / "a.html").read_text())
    assert [title[:30] for title in titles] == ["Route card: truck (superseded ", "Route card: truck"]
    cli("export", tmp_path / "a.replay", "-o", tmp_path / "a.gpx")
    assert re.findall(r"<rte><name>([^<]*)", (tmp_path / "a.gpx").read_text()) == ["truck", "truck, route 2"]


def test_an_order_that_is_called_off_is_not_briefed_as_done(tmp_path):
    scenario = convoy(1)
    scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(100, 612)],
                 when="by-hand", after=20)
    scenario.add("commands", id="back", plan="orders", kind="dismiss", team=["truck"], when="by-hand", after=30)
    world = defilade.World(scenario)
    world.run()
    world.save_replay(tmp_path / "a.replay")
    cli("brief", tmp_path / "a.replay", "-o", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert "Stopped, 12:00:30" in page
    assert [("superseded" in title) for title in re.findall(r"<h2[^>]*>(Route card[^<]*)", page)] == [True, True, False]


def test_an_order_that_fails_is_no_success():
    scenario = convoy(1)
    scenario.add("hazards", id="device", position=(1500, 612), known=False, detection={"chance": 0})
    scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(2500, 612)],
                 when="by-hand", after=20)
    world = defilade.World(scenario)
    world.run()
    assert [plan["outcome"] for plan in world.report()["plans"]] == ["failure"]


@pytest.mark.parametrize("mined, dismissed, words, share", [(False, False, "truck gets where it was ordered", 1),
                                                            (True, False, "truck gets where it was ordered", 0),
                                                            (False, True, "truck gets through", 1)])
def test_trials_judge_one_sent_elsewhere_by_its_order(mined, dismissed, words, share):
    scenario = convoy(1)
    if mined:
        scenario.add("hazards", id="device", position=(1500, 612), radius=300, known=False, detection={"chance": 0})
    scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(2500, 612)],
                 when="by-hand", after=20)
    if dismissed:
        scenario.add("commands", id="back", plan="orders", kind="dismiss", team=["truck"], when="by-hand", after=40)
    answer = defilade.ask(scenario, "outcome", trials=8)
    assert words in answer.sentence
    assert f"{share:.0%}" in answer.sentence.split(words)[1].split()


def test_trials_show_where_they_are_hit_if_anything_can_hit_them():
    scenario = convoy(1)
    assert "hit" not in defilade.ask(scenario, "outcome", trials=2).maps
    scenario.add("hazards", id="device", position=(1515, 612), known=False, detection={"chance": 0})
    hits = np.nan_to_num(defilade.ask(scenario, "outcome", trials=8).maps["hit"])
    assert hits[:, 49:52].sum() == hits.sum() == 8


def test_a_geopackage_has_the_walls_and_not_the_steps_of_followers(tmp_path):
    scenario = convoy(3)
    scenario.add("graphics", id="yard", kind="fence", points=[(100, 100), (400, 100)])
    world = defilade.World(scenario)
    world.run()
    world.export(tmp_path / "a.gpkg")
    package = ogr.Open(str(tmp_path / "a.gpkg"))
    assert [(one["name"], one["kind"], one.geometry().Length()) for one in package.GetLayerByName("graphics")] == [
        ("yard", "fence", 300)]
    assert [route["unit"] for route in package.GetLayerByName("routes")] == ["truck"]


@pytest.mark.parametrize("ordered", [False, True])
def test_one_sent_onto_a_known_device_stops_at_its_stand_off_and_says_why(ordered):
    scenario = convoy(2)
    scenario.add("hazards", id="device", position=(1510, 612), radius=200)
    if ordered:
        scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(1510, 612)],
                     when="by-hand", after=5)
    else:
        scenario["units.truck.goal"] = (1510, 612)
    world = defilade.World(scenario)
    world.run()
    assert "time-up" not in world.events["kind"] and "no-route" in world.events["kind"]
    assert max(world.tracks["x"]) < 1310 and min(world.units["x"]) > 1200


def test_a_way_round_a_find_is_told_under_an_order_too():
    scenario = convoy(2)
    scenario.add("hazards", id="device", position=(1500, 612), known=False, detection={"chance": 1, "range": 200})
    scenario.add("commands", id="move", plan="orders", kind="move", team=["truck"], points=[(2500, 612)],
                 when="by-hand", after=5)
    world = defilade.World(scenario)
    world.run()
    assert list(world.events["kind"]).count("replanned") == 1


def test_one_who_catches_up_does_not_take_the_road_through_a_stand_off():
    scenario = convoy(2)
    scenario.update({"units.truck.position": (1545, 612), "units.truck 1.position": (1455, 612)})
    scenario.add("hazards", id="device", position=(1500, 612), radius=40)
    world = defilade.World(scenario)
    world.run()
    assert world.units["outcome"] == ["arrived"] * 2
    assert np.hypot(np.array(world.tracks["x"]) - 1500, np.array(world.tracks["y"]) - 612).min() > 40
