"""Odds remember what each step did, so a rule that hides what it reads would make them wrong without a word."""

from collections import Counter
from functools import cache
from math import sqrt
from random import Random

import pytest
from analysis.brute_force import chances_of, endings
from playing import scenario

from scramline import analysis
from scramline.game.live import ScriptedPlay
from scramline.scenario.running import run

PLAYS = 150
MORTAR = {"name": "Mortar", "damage": "1d3+1 explosive", "area": True, "overkill": True}
TORCH = {"name": "Torch", "damage": "1d3 energy, 2 burn, 3 heat", "reliable": 2, "recharge": 4}
FOE = {"kind": "npc", "max_hp": 7, "heat_cap": 4, "max_structure": 2, "max_stress": 2, "weapons": [TORCH], "at": [1, 0]}
LEGEND = FOE | {"gear": [{"name": "Legendary"}], "at": [0, 1]}
TYPED = {"max_hp": 6, "heat_cap": 4, "weapons": [MORTAR], "at": [0, 0], "brace": "auto", "max_repairs": 4}
THERMAL = {"name": "Gun", "damage": "2 kinetic", "mod": {"name": "Charge", "damage": "1d3 explosive", "limited": 1}}
NEST = {"name": "Nest", "limited": 2, "deployables": [{"name": "Eye", "max_hp": 2}]}
ANSWER = "Foe invade Atlas; Foe skirmish Atlas"


def built(frame, *gear, **more):
    return {"frame": frame, "weapons": ["Assault Rifle"], "gear": list(gear), "at": [0, 0], "heat": 4, "hp": 4} | more


FIGHTS = {
    "an area with Overkill and Lock On": (
        TYPED | {"max_stress": 1},
        "Atlas lock on Foe; Atlas skirmish Foe Boss accuracy 1",
    ),
    "Brace, burn and Recharge": (TYPED, f"Atlas bolster Foe; {ANSWER}; Boss skirmish Atlas"),
    "a mod and drones": (
        TYPED | {"weapons": [THERMAL], "gear": [NEST]},
        "Atlas deploy Eye; Atlas skirmish Foe; Foe skirmish Atlas Eye",
    ),
    "a wreck that is rebuilt": (
        TYPED | {"structure": 1},
        "Atlas damage 2d4 kinetic; Atlas repair wreck; Atlas damage 1d4 kinetic; full repair if round == 1",
    ),
    "an ejected pilot in a blast": (
        TYPED | {"stress": 3, "heat": 4},
        "Atlas overcharge; Atlas eject if countdown >= 0; Atlas pilot set at 1 1; Foe improvise Atlas pilot",
    ),
    "the Everest": (
        built("Everest", "Heatfall Coolant System", "Reactor Stabilizer", "Universal Compatibility", overcharge=3),
        f"Atlas core power if hp < 4; Atlas use Initiative; Atlas overcharge; Atlas retry; {ANSWER}",
    ),
    "the Blackbeard": (
        built("Blackbeard", "Stasis Shielding", "Custom Paint Job", "Armament Redundancy", "Superior by Design"),
        f"Atlas heat 1d3; Atlas damage 1d6 kinetic; {ANSWER}",
    ),
    "the Genghis": (
        built("Genghis", "AGNI-Class NHP", "Explosive Vents", heat=9),
        f"Atlas core power; Atlas use AGNI-Class NHP if round == 2; Atlas heat 1d3; {ANSWER}",
    ),
    "the Sherman": (
        built("Sherman", "Adaptive Reactor", "Redundant Systems Upgrade", "Armory-Sculpted Chassis", stress=3),
        "Atlas core power; Atlas heat 1d6; Atlas use Redundant Systems Upgrade if heat > 5; "
        "Atlas skirmish Foe with ZF4 SOLIDCORE",
    ),
    "the Tokugawa": (
        built("Tokugawa", "Nuclear Cavalier 3", "Deep Well Heat Sink", "Auto-Cooler", heat=6),
        "Atlas use Overclock; Atlas use Auto-Cooler; Atlas skirmish enemy with Fuel Rod Gun; Boss invade Atlas",
    ),
    "the Manticore": (
        built("Manticore", structure=1, hp=2, counters={"Castigation": 1}, at=[-2, 0]),
        "Atlas core power; Atlas heat 1d3 if not Boss.destroyed choose Boss; Atlas damage 1d3 energy; Atlas heat 1",
    ),
}
FIELDS = ("hp", "heat", "stress", "structure", "burn", "impaired", "exposed", "destroyed", "damage_dealt")
ways_of = cache(lambda roll: roll.ways())


def fight_of(name, rounds):
    atlas, plan = FIGHTS[name]
    return scenario("lancer", {"Atlas": atlas, "Foe": FOE, "Boss": LEGEND}, plan=plan.replace(";", "\n"), rounds=rounds)


def every_reading(play, unit, roll):
    """Has brute force count through a roll's few readings, in place of its many faces."""
    ways = ways_of(roll)
    reading, count = list(ways.to.items())[play.random.randint(1, len(ways.to)) - 1]
    play.random.chance *= len(ways.to) * count / ways.out_of
    return reading


@pytest.mark.parametrize("name", FIGHTS)
def test_exact_odds_are_those_of_plain_play_through_every_reading_of_every_roll(name, monkeypatch):
    fight = fight_of(name, rounds=1)
    report = analysis.odds(fight)
    monkeypatch.setattr(ScriptedPlay, "roll", every_reading)
    worlds = endings(fight)

    assert report.exact
    for unit, fields in report.units.items():
        for field, chances in fields.items():
            played = chances_of(fight.game, worlds, unit, field)
            for value in {*chances, *played}:
                assert chances.get(value, 0) == pytest.approx(played.get(value, 0), abs=1e-9), (unit, field, value)


@pytest.mark.parametrize("name", FIGHTS)
def test_the_simulator_agrees_with_plain_play(name):
    fight = fight_of(name, rounds=2)
    random = Random(1)
    views = [fight.game.view(run(fight, random).world) for _ in range(PLAYS)]
    sampled = analysis.simulate(fight, fights=2_000, seed=1)

    for unit in ("Atlas", "Foe", "Boss"):
        for field in FIELDS:
            played = Counter(view[unit][field] for view in views)
            for value in {*played, *sampled.units[unit][field]}:
                assert close(played[value] / PLAYS, sampled.units[unit][field].get(value, 0)), (unit, field, value)


def close(share, chance):
    return abs(share - chance) <= 4.5 * sqrt(chance * (1 - chance) / PLAYS) + 2 / PLAYS
