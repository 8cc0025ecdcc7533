"""The hidden things have marks that nothing else has, and no mark may be in anything that a player is given."""

import random
import re

import msgspec
import pytest
from tabling import LANCER, Person, keeps_secrets, new_table

from scramline.errors import ScramlineError
from scramline.game.legality import legal_commands
from scramline.table import Caller
from scramline.table.errors import ForbiddenError
from scramline.table.export import account
from scramline.table.play import commands, editing, questions, undoing

STINGER = [{"name": "Zanzibar", "damage": "3 energy"}]
UNITS = LANCER | {
    "Hornet": {"kind": "npc", "max_hp": 977, "heat_cap": 941, "save_target": 73, "weapons": STINGER},
    "Ghost": {"kind": "npc", "max_hp": 9, "heat_cap": 9, "hidden": True},
    "Latecomer": {"max_hp": 9, "heat_cap": 9, "present": False},
}
MARKS = re.compile(r"(?i)ghost|latecomer|\b9\d\d\b|\b73\b")


@pytest.fixture
def table(library):
    return new_table(library, units=UNITS)


def given(caller):
    told = (caller.view(), caller.log(1000), caller.questions(), caller.notices(), account.markdown(caller))
    return msgspec.json.encode(told).decode()


def refusal(person, order):
    with pytest.raises(ScramlineError) as caught:
        person.do(order)
    return str(caught.value)


def test_the_gm_sees_what_the_marks_are_looking_for(gm):
    assert {"Ghost", "Latecomer", "977", "73"} <= set(MARKS.findall(given(gm)))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_hidden_reaches_a_player_or_the_tv_whatever_is_played(table, gm, ann, seed):
    chance = random.Random(seed)
    for _ in range(60):
        unit = chance.choice([None, *table.world.present()])
        if lines := [str(command) for command in filter(keeps_secrets, legal_commands(table.game, table.world, unit))]:
            outcome = gm.do(chance.choice(lines))
            while asked := outcome.question:
                assert not MARKS.search(given(ann))
                outcome = questions.answer(gm, asked.id, choices=[chance.choice(asked.options)])
        if chance.random() < 0.1 and gm.can_undo:
            undoing.undo(gm)
    assert ann.hears()
    assert not MARKS.search(given(ann) + given(Caller(table, table.header.tv)))


def test_a_hidden_unit_is_refused_just_as_one_that_is_not_there(ann):
    for line in ("{} turn", "Atlas stabilize from {}", "Atlas heat 1 if {}.hp > 1"):
        assert refusal(ann, line.format("Ghost")).replace("Ghost", "Gnost") == refusal(ann, line.format("Gnost"))
    assert not MARKS.search(refusal(ann, commands.Form("turn", "Ghots", {})))


def test_a_refusal_does_not_name_the_hidden_unit_whose_turn_it_is(gm, ann):
    gm.do("Ghost turn")
    assert "Ghost" not in refusal(ann, "Atlas overcharge")


def test_a_hint_does_not_list_an_npcs_weapons(ann):
    assert "Zanzibar" not in refusal(ann, "Hornet skirmish Zanzi")


def test_a_condition_cannot_test_a_hidden_figure(ann):
    assert refusal(ann, "Atlas heat 1 if Hornet.hp > 5") == refusal(ann, "Atlas heat 1 if Hornet.hp < 5")
    assert ann.do("Atlas heat 1 if Boreas.hp > 5 and not Hornet.destroyed").entry


def test_the_gms_own_lines_are_not_shown_even_when_they_are_undone(gm, ann):
    gm.do("Hornet set hp 951")
    undoing.undo(gm)
    undoing.redo(gm)
    assert not MARKS.search(given(ann))


def test_the_log_keeps_the_secrets_of_a_unit_that_was_renamed_or_removed(table, gm, ann):
    gm.do("Ghost heat 2")
    gm.do("Hornet damage 5 kinetic")
    editing.change(gm, table.world.unit("Hornet").id, {}, "Wasp")
    for name in ("Ghost", "Latecomer", "Wasp"):
        editing.remove(gm, table.world.unit(name).id)
    assert not MARKS.search(given(ann))


@pytest.mark.parametrize("hiding", [{"hidden": True}, {"present": False}])
@pytest.mark.parametrize(
    "then",
    [
        lambda gm, unit: editing.remove(gm, unit),
        lambda gm, unit: editing.next_fight(gm, [1]),
        lambda gm, unit: editing.change(gm, unit, {"hidden": False, "present": True}, "Stranger"),
    ],
)
def test_hiding_a_unit_withdraws_its_name_for_good(table, gm, ann, reopen, hiding, then):
    editing.add(gm, "Traitor Admiral", {"kind": "npc", "max_hp": 9, "heat_cap": 9})
    assert "Traitor" in given(ann)
    unit = table.world.unit("Traitor Admiral").id
    editing.change(gm, unit, hiding)
    then(gm, unit)
    assert "Traitor" not in given(ann)
    ann.table = reopen(table)
    assert "Traitor" not in given(ann)


def test_a_hidden_countdown_is_hidden_from_its_own_player_and_in_the_past_too(gm, ann):
    gm.do("Atlas set countdown 88")
    gm.do("Atlas turn")
    assert "87" in ann.hears()
    gm.do("Atlas set concealed countdown")
    ann.do("end turn")
    gm.do("Atlas turn")
    assert not re.search(r"\b8[678]\b", given(ann))
    assert "not known to you" in refusal(ann, "Atlas heat 1 if countdown > 5")


def test_a_unit_that_is_revealed_is_seen_from_then_on(gm, ann):
    gm.do("Ghost turn")
    gm.do("Ghost set hidden false")
    assert "Ghost" in ann.view()
    assert "Ghost" not in ann.hears()


def test_a_player_learns_only_that_the_gm_is_rolling_for_an_npc(table, ann):
    Person(table, own_dice=True).do("Hornet damage 3d6 kinetic")
    (asked,) = ann.questions()
    assert (asked.waiting_for, asked.unit, asked.title, asked.dice) == ("The GM", "", "", ())


def test_a_players_enemy_is_never_a_hidden_one(library):
    table = new_table(library, "traveller", {"Kestrel": {}, "Ghost": {"hidden": True}, "Bastion": {"band": 2}})
    assert Person(table, "Ann", ["Kestrel"]).do("Kestrel fire enemy pp 1").entry.line == "Kestrel fire Bastion pp 1"


@pytest.mark.parametrize("faces", ["6 6", "1 1 3", "6 6 9"])
def test_a_player_cannot_try_out_faces_against_a_secret_figure_unseen(library, faces):
    table = new_table(library, "traveller", {"Kestrel": {"skill": 2}, "Bastion": {"band": 2, "secret": True}})
    outcome = Person(table, "Ann", ["Kestrel"]).do(f"Kestrel fire Bastion pp 3 rolled {faces}")
    assert outcome.notes if faces == "1 1 3" else not outcome.question.can_cancel


@pytest.mark.parametrize("armour", ["none", "cloth", "combat"])
def test_a_throw_does_not_tell_what_a_secret_persons_armour_does_even_if_nothing(library, armour):
    scout = {"kind": "person", "weapon": "rifle", "band": 2, "armour": armour}
    ann = Person(new_table(library, "traveller", {"Kestrel": {"weapon": "gun"}, "Scout": scout}), "Ann", ["Kestrel"])
    asked = ann.do("Kestrel fire Scout dm -20 rolled 1 1").question
    assert (asked.needs, "=" in asked.so_far[0].text) == (None, False)


def test_a_players_picks_and_conditions_use_only_what_they_see(library):
    units = {"Kestrel": {"side": "players"}, "Ghost": {"hidden": True, "side": "foes"}}
    ann = Person(new_table(library, "traveller", units | {"Bastion": {"band": 2, "side": "foes"}}), "Ann", ["Kestrel"])
    for line in ("Kestrel fire weakest", "Kestrel fire Bastion if foes.pp > 3"):
        with pytest.raises(ForbiddenError, match=r"Bastion's .* known to you"):
            ann.do(line)
    assert ann.do("Kestrel fire random if distance to nearest == 2").entry.line == "Kestrel fire Bastion"


def test_players_are_told_of_a_reveal_unless_it_is_taken_back(library):
    table = new_table(library)
    gm, ann, hornet = Person(table), Person(table, "Ann", ["Atlas"]), table.world.unit("Hornet").id
    editing.change(gm.caller(), hornet, {"hidden": True})
    editing.change(gm.caller(), hornet, {"hidden": False})
    assert "Hornet is revealed." in ann.hears()
    undoing.undo(gm.caller())
    assert "Hornet" not in ann.hears()
