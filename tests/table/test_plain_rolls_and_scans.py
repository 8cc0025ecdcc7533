"""A plain roll, a Scan, and statuses that the GM makes up, as each seat hears of them."""

import pytest
from tabling import LANCER, Person, new_table, words

from scramline import Fight
from scramline.errors import InputError, RefusedError
from scramline.table import Caller
from scramline.table.errors import ForbiddenError
from scramline.table.play import editing, questions

GEAR = [{"name": "Smoke Pods"}, {"name": "Sneaky", "kind": "trait"}]
UNITS = LANCER | {"Hornet": LANCER["Hornet"] | {"frame": "Wasp Mk2", "gear": GEAR, "evasion": 13}}


@pytest.fixture
def table(library):
    return new_table(library, units=UNITS)


@pytest.mark.parametrize("game", ["lancer", "traveller"])
def test_anyone_rolls_with_real_dice_and_only_the_gm_in_secret(library, game):
    table = new_table(library, game)
    gm, ann, bo = Person(table), Person(table, "Ann", own_dice=True), Person(table, "Bo")
    before = table.world
    asked = ann.do('roll 2d6-9 for "Hack the door"').question
    assert asked.mine and asked.dice == (6, 6)
    with pytest.raises(ForbiddenError):
        questions.answer(bo.caller(), asked.id, faces=(1, 1))
    questions.answer(ann.caller(), asked.id, faces=(3, 4))
    assert "Ann rolls 2d6-9 for Hack the door: 3+4, -9 = -2." in bo.hears()
    assert words(gm.do("roll 1d20 secret rolled 17")) == "The GM rolls 1d20 in secret: 17."
    assert "1d20" not in bo.hears()
    with pytest.raises(ForbiddenError, match="only the GM can roll in secret"):
        bo.do("roll 1d6 secret")
    with pytest.raises(ForbiddenError):
        Person.seated(table, table.header.tv.id).do("roll 1d6")
    assert table.world == before


def test_a_roll_passes_a_turns_end_that_is_waiting(table, gm, bo):
    Person(table, "Ann", ["Atlas"], own_dice=True)
    gm.do("Atlas damage 2 burn")
    gm.do("Atlas turn")
    assert gm.do("end turn").question
    assert bo.do("roll 1d6").entry and len(gm.questions()) == 1


def test_a_secret_roll_is_kept_back_where_nothing_else_is(library):
    table = new_table(library, units={"Atlas": LANCER["Atlas"]})
    Person(table).do("Atlas roll 1d20 secret")
    assert "1d20" not in Person(table, "Ann", ["Atlas"]).hears()


def test_a_roll_needs_dice_and_leaves_odds_alone(ann):
    with pytest.raises(RefusedError, match="has no dice"):
        ann.do("roll 7")
    with pytest.raises(ForbiddenError):
        ann.do("Hornet roll 1d6")
    fight = Fight("lancer")
    fight.add("Atlas", LANCER["Atlas"])
    assert fight.odds("Atlas.hp == 10", script="roll 2d6\nAtlas roll 1d20").asked["Atlas.hp == 10"] == 1


def test_a_script_rolls_for_a_unit_once_it_has_arrived():
    fight = Fight("lancer")
    fight.add("Late", LANCER["Atlas"], present=False)
    with pytest.raises(RefusedError, match="not in the fight"):
        fight.do("Late roll 1d6")
    assert "Late rolls 1d6: 4." in fight.do("Late set present true\nLate roll 1d6 rolled 4")


def test_a_scan_shows_the_players_figures_weapons_and_systems_as_they_then_were(table, gm, ann, bo):
    editing.change(gm.caller(), table.world.unit("Hornet").id, {"concealed": ["armor"]})
    ann.do("Atlas scan Hornet")
    assert not ann.can_undo
    gm.do("Hornet damage 7 energy")
    for heard in (ann.hears(), bo.hears()):
        assert all(fact in heard for fact in ("30/30 HP", "Evasion 13", "Stinger (3 energy)", "Smoke Pods"))
        assert not any(fact in heard for fact in ("23", "Sneaky", "Wasp", "Armor"))
    assert "hp" not in Caller(table, table.header.tv).view()["Hornet"]


@pytest.mark.parametrize(("sought", "model"), [("public", True), ("hidden", False)])
def test_the_other_scans_show_no_figure(ann, sought, model):
    heard = words(ann.do(f"Atlas scan Hornet for {sought}"))
    assert "the GM tells" in heard and "HP" not in heard and ("Wasp Mk2" in heard) == model


def test_what_an_npc_scans_is_for_the_gm(gm, ann):
    assert "12/12 HP" in words(gm.do("Hornet scan Boreas"))
    assert "Hornet scans Boreas." in ann.hears() and "12/12" not in ann.hears()


def test_a_made_up_status_is_public_and_a_resistance_as_secret_as_its_unit(gm, ann):
    gm.do('Hornet mark "Marked by the Duke" turns 2')
    gm.do("Hornet resist energy turns 1")
    assert "Hornet has “Marked by the Duke” for 2 of its turns." in ann.hears()
    assert "energy" not in ann.hears()
    with pytest.raises(ForbiddenError):
        ann.do('Hornet unmark "Marked by the Duke"')


def test_they_run_out_with_the_units_own_turns():
    fight = Fight("lancer")
    atlas = fight.add("Atlas", max_hp=40, heat_cap=9)
    fight.do('Atlas mark "The Duke" turns 2\nAtlas resist all turns 1\nAtlas damage 6 energy 4 heat')
    assert (atlas.hp, atlas.heat) == (37, 4)
    assert "“Resists energy” ends for Atlas." in fight.do("Atlas turn\nend turn\nAtlas damage 6 energy")
    assert atlas.hp == 31 and "The Duke" in str(atlas)
    assert "“The Duke” ends for Atlas." in fight.do("Atlas turn\nend turn")
    fight.do('Atlas resist kinetic\nAtlas unmark "resists kinetic"\nAtlas damage 6 kinetic')
    assert atlas.hp == 25
    with pytest.raises(RefusedError, match="gain prone"):
        fight.do("Atlas mark Prone")
    with pytest.raises(InputError, match="damage type"):
        fight.do("Atlas resist plasma")
    asked = "Atlas.hp == 23"
    assert fight.odds(asked, script="Atlas resist energy turns 1\nAtlas damage 1d4 energy").asked[asked] == 0.5
