import sqlite3
from contextlib import closing

import pytest
from tabling import Person, new_table, words

from scramline.errors import InputError, RefusedError
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.play import commands, editing, undoing


def rows(library, table, query):
    with closing(sqlite3.connect(library.folder / "tables" / f"{table.id}.sqlite")) as connection:
        return connection.execute(query).fetchall()


def test_a_command_is_on_disk_when_it_is_answered(library, table, gm):
    outcome = gm.do("Atlas heat 3")
    assert rows(library, table, "SELECT max(revision) FROM entries") == [(outcome.revision,)]


def test_a_restart_brings_back_the_same_fight(table, gm, reopen):
    gm.do("Atlas heat 9 rolled 3")
    undoing.undo(gm)
    world, log = table.world, gm.log()
    again = Person(reopen(table))
    assert (again.table.world, again.log()) == (world, log)
    undoing.redo(again)
    assert again.view()["Atlas"]["stress"] == 3


def test_a_sheet_is_stored_once(library, table, gm):
    for _ in range(5):
        gm.do("Hornet damage 1 kinetic")
    assert rows(library, table, "SELECT count(*) FROM pieces WHERE json LIKE '%Stinger%'") == [(1,)]
    assert rows(library, table, "SELECT count(*) FROM entries WHERE json LIKE '%Stinger%'") == [(0,)]


def test_undo_is_one_more_entry_and_changes_no_other(library, table, gm):
    start = table.world
    gm.do("Atlas heat 3")
    before = rows(library, table, "SELECT * FROM entries")
    undoing.undo(gm)
    assert (table.world, table.revision) == (start, 3)
    assert rows(library, table, "SELECT * FROM entries")[:-1] == before
    assert [told.undone for told in gm.log()] == [False, True, False]


def test_redo_never_rolls_again(table, gm):
    gm.do("Hornet damage 4d6 kinetic")
    after = table.world
    for _ in range(5):
        undoing.undo(gm)
        undoing.redo(gm)
        assert table.world == after


def test_a_new_command_leaves_nothing_to_redo(gm):
    gm.do("Atlas heat 1")
    undoing.undo(gm)
    gm.do("Atlas heat 2")
    with pytest.raises(RefusedError, match="nothing to redo"):
        undoing.redo(gm)


def test_adding_editing_renaming_and_removing_units_can_all_be_undone(table, gm):
    worlds = [table.world]
    for change in (
        lambda: editing.add(gm, "Wasp", {"kind": "npc", "max_hp": "8", "heat_cap": 4}, copies=3),
        lambda: editing.change(gm, 1, {"max_hp": 14}, "Titan"),
        lambda: editing.remove(gm, table.world.unit("Wasp 2").id),
    ):
        change()
        worlds.append(table.world)
    assert list(gm.view()) == ["Titan", "Boreas", "Hornet", "Wasp 1", "Wasp 3"]
    for world in worlds[-2::-1]:
        undoing.undo(gm)
        assert table.world == world
    with pytest.raises(RefusedError, match="nothing to undo"):
        undoing.undo(gm)


def test_bad_input_names_the_fix_and_changes_nothing(table, gm):
    with pytest.raises(InputError, match="did you mean Atlas"):
        gm.do("Atlsa overcharge")
    with pytest.raises(InputError, match="too few faces"):
        gm.do("Atlas heat 2d6 rolled 3")
    with pytest.raises(InputError, match="too many faces"):
        gm.do("Atlas heat 1 rolled 3")
    with pytest.raises(InputError) as caught:
        editing.add(gm, "Wasp", {"max_hp": "lots", "heat_cap": 4})
    assert (caught.value.field, table.revision) == ("max_hp", 1)


def test_the_gm_can_force_a_refused_action_and_a_player_cannot(gm, ann):
    gm.do("Boreas turn")
    with pytest.raises(RefusedError) as refused:
        gm.do("Atlas stabilize")
    assert refused.value.forceable
    with pytest.raises(ForbiddenError):
        ann.do("Atlas stabilize", force=True)
    assert "lifts the limits" in words(gm.do("Atlas stabilize", force=True))


def test_a_player_may_undo_only_the_newest_entry_and_only_their_own(gm, ann, bo):
    ann.do("Atlas heat 1")
    bo.do("Boreas heat 1")
    with pytest.raises(ForbiddenError):
        undoing.undo(ann)
    undoing.undo(bo)
    undoing.redo(bo)
    undoing.undo(gm)
    with pytest.raises(ForbiddenError):
        undoing.redo(bo)


def test_a_resent_request_applies_once_even_after_a_restart(table, ann, reopen):
    first = commands.send(ann.caller("tap"), "Atlas heat 2")
    ann.table = reopen(table)
    second = commands.send(ann.caller("tap"), "Atlas heat 2")
    assert (second.repeated, second.entry, ann.view()["Atlas"]["heat"]) == (True, first.entry, 2)


def test_a_double_tap_applies_once(table, ann):
    ann.do("Atlas heat 1")
    seen = table.revision
    assert [ann.do("Atlas heat 2", seen=seen).repeated for _ in range(2)] == [False, True]
    seen = table.revision
    assert [undoing.undo(ann, seen).repeated for _ in range(2)] == [False, True]
    assert ann.view()["Atlas"]["heat"] == 1


def test_two_players_acting_at_once_both_succeed(table, ann, bo):
    ann.do("Atlas heat 2", seen=1)
    bo.do("Boreas heat 3", seen=1)
    assert [unit["heat"] for unit in Person(table).view().values()] == [2, 3, 0]


def test_a_player_who_is_outdated_is_told_by_whom(table, gm, ann, bo):
    ann.do("Atlas turn", seen=1)
    with pytest.raises(OutdatedError, match="Ann acted first"):
        bo.do("Boreas overcharge", seen=1)
    with pytest.raises(OutdatedError, match="Ann has just done that"):
        gm.do("Atlas turn", seen=1)
    with pytest.raises(OutdatedError, match="Ann acted first"):
        undoing.undo(gm, 1)
    assert table.revision == 2


def test_a_button_whose_cost_has_risen_is_outdated(table, gm, ann):
    gm.do("Atlas turn")
    seen = table.revision
    gm.do("Atlas set overcharge 3")
    with pytest.raises(OutdatedError, match=r"is now .*1d6\+4"):
        ann.do("Atlas overcharge", seen=seen)


def test_units_carry_their_damage_into_the_next_fight(table, gm, ann):
    gm.do("Atlas turn")
    gm.do("Atlas damage 4 kinetic")
    gm.do("end turn")
    editing.next_fight(gm)
    assert {name: unit["hp"] for name, unit in gm.view().items()} == {"Atlas": 6, "Boreas": 12}
    assert ann.do("Atlas turn").entry


def test_a_scenario_opens_with_its_script_played_and_its_round_left_open(library):
    table = new_table(library, "traveller", script="Kestrel move +1")
    assert Person(table).view()["Kestrel"]["band"] == 1
    with pytest.raises(RefusedError):
        Person(table).do("Kestrel move +1")


def test_a_scenario_whose_script_is_refused_makes_no_table(library):
    with pytest.raises(RefusedError, match="line 2"):
        new_table(library, script="Atlas turn\nBoreas overcharge")
    assert library.listing() == []


def test_an_edit_logs_its_values_in_words(gm):
    told = words(editing.change(gm, 1, {"max_hp": 14, "resist": ["heat"]}))
    assert told == "Atlas is edited: max HP 14 (was 10); resist heat (was none); HP 14 (was 10)."


def test_a_signed_number_changes_a_figure_that_cannot_be_negative(gm):
    for line in ("Atlas set hp 4", "Atlas set hp +3", "Atlas set hp - 1", "Atlas set engineering -1"):
        gm.do(line)
    assert (gm.view()["Atlas"]["hp"], gm.view()["Atlas"]["engineering"]) == (6, -1)


def test_copies_of_a_squad_are_one_side(library):
    gm = Person(new_table(library, "traveller"))
    editing.add(gm, "Marine", {"kind": "person", "weapon": "rifle"}, copies=3)
    assert {gm.view()[f"Marine {number}"]["side"] for number in (1, 2, 3)} == {"Marine"}
