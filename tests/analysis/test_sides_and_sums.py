"""Questions about sides, distances, hits and sums, and targets that are picked as a line is played."""

from collections import Counter
from fractions import Fraction

import pytest
from brute_force import chances_of, endings
from generated import POPGUN, STINGER
from playing import Played, scenario

from scramline import analysis
from scramline.errors import InputError
from scramline.game import Sight
from scramline.scenario import targets
from scramline.scenario.language import parse_line

NPC = {"kind": "npc", "max_hp": 3, "heat_cap": 3, "evasion": 11, "weapons": [STINGER]}
LANCER = {
    "Atlas": {"max_hp": 3, "heat_cap": 6, "max_structure": 1, "at": [0, 0], "weapons": [STINGER], "evasion": 11},
    "Hornet": NPC | {"at": [5, 0], "max_hp": 6},
    "Wasp-2": NPC | {"at": [3, 1], "max_hp": 5},
    "Gnat": NPC | {"at": [7, 7]},
}
PERSON = {"kind": "person", "weapon": "rifle", "side": "raiders"}
TRAVELLER = {
    "Kestrel": {"side": "crew"},
    "Bastion": {"band": 4, "side": "raiders"},
    "Scout": PERSON | {"band": 6},
    "Medic": PERSON | {"band": -2, "upp": "999777"},
}


def asked(fight, ask):
    return analysis.odds(fight, [ask], fractions=True).asked[ask]


@pytest.mark.parametrize(
    ("ask", "wanted"),
    [
        ("players wins", Fraction(1, 2)),
        ("Atlas wins", Fraction(1, 2)),
        ("ENEMIES  win", Fraction(1, 4)),
        ("not (players wins or enemies wins)", Fraction(1, 4)),
        ("players.beaten", Fraction(1, 4)),
        ("enemies.beaten and not Atlas.beaten", Fraction(1, 2)),
        ("enemies.destroyed", Fraction(1, 2)),
        ("players.hp + enemies.hp == 6", Fraction(1, 4)),
    ],
)
def test_a_side_wins_or_is_beaten(ask, wanted):
    units = {name: LANCER[name] for name in ("Atlas", "Gnat")}
    assert asked(scenario("lancer", units, plan="Atlas skirmish Gnat\nGnat skirmish Atlas"), ask) == wanted


def test_a_side_that_has_won_stays_the_winner_though_the_plan_empties_its_tank():
    units = {"Kestrel": {"pp": 8, "weapon": "popgun"}, "Bastion": {"band": 2, "gun_hits": 1}}
    options = {"weapons": [POPGUN | {"anti_armour": True, "powered": True}]}
    fight = scenario("traveller", units, plan="Kestrel fire Bastion pp 4", rounds=2, options=options)
    report = analysis.odds(fight, ["Kestrel wins", "Kestrel.beaten"], fractions=True)
    assert report.asked["Kestrel.beaten"] == 1
    assert 0 < report.asked["Kestrel wins"] == analysis.odds(fight, fractions=True).wins["Kestrel"]
    assert asked(fight, "Kestrel wins") == report.asked["Kestrel wins"]


def test_a_plan_reads_sides_and_distances():
    plan = "Kestrel move +1 if distance to Bastion > 2 and not raiders.beaten and not crew wins"
    assert Played("traveller", TRAVELLER, plan=plan, rounds=5)["Kestrel"]["band"] == 2


@pytest.mark.parametrize(
    ("game", "units", "ask"),
    [
        ("lancer", LANCER, "Atlas.distance to Hornet == 5"),
        ("lancer", LANCER, "Atlas.distance to Wasp-2 == 3 and Wasp-2.distance to enemy == 3"),
        ("lancer", LANCER, "Atlas.distance to nearest == 3"),
        ("lancer", LANCER | {"Gnat": NPC}, "not Atlas.distance to Gnat >= 0"),
        ("traveller", TRAVELLER, "Scout.distance to Medic - Kestrel.distance to nearest == 6"),
    ],
)
def test_distances(game, units, ask):
    assert asked(scenario(game, units, rounds=0), ask) == 1


def test_the_chance_of_a_hit_and_of_a_critical():
    fight = scenario("lancer", LANCER, "Atlas skirmish Hornet")
    assert asked(fight, "Atlas.hits_scored > 0") == Fraction(1, 2)
    assert asked(fight, "Atlas.crits_scored > 0") == Fraction(1, 20)
    assert "hits_scored" not in analysis.odds(fight).units["Atlas"]
    shots = scenario("traveller", {"Kestrel": {"weapon": "gun"}, "Bastion": {"band": 2}}, "Kestrel fire Bastion")
    assert asked(shots, "Kestrel.hits_scored == 2") == Fraction(26, 36) ** 2


def test_the_mean_of_a_sum_is_that_of_brute_force():
    fight = scenario("lancer", LANCER, plan="Atlas skirmish random\nGnat skirmish Atlas")
    spread = Counter()
    for world, chance in endings(fight):
        spread[sum(world.unit(name).hp for name in ("Hornet", "Wasp-2", "Gnat")) - world.unit("Atlas").hp] += chance
    text = "enemies.hp - Atlas.hp"
    report = analysis.odds(fight, means=[text, "players.hp"], fractions=True)
    assert report.values(text) == spread
    assert report.means[text] == sum(value * chance for value, chance in spread.items())
    assert report.data()["sums"]["players.hp"] == {"0": "5/12", "3": "7/12"}
    assert f"{text} averages 10.75" in str(report)
    assert analysis.simulate(fight, means=[text], seed=1).means[text] == pytest.approx(10.75, abs=0.1)


def test_damage_per_round_against_a_dummy():
    units = {"Atlas": LANCER["Atlas"], "Target": {"kind": "dummy", "evasion": 6, "armor": 1}}
    fight = scenario("lancer", units, plan="Atlas skirmish Target", rounds=5)
    text = "Atlas.damage_dealt per round"
    report = analysis.odds(fight, ["Target.destroyed"], [text], fractions=True)
    assert (report.means[text], report.asked["Target.destroyed"]) == (Fraction(3, 4) * 2, 0)


@pytest.mark.parametrize(
    ("asks", "means", "cause"),
    [
        (["plyers wins"], [], "did you mean players"),
        (["wins"], [], "no field 'wins'"),
        (["Atlas.distance > 2"], [], "a distance to whom"),
        (["distance to Gnat > 2"], [], "whose distance"),
        (["Atlas.distance to random > 2"], [], "not to `random`"),
        (["players.hp"], [], "hp is not true or false"),
        (["Atlas hp > 2"], [], "is not a field"),
        ([], ["Atlas.hp > 2"], "goes wrong at"),
        ([], ["Atlas.destroyed"], "not a number"),
        ([], ["Atlas.hp + Atlas.countdown"], "null in some fights"),
    ],
)
def test_a_question_that_makes_no_sense_is_told_why(asks, means, cause):
    with pytest.raises(InputError, match=cause):
        analysis.odds(scenario("lancer", LANCER, rounds=0), asks, means)


@pytest.mark.parametrize(("word", "hit"), [("enemy", "Hornet"), ("nearest enemy", "Wasp-2"), ("weakest", "Gnat")])
def test_a_lancer_target_is_picked(word, hit):
    played = Played("lancer", LANCER, f"Atlas skirmish {word} rolled 15")
    assert [name for name in LANCER if played[name]["hp"] < played[name]["max_hp"]] == [hit]


@pytest.mark.parametrize(("words", "hit"), [("nearest", "Medic"), ("weakest", "Scout")])
def test_a_traveller_target_is_picked(words, hit):
    assert f"at {hit}" in Played("traveller", TRAVELLER, f"Kestrel fire {words}").log


@pytest.mark.parametrize("word", ["random", "weakest", "nearest"])
def test_the_odds_of_picks_are_those_of_brute_force(word):
    fight = scenario("lancer", LANCER, "Hornet damage 1d4 kinetic", plan=f"Atlas skirmish {word}", rounds=2)
    worlds, report = endings(fight), analysis.odds(fight, fractions=True)
    for name in LANCER:
        assert report.units[name]["hp"] == chances_of(fight.game, worlds, name, "hp")


def test_a_unit_that_is_called_like_a_pick_keeps_its_name():
    played = Played("lancer", LANCER | {"Random": NPC}, "Atlas skirmish random rolled 15")
    assert played["Random"]["destroyed"]


def test_a_player_cannot_pick_by_figures_that_are_secret():
    fight = scenario("lancer", LANCER)
    sight = Sight.of_player(fight.world, [1])
    weakest, nearest = (parse_line(f"Atlas skirmish {w}", fight.game, fight.world) for w in ("weakest", "nearest"))
    assert "cannot pick the weakest" in targets.unseen(weakest.command, fight.world, sight)
    assert not targets.unseen(nearest.command, fight.world, sight)
    assert str(nearest.command) == "Atlas skirmish nearest"
