"""The exports that go to a GPS, a phone, Google Earth and QGIS, read back by other programs."""

import json
import socket
import sqlite3
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from osgeo import gdal, ogr, osr
from support import cli, refusal, sample

import defilade

ODD = 'Zoë <b>&"1"'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    scenario = defilade.load(sample("border"))
    x, y = scenario["units.shepherd.position"]
    scenario["units.shepherd.id"] = ODD
    scenario.add("hazards", id="known pit", position=(x + 900, y + 2000), radius=80)
    scenario.add("hazards", id="hidden field", known=False,
                 polygon=[(x + 2000, y + 3000), (x + 2100, y + 3000), (x + 2100, y + 3100)])
    world = defilade.World(scenario)
    world.run(until=10000)
    world.save_replay(replay := tmp_path_factory.mktemp("run") / "a.replay")
    return world, replay


def to_metres(world, degrees):
    """Of longitudes and latitudes."""
    earth, grid = osr.SpatialReference(), osr.SpatialReference(world.grid.crs)
    earth.SetWellKnownGeogCS("CRS84")
    return np.array(osr.CoordinateTransformation(earth, grid).TransformPoints([one[:2] for one in degrees]))[:, :2]


def parsed_cot(file):
    done = subprocess.run(["node", Path(__file__).with_name("parse_cot.mjs"), file], check=True, stdout=subprocess.PIPE)
    features = json.loads(done.stdout)
    assert all(feature["opex"].startswith("e") for feature in features)
    return features


def by_label(features):
    return {(one["properties"]["callsign"], one["properties"]["type"]): one for one in features}


def test_gpsbabel_reads_the_gpx_and_its_track_is_within_two_metres(run, tmp_path):
    world, replay = run
    cli("export", replay, "-o", tmp_path / "a.gpx")
    subprocess.run(["gpsbabel", "-w", "-r", "-t", "-i", "gpx", "-f", tmp_path / "a.gpx", "-o", "gpx", "-F",
                    tmp_path / "b.gpx"], check=True)
    root = ElementTree.parse(tmp_path / "b.gpx").getroot()
    named = {kind: {one.findtext("{*}name"): one for one in root.findall("{*}" + kind)}
             for kind in ("wpt", "rte", "trk")}

    def places(points):
        return to_metres(world, [(float(one.get("lon")), float(one.get("lat"))) for one in points])

    assert places([named["wpt"][ODD]])[0] == pytest.approx(world[f"units.{ODD}.position"], abs=0.05)
    route = places(named["rte"]["deserters"].findall("{*}rtept"))
    assert 2 < len(route) <= 250 and route[0] == pytest.approx(world["units.deserters.position"], abs=0.05)
    points = named["trk"]["patrol"].findall(".//{*}trkpt")
    times = pd.to_datetime([one.findtext("{*}time") for one in points])
    seconds, brief = (times - times[0]).total_seconds(), places(points)
    true = pd.DataFrame(world.tracks).query("unit == 'patrol'")
    gaps = np.hypot(np.interp(true.time_s, seconds, brief[:, 0]) - true.x,
                    np.interp(true.time_s, seconds, brief[:, 1]) - true.y)
    assert gaps.max() < 2.05 and len(points) < len(true) / 3


def test_the_gpx_has_the_way_back_to_a_rally_point(tmp_path):
    scenario = defilade.Scenario.from_arrays(np.zeros((40, 40)), 10, north_west=(500000, 4000400), crs="EPSG:32617")
    scenario.add("units", id="raider", position=(500015, 4000015))
    rally, objective = (500105, 4000015), (500305, 4000205)
    for name, place, then in (("back", rally, []), ("in", objective, ["back"]), ("out", rally, ["in"])):
        scenario.add("commands", id=name, kind="move", team=["raider"], points=[place], success=then)
    world = defilade.World(scenario)
    world.run()
    world.export(tmp_path / "a.gpx")
    assert len(ElementTree.parse(tmp_path / "a.gpx").findall("{*}rte")) == 3


def test_the_gpx_marks_where_someone_was_found(tmp_path):
    scenario = defilade.Scenario.from_arrays(np.zeros((40, 40)), 10, north_west=(500000, 4000400), crs="EPSG:32617")
    scenario.add("units", id="team", position=(500015, 4000205), patrol=[(500015, 4000205), (500385, 4000205)])
    scenario.add("units", id="walker", side="neutral", position=(500305, 4000235), missing=True)
    world = defilade.World(scenario)
    world.run()
    world.export(tmp_path / "a.gpx")
    find, = [one for one in ElementTree.parse(tmp_path / "a.gpx").findall("{*}wpt")
             if one.findtext("{*}name") == "walker, rescued"]
    assert to_metres(world, [(float(find.get("lon")), float(find.get("lat")))])[0] == pytest.approx(
        pd.DataFrame(world.units).set_index("id").loc["walker", ["x", "y"]].tolist(), abs=1)


def test_the_gpx_has_a_whole_patrol_and_the_way_to_a_goal_that_was_moved(tmp_path):
    world = defilade.World(defilade.load(sample("border")))
    world.run(until=600)
    here = pd.DataFrame(world.units).set_index("id").loc["deserters", ["x", "y"]].tolist()
    goal = [here[0] - 1500, here[1] + 500]
    world.update({"units.deserters.goal_area": "", "units.deserters.goal": goal})
    world.run(until=660)
    world.export(tmp_path / "a.gpx")
    routes = {one.findtext("{*}name"): to_metres(world, [(float(point.get("lon")), float(point.get("lat")))
                                                         for point in one.findall("{*}rtept")])
              for one in ElementTree.parse(tmp_path / "a.gpx").findall("{*}rte")}
    assert routes["deserters, route 2"][[0, -1]] == pytest.approx(np.array([here, goal]), abs=1)
    assert all(np.hypot(*(routes["patrol"] - point).T).min() < 50 for point in world["units.patrol.patrol"])


def test_the_gpx_has_the_new_route_of_a_group_whose_leader_is_lost(tmp_path):
    scenario = defilade.load(sample("border"))
    x, y = scenario["units.deserters.position"]
    scenario.add("hazards", id="pit", position=(x, y), radius=1, known=False, effect={"harm": 0.5, "trigger": 0.5})
    world = defilade.World(scenario)
    world.run(until=1200)
    assert pd.DataFrame(world.units).set_index("id").outcome["deserters"] == "stopped"
    goal = [x - 1500, y + 500]
    world.update({"units.deserters.goal_area": "", "units.deserters.goal": goal})
    world.run(until=1260)
    world.export(tmp_path / "a.gpx")
    ends = [one.findall("{*}rtept")[-1] for one in ElementTree.parse(tmp_path / "a.gpx").findall("{*}rte")]
    places = to_metres(world, [(float(end.get("lon")), float(end.get("lat"))) for end in ends])
    assert np.hypot(*(places - goal).T).min() < 1


def test_the_kmz_is_small_and_has_its_pictures_where_they_belong(run, tmp_path):
    world, replay = run
    whole = cli("export", replay, "-o", tmp_path / "a.kml")["bytes"]
    assert cli("export", replay, "-o", tmp_path / "a.kmz", "--layer", "danger")["bytes"] < whole / 10
    assert ogr.Open(str(tmp_path / "a.kmz")).GetLayerByName("tracks").GetFeatureCount() == len(world.units["id"])
    archive = zipfile.ZipFile(tmp_path / "a.kmz")
    root = ElementTree.fromstring(archive.read("doc.kml"))
    goal = root.findtext(".//{*}Placemark[{*}name='deserters, goal']/{*}Point/{*}coordinates")
    assert to_metres(world, [tuple(map(float, goal.split(",")))])[0] == pytest.approx(
        world.scenario["units.deserters.goal"], abs=0.05)
    pictures = {link.text for link in root.findall(".//{*}href") if not link.text.startswith("data:")}
    assert len(pictures) > 5 and all(archive.read(name).startswith(b"\x89PNG") for name in pictures)
    corners = root.findtext(".//{*}LatLonQuad/{*}coordinates").split()
    west, east, south, north = world.grid.extent
    assert to_metres(world, [tuple(map(float, one.split(","))) for one in corners]) == pytest.approx(
        np.array([(west, south), (east, south), (east, north), (west, north)]), abs=0.05)
    cover = gdal.Open(f"/vsizip/{tmp_path}/a.kmz/files/heat-map.png").ReadAsArray(
        buf_xsize=world.grid.columns, buf_ysize=world.grid.rows)[3]
    danger = defilade.World(world.scenario).layer("danger")
    assert np.mean((cover > 0) == np.isfinite(danger)) > 0.99 and 0.02 < np.mean(cover > 0) < 0.9


def test_the_geopackage_has_lines_and_a_style_for_each_layer(run, tmp_path):
    world, replay = run
    cli("export", replay, "-o", tmp_path / "a.gpkg")
    package = ogr.Open(str(tmp_path / "a.gpkg"))
    lengths = {line["unit"]: line.geometry().Length() for line in package.GetLayerByName("track_lines")}
    assert lengths["patrol"] == pytest.approx(pd.DataFrame(world.units).set_index("id").distance_m["patrol"], rel=0.01)
    styles = dict(sqlite3.connect(tmp_path / "a.gpkg").execute(
        "SELECT f_table_name, styleQML FROM layer_styles WHERE useAsDefault AND f_geometry_column = 'geom'"))
    assert set(styles) == {"tracks", "track_lines", "routes", "events", "danger_areas", "graphics"}
    assert all(ElementTree.fromstring(style).find("renderer-v2/symbols/symbol") is not None
               for style in styles.values())


def test_every_map_colours_a_side_by_its_affiliation(run, tmp_path):
    scenario = run[0].scenario.copy()
    scenario.update({"forces.red.affiliation": "friend", "forces.red.name": 'UN <"1">',
                     "forces.blue.affiliation": "hostile"})
    world = defilade.World(scenario)
    world.run(until=10)
    for name in ("a.gpkg", "a.kml", "a.czml"):
        world.export(tmp_path / name)
    style = ElementTree.fromstring(sqlite3.connect(tmp_path / "a.gpkg").execute(
        "SELECT styleQML FROM layer_styles WHERE f_table_name = 'track_lines'").fetchone()[0])
    category = style.find(".//category[@value='red']")
    assert category.get("label") == 'UN <"1">'
    colour = style.find(f".//symbol[@name='{category.get('symbol')}']//Option[@name='line_color']")
    assert colour.get("value") == "20,96,224,255"
    assert ElementTree.parse(tmp_path / "a.kml").find(".//{*}Style[@id='red']/{*}LineStyle/{*}color").text == "ffe06014"
    packets = json.loads((tmp_path / "a.czml").read_text())
    assert next(p for p in packets if p.get("name") == "patrol")["point"]["color"]["rgba"] == [20, 96, 224, 255]


def test_node_cot_reads_the_data_package(run, tmp_path):
    world, replay = run
    cli("export", replay, "-o", tmp_path / "a.tak.zip")
    features = parsed_cot(tmp_path / "a.tak.zip")
    assert len(features) == len(zipfile.ZipFile(tmp_path / "a.tak.zip").namelist()) - 1
    things = by_label(features)
    place = to_metres(world, [things[f"EX {ODD}", "a-n-G-U-C-I"]["geometry"]["coordinates"]])[0]
    assert place == pytest.approx(world[f"units.{ODD}.position"], abs=0.05)
    assert things["EX deserters", "b-m-r"]["geometry"]["type"] == "LineString"
    assert things["EX hidden field", "u-d-f"]["geometry"]["type"] == "Polygon"
    assert things["EX known pit", "u-d-c-c"]["properties"]["shape"]["ellipse"]["major"] == 80
    assert {("EX border", "u-d-f"), ("EX patrol, track", "u-d-f")} <= set(things)


def test_one_sides_file_gives_nothing_of_the_others_away(run, tmp_path):
    for name in "a.tak.zip", "a.gpx":
        cli("export", run[1], "-o", tmp_path / name, "--side", run[0]["units.deserters.side"])
    for text in json.dumps(parsed_cot(tmp_path / "a.tak.zip")), (tmp_path / "a.gpx").read_text():
        assert "deserters" in text and "known pit" in text
        assert "observation post" not in text and "hidden field" not in text


@pytest.mark.parametrize("name", ["a.gpx", "a.kmz", "a.tak.zip"])
def test_an_export_replaces_only_its_own_kind(run, tmp_path, name):
    for _ in range(2):
        cli("export", run[1], "-o", tmp_path / name)
    zipfile.ZipFile(tmp_path / name, "w").writestr("doc.kml", "mine")
    assert "--force" in refusal("export", run[1], "-o", tmp_path / name)


@pytest.mark.parametrize("tcp", [False, True])
def test_node_cot_reads_the_live_feed(run, tmp_path, tcp):
    world, replay = run
    with socket.socket(type=socket.SOCK_STREAM if tcp else socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        if tcp:
            receiver.listen()
        sent = cli("feed", replay, "--to", f"127.0.0.1:{receiver.getsockname()[1]}", "--speed", 10000,
                   *(["--tcp"] if tcp else []), "--until", 10000)["sent"]
        if tcp:
            messages = [f"{one}</event>" for one in receiver.accept()[0].makefile().read().split("</event>")[:-1]]
        else:
            receiver.setblocking(False)
            messages = []
            with pytest.raises(BlockingIOError):
                while True:
                    messages.append(receiver.recv(65536).decode())
    (tmp_path / "feed.json").write_text(json.dumps(messages))
    features = parsed_cot(tmp_path / "feed.json")
    last = by_label(features[:sent])["EX deserters", "a-h-G-U-C-I"]
    units = pd.DataFrame(world.units).set_index("id")
    assert to_metres(world, [last["geometry"]["coordinates"]])[0] == pytest.approx(
        (units.x["deserters"], units.y["deserters"]), abs=0.05)
    removed = {ElementTree.fromstring(one).find("detail/link").get("uid") for one in messages if "t-x-d-d" in one}
    assert removed == {one["id"] for one in features if one["properties"]["type"] != "t-x-d-d"}


def test_a_feed_needs_an_address_that_answers(run):
    assert "--to" in refusal("feed", run[1])
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "refused" in refusal("feed", run[1], "--tcp", "--to", f"127.0.0.1:{closed.getsockname()[1]}")
