"""An effect is kept by its item's id: on the table's other units, in the data folder, and through a new build."""

import pytest
from tabling import new_table

from scramline import Fight
from scramline.compcon import expand
from scramline.compcon.homebrew import Brewed, HomebrewStore
from scramline.lancer.build.refit import build_keys
from scramline.table.errors import ForbiddenError
from scramline.table.play import editing, undoing
from scramline.web.homebrew import remembering
from scramline.web.pages.panels import panel
from scramline.web.pages.screen import Screen

EVEREST = {"frame": "Everest", "weapons": ["Assault Rifle"]}
STUN = "on crit: target save hull gain stunned turns 1"
WRITE = f'Atlas effect Assault Rifle "{STUN}"'


@pytest.fixture
def table(library, monkeypatch):
    monkeypatch.setenv("SCRAMLINE_DATA", str(library.folder))
    return new_table(library, units={"Atlas": EVEREST, "Boreas": EVEREST, "Hornet": EVEREST | {"side": "enemies"}})


def send(gm, line):
    return remembering(gm.caller(), lambda: gm.do(line))


def effects(table, name):
    return table.world.unit(name).sheet.weapons[0].effects


def imported():
    fields, notes = expand(dict(EVEREST), None)
    return fields["weapons"][0].get("effects", []), " ".join(notes)


def test_it_reaches_every_such_item_and_later_imports_until_it_is_undone(table, gm, ann):
    with pytest.raises(ForbiddenError):
        ann.do(WRITE)
    send(gm, WRITE)
    assert effects(table, "Boreas") == (STUN,) and "Hornet's" not in ann.hears()
    assert imported() == ([STUN], "with the GM's remembered homebrew effects on Assault Rifle")
    assert Fight("lancer").add("Other", EVEREST).weapons[0].effects == (STUN,)
    remembering(gm.caller(), lambda: undoing.undo(gm.caller()))
    assert imported() == ([], "")
    remembering(gm.caller(), lambda: undoing.redo(gm.caller()))
    send(gm, 'Boreas effect Assault Rifle "on hit: heat 1" replace 1')
    assert imported()[0] == ["on hit: heat 1"]
    send(gm, "Boreas effect Assault Rifle remove 1")
    assert imported()[0] == [] and effects(table, "Atlas") == ()


def test_only_is_for_one_unit_which_keeps_it_and_its_own_items_in_a_new_build(table, gm):
    send(gm, f"{WRITE} only")
    send(gm, "Atlas equip Maul damage 2d6 kinetic threat 1")
    assert (effects(table, "Boreas"), imported()[0]) == ((), [])
    HomebrewStore().edit("mw_assault_rifle", "", "", "on hit: heat 1")
    atlas, (build, _) = table.world.unit("Atlas"), expand(EVEREST | {"hull": 2}, None)
    editing.change(gm.caller(), atlas.id, build_keys(build, atlas.sheet))
    sheet = table.world.unit("Atlas").sheet
    assert (sheet.hull, effects(table, "Atlas"), sheet.weapons[-1].name) == (2, (STUN,), "Maul")


def test_a_change_to_an_effect_of_a_packs_own_takes_its_place_and_can_be_taken_back():
    replaced = Brewed().edited("", "own", "first").edited("", "first", "second")
    assert replaced.applied_to(("own",)) == ("second",)
    assert replaced.applied_to(("another tier's",)) == ("another tier's",)
    removed = Brewed().edited("", "own", "")
    assert removed.applied_to(("own",)) == ()
    assert removed.edited("", "", "own") == replaced.edited("", "second", "own") == Brewed()


@pytest.mark.parametrize("text", ["[mw_assault_rifle", '[mw_assault_rifle]\neffects = ["on crti: heat 1"]'])
def test_a_damaged_file_stops_no_import_and_is_not_written_over(table, gm, text):
    HomebrewStore().path.write_text(text)
    assert "left out" in imported()[1]
    assert "not in later imports" in send(gm, WRITE).notes[0]
    assert HomebrewStore().path.read_text() == text


@pytest.mark.parametrize("name", ["effect", "effect-draft", "equip"])
def test_the_forms_are_the_gms(table, gm, ann, name):
    query = {"unit": str(table.world.unit("Atlas").id), "name": "Assault Rifle"}
    assert "makes a Hull save" in panel(name, Screen(gm.caller()), None, query)
    with pytest.raises(ForbiddenError):
        panel(name, Screen(ann.caller()), None, query)
