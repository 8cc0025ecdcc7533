"""A command that waits holds its moment open, and a player takes no moment that is another's."""

import pytest
from tabling import Person, new_table, words

from scramline.errors import RefusedError
from scramline.table import Caller
from scramline.table.errors import CautionError, ForbiddenError, OutdatedError, WaitingError
from scramline.table.play import editing, questions, undoing
from scramline.table.seats import seating


@pytest.fixture
def bracing(gm, ann):
    """Hornet has hit Atlas, and Ann is asked whether to Brace."""
    gm.do("Atlas set hp 3")
    gm.do("Hornet turn")
    return gm.do("Hornet skirmish Atlas rolled 15").question


@pytest.fixture
def duel(library):
    table = new_table(library, "traveller")
    return Person(table), Person(table, "Ann", ["Kestrel"], own_dice=True), Person(table, "Bo", ["Bastion"], True)


@pytest.mark.parametrize(
    "passing",
    [
        lambda gm: gm.do("end turn"),
        lambda gm: gm.do("Boreas turn"),
        lambda gm: gm.do("Hornet stabilize"),
        lambda gm: gm.do("Boreas turn", amend=True),
        lambda gm: editing.remove(gm, 1),
        lambda gm: editing.change(gm, 1, {}, "Titan"),
        editing.next_fight,
        undoing.undo,
    ],
)
def test_nothing_passes_a_hit_that_waits(table, gm, bracing, passing):
    before = table.revision, table.header
    with pytest.raises(WaitingError, match="Hornet: Skirmish is waiting for Ann") as refused:
        passing(gm)
    assert (refused.value.question, (table.revision, table.header)) == (bracing.id, before)


def test_what_leaves_it_alone_goes_ahead(gm, ann, bo, bracing):
    assert bo.do("Boreas heat 1").entry
    assert editing.change(gm, gm.world.unit("Boreas").id, {}, "Zephyr").entry
    assert questions.answer(ann, bracing.id, choices=["brace"]).entry


def test_a_player_who_is_asked_answers_first(ann, bracing):
    with pytest.raises(WaitingError, match="waiting for you") as refused:
        ann.do("Atlas overshield 9")
    assert not refused.value.forceable


def test_the_gm_may_force_past_it_and_its_die_is_cancelled_in_the_log(gm, bracing):
    gm.do("end turn", force=True)
    assert gm.questions() == []
    assert "Hornet's 15 (attack roll, against Atlas) is cancelled." in gm.hears()
    undoing.undo(gm)
    assert gm.world.acting.name == "Hornet"


def test_a_turn_does_not_start_while_the_last_is_still_ending(table, gm):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    gm.do("Atlas set burn 2")
    ann.do("Atlas turn")
    ann.do("end turn")
    for line in ("Hornet turn", "Boreas heat 1"):
        with pytest.raises(WaitingError):
            gm.do(line)
    assert len(gm.questions()) == 1


@pytest.mark.parametrize("line", ["end round", "end fight", "wait 1h"])
def test_a_shot_holds_its_round_open(duel, line):
    gm, ann, _ = duel
    ann.do("Kestrel fire Bastion pp 3")
    with pytest.raises(WaitingError):
        gm.do(line)


def test_two_players_roll_their_shots_at_once(duel):
    gm, ann, bo = duel
    one, other = ann.do("Kestrel fire Bastion pp 3").question, bo.do("Bastion fire Kestrel").question
    assert questions.answer(bo, other.id, faces=(1, 1)).question
    assert questions.answer(ann, one.id, faces=(1, 1)).entry
    assert len(gm.questions()) == 1


def test_a_target_cannot_evade_a_shot_that_has_been_thrown(duel):
    _, ann, bo = duel
    questions.answer(ann, ann.do("Kestrel fire Bastion pp 3").question.id, faces=(6, 6))
    with pytest.raises(WaitingError):
        bo.do("Bastion evade")


def test_a_players_undo_leaves_a_called_save_alone(table, gm):
    ann, bo = Person(table, "Ann", ["Atlas"], True), Person(table, "Bo", ["Boreas"], True)
    bo.do("Boreas heat 1")
    questions.answer(ann, gm.do("players save hull gain prone").question.id, faces=(2,))
    with pytest.raises(WaitingError):
        undoing.undo(bo)
    questions.answer(bo, bo.questions()[0].id, faces=(20,))
    assert [gm.view()[name]["prone"] for name in ("Atlas", "Boreas")] == [True, False]


def test_a_command_whose_target_another_destroys_is_cancelled_and_its_sender_told(table, gm):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    questions.answer(ann, ann.do("Atlas skirmish Hornet").question.id, faces=(15,))
    gm.do("Hornet damage 1d6+40 kinetic")
    (notice,) = ann.notices()
    assert ("Hornet is destroyed" in notice.text, "Atlas's 15" in ann.hears()) == (True, True)
    questions.dismiss(ann, notice.id)
    assert ann.notices() == ()


def test_a_player_who_leaves_does_not_take_a_roll_away(table, gm):
    ann = Person(table, "Ann", ["Atlas"], own_dice=True)
    ann.do("Atlas heat 7")
    seating.remove(ann.caller(), ann.id)
    assert questions.answer(gm, gm.questions()[0].id, faces=(3,)).entry


def test_the_second_phone_does_not_end_the_firsts_turn(table, ann, bo):
    ann.do("Atlas turn", seen=1)
    with pytest.raises(OutdatedError, match="Ann acted first, and now it is Atlas's turn"):
        bo.do("Boreas turn", seen=1)
    with pytest.raises(ForbiddenError, match="it is Atlas's turn"):
        bo.do("Boreas turn")
    assert table.world.acting.name == "Atlas"


def test_a_player_opens_a_new_round_only_once_everyone_has_acted(table, gm, ann):
    ann.do("Atlas turn")
    ann.do("end turn")
    for line in ("Atlas turn", "Atlas overcharge"):
        with pytest.raises(ForbiddenError):
            ann.do(line)
    for line in ("Boreas turn", "Hornet turn", "end turn"):
        gm.do(line)
    assert "Round 2" in words(ann.do("Atlas turn"))


@pytest.mark.parametrize(
    "line",
    [
        "Atlas save hull also Boreas Hornet against 30 damage 5 kinetic gain stunned",
        "players check hull gain prone",
        "end turn caught Hornet",
        "end turn caught nobody",
        "end turn by position",
    ],
)
def test_a_player_harms_others_only_by_their_units_rules(ann, line):
    ann.do("Atlas turn")
    with pytest.raises(ForbiddenError):
        ann.do(line)


def test_a_player_does_not_unmask_a_hidden_enemy_by_saving_against_it(gm, ann):
    assert ann.do("Atlas save hull from Hornet").entry
    gm.do("Hornet gain hidden")
    with pytest.raises(ForbiddenError, match="would end its Hidden"):
        ann.do("Atlas save hull from Hornet")


def test_a_player_spends_repairs_only_once_the_fight_is_over(gm, ann):
    for line in ("Atlas set structure 2", "Atlas turn", "end turn"):
        gm.do(line)
    with pytest.raises(ForbiddenError, match="in a rest"):
        ann.do("Atlas repair structure")
    gm.do("end fight")
    assert ann.do("Atlas repair structure").entry


def test_a_careful_line_is_held_back_only_if_it_is_grave_and_would_be_played(table, gm, ann):
    assert ann.do("Atlas turn", careful=True).entry
    before = table.revision
    with pytest.raises(CautionError, match="nothing can stop it"):
        ann.do("Atlas self destruct", careful=True)
    with pytest.raises(RefusedError, match="acts only in its own"):
        gm.do("Boreas self destruct", careful=True)
    with pytest.raises(CautionError):
        gm.do("Boreas self destruct", careful=True, force=True)
    assert table.revision == before


def test_a_player_does_not_run_the_clock_until_anothers_tank_is_dry(library):
    table = new_table(library, "traveller", {"Kestrel": {"side": "a", "pp": 9}, "Mule": {"side": "a"}, "Foe": {}})
    ann = Person(table, "Ann", ["Kestrel"])
    for line in ("Kestrel refuel ice 3d", "Kestrel refuel ice 1h with Foe"):
        with pytest.raises(ForbiddenError):
            ann.do(line)
    assert ann.do("Kestrel refuel ice 1h with Mule").entry


def test_a_hidden_countdown_that_runs_out_cannot_be_seen_or_stepped_back_from(table, gm, ann):
    for line in ("Atlas set countdown 1", "Atlas set concealed countdown", "Atlas turn"):
        gm.do(line)
    asked = ann.do("end turn").question
    for seen in (asked, *Caller(table, table.header.tv).questions()):
        assert (seen.can_cancel, seen.so_far, seen.title) == (False, (), "")
    questions.answer(gm, asked.id, choices=[])
    assert (ann.can_undo, ann.amendable) == (False, "")


def test_the_next_fight_is_refused_or_whole(table, gm):
    for line in ("Atlas turn", "Atlas turn", "Atlas overshield 4", "Atlas self destruct 3"):
        gm.do(line)
    before = table.revision
    with pytest.raises(RefusedError, match="a turn is open") as refused:
        editing.next_fight(gm)
    assert (refused.value.forceable, table.revision) == (True, before)
    editing.next_fight(gm, force=True)
    assert (table.world.round, gm.view()["Atlas"]["overshield"], gm.view()["Atlas"]["countdown"]) == (1, 0, None)


def test_the_party_comes_along_whatever_its_side_is_called_and_so_does_a_pilot_on_foot(library):
    mech = {"max_hp": 8, "heat_cap": 6}
    units = {"Atlas": mech | {"side": "Party"}, "Mule": mech | {"side": "party"}, "Rival": mech | {"side": "enemies"}}
    table = new_table(library, units=units)
    gm, ann = Person(table), Person(table, "Ann", ["Atlas"])
    for line in ("Atlas eject", "Rival eject", "Atlas meltdown caught nobody"):
        gm.do(line)
    editing.remove(gm, 1)
    editing.next_fight(gm)
    assert list(gm.view()) == ["Atlas pilot", "Mule"]
    assert ann.holds(table.world.unit("Atlas pilot"))
