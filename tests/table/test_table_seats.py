import pytest
from tabling import Person

from scramline.errors import RefusedError
from scramline.scenario import roster
from scramline.table import Caller, commands, editing, seats, undoing
from scramline.table.errors import ForbiddenError

MECH = {"max_hp": 8, "heat_cap": 5}


@pytest.mark.parametrize("line", ["Boreas heat 1", "Hornet turn", "Atlas set hp 3", "end fight", "full repair Atlas"])
def test_a_player_commands_only_their_own_units(ann, line):
    with pytest.raises(ForbiddenError):
        ann.do(line)


def test_a_player_ends_their_own_turn_and_nobody_elses(ann, bo):
    ann.do("Atlas turn")
    with pytest.raises(ForbiddenError):
        bo.do("end turn")
    assert ann.do("end turn").entry


def test_a_tv_only_watches(table):
    with pytest.raises(ForbiddenError, match="only watches"):
        commands.send(Caller(table, table.header.tv), "Atlas turn")


def test_a_player_cannot_claim_an_npc_or_another_players_unit(table, ann):
    assert [unit.name for unit in seats.free_units(table)] == ["Boreas"]
    for name in ("Atlas", "Hornet"):
        with pytest.raises(ForbiddenError):
            Person(table, "Cy", [name])
    assert [seat.name for seat in table.seats] == ["Ann"]


def test_the_gm_can_reassign_a_unit(gm, ann, bo):
    seats.change(gm, bo.id, units=[1])
    assert bo.do("Atlas heat 1").entry
    with pytest.raises(ForbiddenError):
        ann.do("Atlas heat 1")


def test_a_removed_players_secret_opens_nothing_and_their_unit_is_free(table, gm, ann):
    secret = ann.seat.secret
    seats.remove(gm, ann.id)
    assert seats.with_secret(table, secret) is None
    assert "Atlas" in [unit.name for unit in seats.free_units(table)]


def test_nobody_can_take_the_seat_of_a_player_who_is_there_unless_the_gm_releases_it(table, gm, ann):
    with pytest.raises(RefusedError, match="at the table already"):
        seats.join(table, "ann")
    seats.change(gm, ann.id, released=True)
    assert seats.join(table, "ann").units == (1,)


def test_a_player_gets_their_units_back_next_week_by_name(table, ann, reopen):
    old = ann.seat
    back = seats.join(reopen(table), " ANN ")
    assert (back.id, back.units) == (old.id, old.units)
    assert back.secret != old.secret


def test_undo_leaves_seats_alone(table, gm):
    gm.do("Atlas heat 1")
    ann = Person(table, "Ann", ["Atlas"])
    undoing.undo(gm)
    assert ann.do("Atlas heat 2").entry


def test_a_unit_that_a_player_brings_is_theirs_and_its_id_is_never_used_again(table, gm, ann):
    editing.edit(ann, lambda world: roster.add_unit(table.game, world, "Nomad", MECH, first_id=table.next_id))
    assert ann.holds(table.world.unit("Nomad"))
    undoing.undo(gm)
    editing.add(gm, "Ghost", {**MECH, "hidden": True})
    assert "Ghost" not in ann.view()


def test_a_players_upload_cannot_change_another_unit(table, ann):
    with pytest.raises(ForbiddenError):
        editing.edit(ann, lambda world: (roster.edit_unit(table.game, world, "Boreas", {"max_hp": 1}), ()))
