import re

import pytest
from tabling import Person, new_table, words

from scramline.errors import InputError
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.play import questions, undoing
from scramline.table.seats import seating


@pytest.fixture
def ann(table):
    return Person(table, "Ann", ["Atlas"], own_dice=True)


def test_the_player_who_rolls_is_asked_and_nothing_changes_until_then(table, gm, ann):
    gm.do("Atlas heat 7")
    (asked,) = ann.questions()
    assert (asked.mine, asked.unit, asked.dice, table.revision) == (True, "Atlas", (6,), 1)
    outcome = questions.answer(ann, asked.id, faces=(3,))
    assert (outcome.entry.by, ann.view()["Atlas"]["exposed"], ann.questions()) == ("The GM", True, [])


def test_everyone_sees_whom_the_table_waits_for_and_only_the_gm_can_step_in(gm, ann, bo):
    asked = ann.do("Atlas heat 7").question
    assert [(seen.waiting_for, seen.can_answer) for seen in bo.questions()] == [("Ann", False)]
    for deed in (questions.answer, questions.cancel):
        with pytest.raises(ForbiddenError):
            deed(bo, asked.id)
    assert questions.answer(gm, asked.id, faces=(6,)).entry.by == "Ann"


def test_the_sender_of_a_cancelled_command_is_told(table, gm, ann):
    questions.cancel(gm, ann.do("Atlas heat 7").question.id)
    assert (ann.questions(), table.revision) == ([], 1)
    assert "the GM cancelled it" in ann.notices()[0].text


def test_a_total_is_enough_where_only_the_total_counts_and_no_faces_are_made_up(table):
    gm = Person(table, own_dice=True)
    asked = gm.do("Hornet damage 2d6 kinetic").question
    assert asked.by_total
    with pytest.raises(InputError, match="cannot total 13"):
        questions.answer(gm, asked.id, total=13)
    assert not re.search(r"\d\+\d", words(questions.answer(gm, asked.id, total=5)))


def test_a_total_is_refused_where_each_die_counts(gm, ann):
    gm.do("Atlas set stress 3")
    asked = gm.do("Atlas heat 7").question
    assert (asked.dice, asked.by_total) == ((6, 6), False)
    with pytest.raises(InputError, match="each die counts"):
        questions.answer(ann, asked.id, total=7)
    with pytest.raises(InputError, match="7 is not a face"):
        questions.answer(ann, asked.id, faces=(7, 1))
    assert ann.questions()[0].id == asked.id


def test_a_question_survives_a_restart_with_the_dice_rolled_before_it(table, gm, ann, reopen):
    asked = gm.do("Atlas heat 1d3+6").question
    before = ann.questions()
    ann.table = reopen(table)
    assert ann.questions() == before
    assert words(questions.answer(ann, asked.id, faces=(5,))).startswith(before[0].so_far[0].text)


def test_an_answer_is_played_on_the_newest_state(gm, ann, bo):
    asked = ann.do("Atlas heat 7").question
    bo.do("Boreas heat 2")
    questions.answer(ann, asked.id, faces=(5,))
    assert (gm.view()["Boreas"]["heat"], gm.view()["Atlas"]["stress"]) == (2, 3)


def test_a_die_is_kept_when_its_roll_has_grown(gm, ann):
    asked = ann.do("Atlas heat 7").question
    gm.do("Atlas set stress 3")
    more = questions.answer(ann, asked.id, faces=(5,)).question
    assert more.dice == (6,)
    assert "5, 6" in words(questions.answer(ann, more.id, faces=(6,)))


def test_a_question_is_answered_only_once(ann):
    asked = ann.do("Atlas heat 7").question
    assert ann.do("Atlas heat 7").question.id == asked.id
    questions.answer(ann, asked.id, faces=(5,))
    with pytest.raises(OutdatedError):
        questions.answer(ann, asked.id, faces=(1,))


def test_a_question_follows_its_unit_to_another_seat(gm, ann, bo):
    gm.do("Atlas heat 7")
    seating.change(gm, bo.id, units=[1])
    assert [asked.mine for asked in (*ann.questions(), *bo.questions())] == [False, True]


def test_the_gm_is_asked_who_is_caught_in_a_meltdown(gm):
    gm.do("Atlas set countdown 1")
    gm.do("Atlas turn")
    asked = gm.do("end turn").question
    assert (asked.mine, asked.many, asked.options) == (True, True, ("Boreas", "Hornet"))
    questions.answer(gm, asked.id, choices=["hornet"])
    assert (gm.view()["Hornet"]["hp"] < 30, gm.view()["Boreas"]["hp"]) == (True, 12)


def test_an_amended_command_keeps_its_dice_and_can_itself_be_undone(library):
    table = new_table(library, "traveller")
    gm = Person(table)
    first = gm.do("Kestrel fire Bastion pp 1 dm -10")
    missed = table.world
    second = gm.do("Kestrel fire Bastion pp 3 dm 10", amend=True)
    assert re.search(r": \d\+\d", words(first))[0] == re.search(r": \d\+\d", words(second))[0]
    assert ("a hit" in words(second), gm.view()["Kestrel"]["pp"]) == (True, 47)
    assert [told.undone for told in gm.log()] == [False, True, False]
    undoing.undo(gm)
    assert table.world == missed


def test_amending_to_and_fro_rolls_no_die_twice(table, gm):
    gm.do("Hornet damage 4d6 kinetic")
    after = table.world
    for _ in range(5):
        gm.do("Hornet damage 1d6 kinetic", amend=True)
        gm.do("Hornet damage 4d6 kinetic", amend=True)
        assert table.world == after


def test_a_player_amends_only_their_own_last_command(ann, bo):
    ann.do("Atlas heat 1")
    with pytest.raises(ForbiddenError):
        bo.do("Boreas heat 1", amend=True)
    ann.do("Atlas heat 2", amend=True)
    assert ann.view()["Atlas"]["heat"] == 2


def test_wait_i_had_lock_on_keeps_the_d20_and_asks_only_for_the_new_die(ann):
    ann.do("Atlas turn")
    missed = questions.answer(ann, ann.do("Atlas skirmish Hornet").question.id, faces=(5,))
    assert "miss" in words(missed)
    asked = ann.do("Atlas skirmish Hornet accuracy 1", amend=True).question
    assert asked.dice == (6,)
    damage = questions.answer(ann, asked.id, faces=(6,)).question
    assert questions.answer(ann, damage.id, faces=(4,)).entry.kind == "amend"
    assert Person(ann.table).view()["Hornet"]["hp"] == 26


def test_a_choice_goes_to_the_player_whose_unit_it_is(gm, bo):
    gm.do("Boreas set hp 2")
    gm.do("Hornet turn")
    seating.change(gm, gm.id, own_dice=True)
    asked = questions.answer(gm, gm.do("Hornet skirmish Boreas").question.id, faces=(15,)).question
    assert (asked.waiting_for, bo.questions()[0].options) == ("Bo", asked.options)
    assert "race" in words(questions.answer(bo, asked.id, choices=[asked.options[0]]))


@pytest.mark.parametrize(("choice", "structure"), [("brace", 4), ("no", 3)])
def test_a_line_with_its_faces_still_offers_brace_and_asks_for_the_dice_that_follow(gm, choice, structure):
    gm.do("Atlas set hp 3")
    asked = gm.do("Hornet skirmish Atlas rolled 15").question
    assert "Brace" in asked.title
    outcome = questions.answer(gm, asked.id, choices=[choice])
    while outcome.question:
        outcome = questions.answer(gm, outcome.question.id)
    assert gm.view()["Atlas"]["structure"] == structure
