from random import Random

import pytest
from mech_fights import person, play

from scramline.game import GM, Sight
from scramline.game.legality import legal_commands
from scramline.scenario.language import parse_line
from scramline.scenario.running import Run
from scramline.traveller import GAME

FIGHTING = "Bastion evade; end round"
PARKED = {"aboard": False}
FIGHT, BEATEN = "This will start a fight.", "Kestrel will run out of power, and so be beaten."


def caution(line, *units, script="", sight=GM, **more):
    world = play(script, *units, close=False, **more).world
    return parse_line(line, GAME, world).command.caution(world, sight)


@pytest.mark.parametrize("line", ["move +1", "close Bastion", "open Bastion", "evade", "fire Bastion"])
def test_the_first_move_or_shot_asks_and_so_does_one_that_takes_the_last_pp(line):
    assert caution(f"Kestrel {line}") == FIGHT
    assert caution(f"Kestrel {line}", {"pp": 2}, script=FIGHTING) == ""
    assert caution(f"Kestrel {line}", {"pp": 2, "power_hits": 1}, script=FIGHTING) == BEATEN


def test_starting_a_fight_names_those_who_would_miss_their_window():
    due = {"maintenance_due": True}
    others = {"Mule": due, "Spare": {**due, "stored": True}}
    assert caution("Kestrel evade", due, others=others) == f"{FIGHT} Kestrel and Mule will miss a maintenance window."


def test_a_wait_says_when_a_tank_empties_and_parking_spares_it():
    assert caution("wait 599m", {"pp": 10}) == caution("wait 10h parked", {"pp": 10}) == ""
    assert caution("wait 10h", {"pp": 10}) == "Kestrel will run out of power after 10 h."


def test_a_wait_counts_the_windows_that_it_misses():
    cautions = [caution(f"wait {days}d parked", {"maintenance_due": True}) for days in (6, 13, 14)]
    assert cautions == [
        "",
        "Kestrel will miss a maintenance window.",
        "Kestrel will miss 2 maintenance windows. Bastion will miss a maintenance window.",
    ]


@pytest.mark.parametrize(("mechanical", "verb"), [(0, "may"), ("untrained", "will")])
def test_parking_with_a_jammed_hatch_is_no_promise(mechanical, verb):
    assert caution("wait 3d parked", {"hatch_hits": 1, "mechanical": mechanical}) == (
        f"Kestrel {verb} draw life support all the same, as the hatch is jammed. "
        f"Kestrel {verb} run out of power after 2 d 2 h."
    )


@pytest.mark.parametrize("line", ["travel 2h", "repair lights", "reload", "refuel ice"])
def test_whatever_takes_time_speaks_for_those_who_wait(line):
    worn = {"weapon": "gun", "ammo": 0, "lights_hits": 1, "pp": 40}
    said = caution(f"Kestrel {line}", worn, {"pp": 1}, script="wait 50m")
    assert said == "Bastion will run out of power after 10 min."


def test_one_who_stops_and_waits_runs_dry_at_the_slower_rate():
    assert caution("travel 9h", {"pp": 4, "side": "red"}, {"pp": 7, "side": "red"}) == (
        "Kestrel will run out of power after 2 h. Bastion will run out of power after 5 h."
    )


def test_refuelling_that_loses_ground_asks():
    assert "Kestrel will run out" in caution("Kestrel refuel ice 5h", {"pp": 3}, PARKED, options={"climate": 9})


def test_ending_a_fight_asks_if_its_length_empties_a_tank():
    script = "wait 59m; Bastion evade; " + "end round; " * 4
    assert caution("end fight", {"pp": 1}, script=script) == "Kestrel will run out of power after 1 min."


def test_travel_says_who_comes_uninvited_and_who_stays_behind():
    ours, others = {"side": "Survey"}, {"Mule": {"side": "Survey", **PARKED}, "Hulk": {"power_hits": 2}}
    behind = "Mule will stay behind: Mule has no pilot aboard."
    assert caution("Survey travel 1h", ours, {"gun_hits": 2}, others=others) == behind
    along = "Bastion will come along, though not on the players' side."
    assert caution("travel 1h", ours, {"gun_hits": 2}, others=others) == f"{along} {behind}"


@pytest.mark.parametrize("veil", [{"secret": True}, {"hidden": True}, {"concealed": ["pp", "missed_maintenance"]}])
def test_a_player_hears_nothing_of_what_is_kept_from_them(veil):
    world = play("", {"pp": 5}, {"pp": 1, "maintenance_due": True, **veil}).world
    sight = Sight.of_player(world, [world.unit("Kestrel").id])
    for line, told in (("Kestrel evade", FIGHT), ("Kestrel refuel ice", "")):
        command = parse_line(line, GAME, world).command
        assert command.caution(world, sight) == told
        assert "Bastion will" in command.caution(world, GM)


def test_rewriting_a_row_asks():
    row = "add weapon maul armour 0 0 0 0 0 0 0 range 0 0 0 0 0 wounds 4"
    assert caution(row) == ""
    said = caution(row, script=f"{row}; Kestrel set weapon maul")
    assert said == "This will replace every figure of the maul, carried by Kestrel."


@pytest.mark.parametrize("seed", range(6))
def test_no_command_empties_a_tank_misses_a_window_or_starts_a_fight_unannounced(seed):
    random = Random(seed)
    worn = {"side": "red", "pp": 9, "hatch_hits": 1, "lights_hits": 1, "maintenance_due": True}
    world = play("", worn, {"pp": 6}, others={"Mule": {"side": "red", "pp": 30}, "Scout": person(band=1)}).world
    for _ in range(60):
        commands = list(legal_commands(GAME, world, random.choice([None, *world.units])))
        if not commands:
            continue
        verb = random.choice(sorted({command.verb for command in commands}))
        command = random.choice([command for command in commands if command.verb == verb])
        said, run = command.caution(world, GM), Run(GAME, world.draft(), random)
        run.line(parse_line(str(command), GAME, world))
        if verb not in ("end round", "end fight", "maintain"):
            assert (FIGHT in said) == (run.world.fighting and not world.fighting)
            for before, after in zip(world.units, run.world.units, strict=True):
                sentences = " ".join(sentence for sentence in said.split(". ") if before.name in sentence)
                assert "run out of power" in sentences or not (before.powered and not after.powered)
                assert " miss " in sentences or after.missed_maintenance <= before.missed_maintenance
        world = run.world
