"""Whoever decides next has every legal option, and a whole fight can be played from the decisions alone."""

from random import Random

import pytest

import scramline

GUN = {"name": "Rifle", "damage": "1d6 kinetic"}


def test_lancers_sides_take_turns_and_a_turn_offers_each_target():
    fight = scramline.Fight("lancer")
    fight.add("Atlas", max_hp=10, heat_cap=6, weapons=[GUN])
    enemies = [f"Wasp{number}" for number in range(6)]
    for name in enemies:
        fight.add(name, kind="npc", max_hp=10, heat_cap=6)
    assert fight.decisions() == [("players", ["Atlas"], ["Atlas turn"])]
    fight.do("Atlas turn")
    (decision,) = fight.decisions()
    assert {f"Atlas skirmish {name} with Rifle" for name in enemies} | {"end turn"} <= set(decision.lines)
    assert not [line for line in decision.lines if " damage " in line or " overwatch " in line]
    fight.do("end turn")
    assert fight.decisions() == [("enemies", enemies, [f"{name} turn" for name in enemies])]


def test_in_traveller_everyone_decides_until_they_have_fired():
    fight = scramline.load("traveller-duel", seed=1)
    assert [decision.units for decision in fight.decisions()] == [["Kestrel"], ["Bastion"]]
    assert {"Kestrel close Bastion 3", "Kestrel open Bastion 4"} <= set(fight.decisions()[0].lines)
    fight.do("Kestrel fire Bastion pp 1")
    bastion, referee = fight.decisions()
    assert bastion.lines == ["Bastion fire Kestrel", "Bastion fire Kestrel side", "Bastion fire Kestrel rear"]
    assert referee == ("", [], ["end round"])


@pytest.mark.parametrize("example", ["lancer-skirmish", "traveller-ambush"])
def test_no_option_is_ever_refused(example):
    fight, chance, played = scramline.load(example, seed=2), Random(2), set()
    for _ in range(60):
        line = chance.choice(chance.choice(fight.decisions()).lines)
        played.add(line)
        fight.do(line + " caught nobody" if line == "end turn" else line)
    assert len(played) > 15
