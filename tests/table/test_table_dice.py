"""A die belongs to its roll: who rolls, for what, and against whom."""

import pytest
from tabling import LANCER, Person, new_table, words

from scramline.game import Rolled
from scramline.table.errors import ForbiddenError
from scramline.table.play import amending, questions, undoing

GUNS = [
    {"name": "Rifle", "damage": "3 kinetic"},
    {"name": "Cannon", "damage": "5 kinetic"},
    {"name": "Mortar", "damage": "4 explosive", "area": True},
]
GRUNT = {"kind": "npc", "max_hp": 4, "heat_cap": 4}
UNITS = LANCER | {"Atlas": LANCER["Atlas"] | {"weapons": GUNS}, "Gnat": GRUNT, "Wasp": GRUNT}


@pytest.fixture
def table(library):
    return new_table(library, units=UNITS)


def faces(table):
    """Those of the newest command, by whom each was against."""
    return {event.other: event.faces for event in table.events(table.head) if isinstance(event, Rolled)}


def test_unticking_a_target_leaves_the_others_their_dice_and_ticking_it_again_finds_its_own(table, gm):
    gm.do("Atlas skirmish Gnat Wasp Hornet with Mortar rolled 19 2 11")
    gm.do("Atlas skirmish Wasp Hornet with Mortar", amend=True)
    assert faces(table) == {"Wasp": (2,), "Hornet": (11,)}
    gm.do("Atlas skirmish Hornet Gnat with Mortar", amend=True)
    assert faces(table) == {"Hornet": (11,), "Gnat": (19,)}


def test_changing_the_weapon_keeps_the_d20(table, gm):
    gm.do("Atlas skirmish Hornet with Rifle rolled 13")
    gm.do("Atlas skirmish Hornet with Cannon", amend=True)
    assert (faces(table), gm.view()["Hornet"]["hp"]) == ({"Hornet": (13,)}, 25)


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_failed_retry_that_is_undone_fails_again(table, gm, own_dice):
    ann = Person(table, "Ann", ["Atlas"], own_dice)
    gm.do("Atlas set countdown 3")
    ann.do("Atlas turn")
    ann.do("Atlas retry rolled 2")
    for detour in ([], ["end turn"], ["Atlas heat 1"]):
        assert undoing.undo(ann).notes
        for line in detour:
            ann.do(line)
            undoing.undo(ann)
        with pytest.raises(ForbiddenError, match="showed 2"):
            ann.do("Atlas retry rolled 20")
        assert "a failure" in words(ann.do("Atlas retry"))
        assert faces(table) == {"": (2,)}


def test_a_player_cannot_shed_a_roll_by_starting_the_turn_again(gm, ann):
    gm.do("Atlas set countdown 3")
    ann.do("Atlas turn")
    assert ann.can_undo
    ann.do("Atlas retry rolled 2")
    undoing.undo(ann)
    assert not (ann.can_undo or ann.amendable)
    with pytest.raises(ForbiddenError, match="dice have been rolled since"):
        undoing.undo(ann)
    with pytest.raises(ForbiddenError, match="dice have been rolled since"):
        ann.do("Atlas turn", amend=True)
    assert gm.can_undo


def test_a_player_cannot_amend_a_roll_away_and_make_it_again(table, gm, ann):
    gm.do("Atlas set countdown 3")
    ann.do("Atlas retry rolled 2")
    with pytest.raises(ForbiddenError):
        ann.do("Atlas retry rolled 20", amend=True)
    ann.do("Atlas heat 1", amend=True)
    ann.do("Atlas retry")
    assert faces(table) == {"": (2,)}


def test_a_spare_die_is_used_once_and_does_not_outlast_its_turn(table, gm, ann):
    ann.do("Atlas turn")
    ann.do("Atlas heat 1d3 self rolled 1")
    undoing.undo(ann)
    undoing.redo(ann)
    assert ann.do("Atlas heat 1d3 self rolled 2").entry
    undoing.undo(ann)
    ann.do("end turn")
    assert ann.do("Atlas heat 1d3 self rolled 3").entry


def test_the_gms_undo_keeps_what_was_rolled_here_and_lets_a_real_face_be_given_again(table, gm):
    gm.do("Hornet damage 4d6 kinetic")
    first = faces(table)
    undoing.undo(gm)
    gm.do("Hornet damage 4d6 kinetic")
    assert faces(table) == first
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    questions.answer(ann, ann.do("Atlas heat 7").question.id, faces=(1,))
    undoing.undo(gm)
    assert ann.do("Atlas heat 7").question


def test_a_wrong_face_is_taken_back_in_mid_attack_and_the_log_says_so(table, bo):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    second = questions.answer(ann, ann.do("Atlas skirmish Gnat Wasp with Mortar").question.id, faces=(3,)).question
    assert (second.against, second.can_take_back) == ("Wasp", True)
    with pytest.raises(ForbiddenError):
        questions.take_back(bo, second.id)
    first = questions.take_back(ann, second.id).question
    assert (first.against, first.can_take_back, first.can_cancel) == ("Gnat", False, False)
    done = questions.answer(ann, questions.answer(ann, first.id, faces=(13,)).question.id, faces=(1,))
    assert "Atlas's 3 (attack roll, against Gnat) is taken back." in words(done)
    assert faces(table) == {"Gnat": (13,), "Wasp": (1,)}


def test_a_question_gives_the_number_needed_unless_it_is_secret(table, gm):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    asked = ann.do("Atlas skirmish Hornet").question
    assert (asked.command, asked.needs, gm.questions()[0].needs) == ("Atlas: Skirmish", None, 8)
    questions.cancel(ann, asked.id)
    assert ann.do("Atlas check engineering").question.needs == 8


def test_a_die_that_turns_out_not_to_be_needed_is_in_the_log(table, gm):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    asked = ann.do("Atlas heat 7").question
    gm.do("Atlas set heat_cap 9")
    assert "Atlas's 5 (Overheating check) is not needed." in words(questions.answer(ann, asked.id, faces=(5,)))


def test_amend_shows_who_was_caught_and_adding_a_victim_spares_none(table, gm):
    for line in ("Atlas set countdown 1", "Atlas turn"):
        gm.do(line)
    questions.answer(gm, gm.do("end turn").question.id, choices=["Hornet"])
    hp = gm.view()["Hornet"]["hp"]
    assert amending.command(gm)[0].command.caught == ("Hornet",)
    gm.do("end turn caught Boreas Hornet choose no", amend=True)
    assert gm.view()["Hornet"]["hp"] == hp < 30


def test_an_answer_to_brace_can_be_amended(gm, ann):
    gm.do("Atlas set hp 3")
    asked = gm.do("Hornet skirmish Atlas rolled 15").question
    outcome = questions.answer(ann, asked.id, choices=["no"])
    while outcome.question:
        outcome = questions.answer(ann, outcome.question.id)
    chosen = amending.choices(gm)[0]
    assert (chosen.picked, gm.view()["Atlas"]["structure"]) == (("no",), 3)
    gm.do(gm.amendable, amend=True, choices={str(chosen.index): ["brace"]})
    assert (gm.view()["Atlas"]["structure"], gm.view()["Atlas"]["hp"]) == (4, 1)
