import random
import subprocess
import sys

import pytest
from support import cli, crossing, sample

import defilade
from defilade import Decision


def test_a_function_steers_its_unit_and_its_replay_needs_no_python(tmp_path):
    def detour(percepts):
        if percepts.position == (305, 805):
            percepts.memory["been"] = True
        return None if percepts.memory else Decision("go-to", (305, 805), "run", reason="goes to\tlook")

    world = defilade.World(crossing(), minds={"scout": detour})
    world.run()
    assert max(world.tracks["y"]) == pytest.approx(805, abs=0.1) and world.units["outcome"] == ["arrived"]
    assert "scout goes to look." in world.events["text"]
    world.save_replay(replay := tmp_path / "a.replay")
    assert cli("verify", replay)["hash"] == world.hash
    assert cli("fork", replay, "--at", 50, "--set", "units.scout.speed=0.5", "-o", tmp_path / "b.replay")["parting"]
    assert cli("export", replay, "-o", tmp_path / "a.png", "--layer", "f-cost", "--at", 5)["warnings"] == []


@pytest.mark.parametrize("name, units", [
    ("border", ["deserters", "deserters 3", "reaction force", "reaction force 2"]),
    ("compound", ["B1", "B3", "sentry", "R1"]), ("clearance", ["squad", "squad 2", "truck"]), ("urban", ["B1", "R2"])])
def test_any_unit_can_decide_anything_and_be_replayed(tmp_path, name, units):
    asked = set()

    def erratic(percepts):
        asked.add(percepts.unit)
        chance = random.Random(f"{percepts.unit} {percepts.time // 6}")
        place = [round(axis, -2) + chance.choice([60, 1e12]) * chance.uniform(-1, 1) for axis in percepts.position]
        action = chance.choice(["follow-route"] * 3 + ["stay", "go-to", "hide", "flee", "rest"])
        target = chance.choice([percepts.unit, "nobody", *(contact.id for contact in percepts.contacts)])
        return Decision(action, place if action == "go-to" else None, chance.choice(["walk", "run", "crawl"]), target)

    world = defilade.World(defilade.load(sample(name)), minds=dict.fromkeys(units, erratic))
    world.run(until=20)
    world[f"units.{units[0]}.speed"] = 2
    world.run(until=90)
    assert len(asked) >= len(units) - 1
    world.save_replay(tmp_path / "a.replay")
    assert cli("verify", tmp_path / "a.replay")["ok"]


def test_one_with_nowhere_to_go_can_hide():
    scenario = defilade.Scenario.from_arrays([[0] * 20] * 20, 10, [[0] * 15 + [2] * 5] * 20)
    scenario.add("units", id="idler", position=(95, 95))
    world = defilade.World(scenario, minds={"idler": lambda percepts: Decision("hide")})
    world.run(until=200)
    assert world.units["x"][0] > 150


def test_an_armed_one_fires_at_whom_it_chooses():
    scenario = crossing()
    scenario.add("units", id="near", side="red", position=(100, 505))
    scenario.add("units", id="far", side="red", position=(55, 570))
    scenario["units.scout.weapon"] = "small-arms"
    world = defilade.World(scenario, minds={"scout": lambda percepts: Decision("stay", fire_at="far")})
    world.run(until=600)
    assert world.units["outcome"] == ["active", "active", "killed"]


def test_each_copy_and_each_trial_has_its_own_memory():
    def dawdler(percepts):
        percepts.memory["left"] = percepts.memory.get("left", 100 * percepts.draw) - 1
        return Decision("stay") if percepts.memory["left"] > 0 else None

    findings = defilade.study(crossing(), trials=4, jobs=2, minds={"scout": dawdler})
    assert len(set(findings.trials["hash"])) == 4
    world = defilade.World(findings.scenario(2))
    world.step(20)
    twin = world.copy()
    world.run()
    twin.run()
    assert world.hash == twin.hash == findings.trials["hash"][2]


@pytest.mark.parametrize("fault, kind", [
    (lambda world: 1 / 0, ZeroDivisionError), (lambda world: "stay", TypeError),
    (lambda world: Decision("fly"), defilade.Error), (lambda world: Decision("go-to"), defilade.Error),
    (lambda world: Decision("go-to", (float("nan"), 0)), defilade.Error), (lambda world: world.step(), defilade.Error)])
def test_a_fault_comes_out_and_the_world_goes_on(tmp_path, fault, kind):
    world = defilade.World(crossing(), minds={"scout": lambda now: fault(world) if 5 <= now.time < 6 else None})
    with pytest.raises(kind):
        world.run()
    assert 5 <= world.time < 6
    world.run()
    assert world.units["outcome"] == ["arrived"]
    world.save_replay(tmp_path / "a.replay")
    assert cli("verify", tmp_path / "a.replay")["ok"]


def test_a_fault_fails_only_its_trial():
    with pytest.warns(UserWarning, match="(?s)2 of the trials failed.*ZeroDivisionError"):
        findings = defilade.study(crossing(), trials=2, minds={"scout": lambda percepts: 1 / 0})
    assert findings.trials["outcome"] == ["failed"] * 2


def test_memory_keeps_its_types_and_ctrl_c_changes_no_decision():
    def hash_with(interrupts):
        def counter(percepts):
            counts = percepts.memory.setdefault((0, 1), {})
            counts[0] = counts.get(0, 0) + 1
            if counts[0] == 10 and interrupts:
                raise interrupts.pop()
            return Decision("stay") if counts[0] == 10 else None

        world = defilade.World(crossing(), minds={"scout": counter})
        if interrupts:
            with pytest.raises(KeyboardInterrupt):
                world.run()
        world.run()
        return world.hash

    plain = defilade.World(crossing(), minds={"scout": lambda percepts: None})
    plain.run()
    assert hash_with([KeyboardInterrupt()]) == hash_with([]) != plain.hash


def test_python_can_end_while_another_thread_runs_a_mind():
    program = f"""if True:
        import defilade, threading
        asked = threading.Semaphore(0)
        world = defilade.World(defilade.load({str(sample("border"))!r}), {{"deserters": lambda _: asked.release()}})
        threading.Thread(target=world.run, args=[2e6], daemon=True).start()
        for _ in range(50):
            asked.acquire()"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_no_file_pretends_to_hold_a_function(tmp_path):
    minds = {"scout": lambda percepts: None}
    with pytest.raises(defilade.Error, match="cannot hold"):
        defilade.World(crossing(), minds).scenario.save(tmp_path / "s.json")
    with pytest.raises(defilade.Error, match="cannot hold"):
        defilade.study(crossing(), minds=minds, folder=tmp_path)
