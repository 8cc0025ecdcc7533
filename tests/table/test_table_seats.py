import pytest
from tabling import Person, new_table

from scramline.scenario import file, roster
from scramline.table import Caller
from scramline.table.errors import ForbiddenError
from scramline.table.play import commands, editing, undoing
from scramline.table.seats import seating
from scramline.table.store.records import SeatRequest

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
    assert [unit.name for unit in seating.free_units(table)] == ["Boreas"]
    for name in ("Atlas", "Hornet"):
        with pytest.raises(ForbiddenError):
            seating.join(table, "Cy", [table.world.unit(name).id])
    assert [seat.name for seat in table.seats] == ["Ann"]


def test_the_gm_can_reassign_a_unit(gm, ann, bo):
    seating.change(gm, bo.id, units=[1])
    assert bo.do("Atlas heat 1").entry
    with pytest.raises(ForbiddenError):
        ann.do("Atlas heat 1")


def test_a_removed_players_secret_opens_nothing_and_their_unit_is_free(table, gm, ann):
    secret = ann.seat.secret
    seating.remove(gm, ann.id)
    assert seating.with_secret(table, secret) is None
    assert "Atlas" in [unit.name for unit in seating.free_units(table)]


@pytest.mark.parametrize("example", ["traveller-ambush", "lancer-skirmish"])
def test_only_the_party_can_be_claimed_or_read(library, example):
    table = library.create(file.load(example), "Friday")
    tv, party = Caller(table, table.header.tv), table.world.party()
    units = [unit for unit in table.world.present() if unit.side.lower() == party]
    assert 0 < len(units) < len(table.world.present())
    assert seating.free_units(table) == units == [unit for unit in table.world.present() if tv.sight.shows(unit.name)]


def test_an_enemy_is_secret_whatever_its_kind_and_whenever_it_came_unless_the_gm_says(library):
    units = {"Raider": MECH | {"side": "raiders"}, "Known": MECH | {"side": "raiders", "secret": False}, "Atlas": MECH}
    gm = Person(new_table(library, units=units))
    assert [unit["secret"] for unit in gm.view().values()] == [True, False, False]
    assert [unit.name for unit in seating.free_units(gm.table)] == ["Atlas"]
    gm.do("Raider set side players")
    gm.do("Atlas set side enemies")
    assert [unit["secret"] for unit in gm.view().values()] == [False, False, True]


def test_a_seat_is_taken_by_name_only_with_the_gms_yes_even_after_a_restart(table, ann, reopen):
    old, table = ann.seat, reopen(table)
    gm, thief, back = Person(table), seating.join(table, "ann"), seating.join(table, " ANN ")
    assert [(knock.name, knock.code) for knock in seating.requests(gm)] == [("Ann", thief.code), ("Ann", back.code)]
    assert seating.requests(Caller(table, old)) == []
    assert (seating.with_secret(table, thief.secret), seating.with_secret(table, old.secret)) == (None, old)
    with pytest.raises(ForbiddenError):
        seating.approve(Caller(table, old), thief.id)
    seating.decline(gm, thief.id)
    with pytest.raises(ForbiddenError, match="said no"):
        seating.join(table, "ann", secret=thief.secret)
    seating.approve(gm, back.id)
    seat = seating.join(table, "ann", secret=back.secret)
    assert (seat.id, seat.units, seating.with_secret(table, old.secret)) == (old.id, old.units, None)


def test_a_release_is_the_gms_yes_until_it_is_taken_back(table, gm, ann):
    seating.change(gm, ann.id, released=True)
    seating.change(gm, ann.id, released=False)
    assert isinstance(seating.join(table, "ann"), SeatRequest)
    seating.change(gm, ann.id, released=True)
    assert seating.join(table, "ann").units == (1,)


def test_resending_a_join_does_not_win_back_a_seat_that_has_changed_hands(table, gm):
    first = seating.join(table, "Cy", request="tap")
    assert seating.join(table, "Cy", request="tap") == first
    seating.approve(gm, seating.join(table, "Cy").id)
    assert isinstance(seating.join(table, "Cy", request="tap"), SeatRequest)


def test_a_removed_player_has_to_ask_under_any_name_until_the_links_are_renewed(table, gm, ann):
    seating.remove(gm, ann.id)
    assert all(isinstance(seating.join(table, name), SeatRequest) for name in ("Ann", "Annie"))
    seating.renew_links(gm)
    assert (seating.join(table, "Cy").name, seating.requests(gm)) == ("Cy", [])


def test_claiming_a_unit_keeps_one_that_the_gm_has_just_given(table, gm, ann):
    hornet, boreas = (table.world.unit(name).id for name in ("Hornet", "Boreas"))
    seating.change(gm, ann.id, claim=[hornet])
    seating.change(ann, ann.id, claim=[boreas], give_up=[1])
    assert ann.seat.units == (boreas, hornet)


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
