"""Rules that break what the engine relies on get the right answer, or none."""

import copy
import dataclasses
from fractions import Fraction

import pytest
from brute_force import chances_of, endings
from playing import scenario

from scramline import analysis
from scramline.chance import Amount
from scramline.game import only_changes
from scramline.lancer.triggers.kinds import TurnEnd
from scramline.lancer.triggers.rules import GearRule, on
from scramline.scenario.games import game_named

GAME = type(game_named("lancer"))
ATLAS = {"max_hp": 10, "heat_cap": 6}


@pytest.fixture
def each_round(monkeypatch):
    """Gives a fight in which a step of the test's own opens each round."""

    def fight(step, rounds=1):
        monkeypatch.setattr(GAME, "open_round", lambda _, play: play.then(step, play.world.unit("Atlas")))
        return scenario("lancer", {"Atlas": ATLAS}, plan="Atlas heat 0", rounds=rounds)

    return fight


def chance(fight, ask):
    return analysis.odds(fight, [ask], fractions=True).asked[ask]


def coin(play, mech):
    return play.total(mech, "Coin", Amount(1, 2)) == 1


class Phoenix(GearRule):
    ids = ("test_phoenix",)

    @on(TurnEnd)
    def revive(self, play, mech, end):
        if (ally := play.world.unit("Atlas")).destroyed and coin(play, mech):
            ally.fate, ally.hp, ally.structure = "intact", 1, 1


def test_an_item_that_revives_a_wreck_is_followed():
    phoenix = {"name": "Phoenix", "id": "test_phoenix"}
    units = {"Atlas": ATLAS | {"max_structure": 1}, "Medic": ATLAS | {"gear": [phoenix]}}
    fight = scenario("lancer", units, plan="Atlas damage 99 kinetic if round == 1", rounds=2)
    assert chance(fight, "Atlas.destroyed") == Fraction(1, 4)
    assert chances_of(fight.game, endings(fight), "Atlas", "destroyed")[True] == Fraction(1, 4)


def test_brute_force_finds_a_core_rule_that_undoes_a_lasting_field(each_round):
    def flicker(play, mech):
        mech.fate = "intact" if mech.destroyed else "wreck"

    with pytest.raises(AssertionError, match="did not last"):
        endings(each_round(flicker, rounds=2))


@pytest.mark.parametrize(
    "copied",
    [
        lambda play, mech: copy.copy(mech),
        lambda play, mech: copy.deepcopy(mech),
        lambda play, mech: dataclasses.replace(mech),
        lambda play, mech: play.world.draft().unit("Atlas"),
    ],
)
def test_a_step_may_change_a_copy_of_a_unit(each_round, copied):
    def rehearse(play, mech):
        mech.heat = 1 if coin(play, mech) else 2
        double = copied(play, mech)
        double.heat += 3
        mech.burn, mech.overshield = 0, double.heat

    assert chance(each_round(rehearse), "heat == 1 and overshield == 4") == Fraction(1, 2)


@only_changes("damage_dealt")
def strays_on_a_roll(play, mech):
    mech.damage_dealt += 1
    if coin(play, mech):
        mech.heat = 1


@only_changes("damage_dealt")
def strays_once_it_has_grown(play, mech):
    mech.damage_dealt += 1
    if mech.damage_dealt == 3:
        mech.heat = 1


@only_changes("damage_dealt")
def strays_by_another_part(play, mech):
    if mech.turns_taken:
        mech.heat = 1


@only_changes("damage_dealt")
def strays_in_a_later_step(play, mech):
    play.then(lambda play: setattr(mech, "heat", 1))


@pytest.mark.parametrize(
    ("step", "wanted"),
    [
        (strays_on_a_roll, Fraction(7, 8)),
        (strays_once_it_has_grown, 1),
        (strays_by_another_part, 1),
        (strays_in_a_later_step, 1),
    ],
)
def test_an_only_changes_step_that_changes_more_is_not_left_out(each_round, step, wanted):
    fight = each_round(step, rounds=3)
    assert chance(fight, "heat == 1") == wanted
    with pytest.raises(AssertionError, match=step.__name__):
        endings(fight)


@pytest.mark.parametrize("name", ["charge", "name"])
def test_a_step_that_sets_what_is_not_a_part_is_an_error(each_round, name):
    def remember(play, mech):
        if coin(play, mech):
            setattr(mech, name, "set")

    with pytest.raises(AttributeError, match=f"{name}, which is not a part"):
        chance(each_round(remember), "heat == 1")
