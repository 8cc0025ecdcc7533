"""What release 0.1 stored, in format 1, opens whole and plays on. That release made the fixtures: never remake one."""

import gzip
import json
from pathlib import Path
from random import Random

import msgspec
import pytest
from tabling import UNITS, Person

from scramline import Fight
from scramline.game.legality import legal_commands
from scramline.table.export import account, archive
from scramline.table.play import questions, undoing

FIXTURES = Path(__file__).parent / "fixtures"
pytestmark = pytest.mark.parametrize("game", UNITS)


def stored(game, kind):
    return gzip.decompress((FIXTURES / f"{game}-whole-1.{kind}.gz").read_bytes())


def still_holds(found, recorded):
    """Whether all that was recorded is there. Keys may have been added since."""
    if isinstance(recorded, dict):
        return all(key in found and still_holds(found[key], value) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(found) == len(recorded) and all(map(still_holds, found, recorded))
    return found == recorded


def changed_fields(view, recorded):
    view = json.loads(msgspec.json.encode(view))
    for unit in view.values():  # format 1 listed an item's state among the statuses
        for state in unit.get("gear_state", ()):
            words = [state["name"], str(state.get("turns", "")), "start" if state.get("early") else ""]
            unit["statuses"] = sorted([*unit["statuses"], " ".join(filter(None, words))])
    return {
        (name, field): (value, view[name].get(field))
        for name, unit in recorded.items()
        for field, value in unit.items()
        if not still_holds(view[name].get(field), value)
    }


def settle(gm):
    while waiting := gm.questions():
        asked = waiting[0]
        questions.answer(gm, asked.id, choices=asked.options[:1] or None)


@pytest.fixture
def recorded(game):
    """What the release said of the table."""
    return json.loads((FIXTURES / f"{game}-whole-1.expected.json").read_bytes())


@pytest.fixture(params=["store", "export"])
def table(request, library, game):
    if request.param == "export":
        return library.adopt(archive.restore(stored(game, "scramline.json")))
    (library.folder / "tables" / "old.sqlite").write_bytes(stored(game, "sqlite"))
    return library.table("old")


def test_the_fixtures_hold_every_kind_of_event_that_the_release_had(game, recorded):
    entries = json.loads(stored(game, "scramline.json"))["entries"]
    assert {event["event"] for entry in entries for event in entry["events"]} == set(recorded["events"])


def test_the_units_seats_and_questions_are_as_they_were(table, gm, recorded):
    assert not changed_fields(gm.view(), recorded["units"])
    seats = [[seat.name, list(seat.units), seat.own_dice] for seat in table.seats]
    assert seats == [seat[:3] for seat in recorded["seats"]]
    assert [[list(asked.dice), list(asked.options)] for asked in gm.questions()] == [
        asked[1:] for asked in recorded["questions"]
    ]


def test_every_entry_is_still_told(table, gm, recorded):
    log = gm.log(1000)
    assert [[told.line, told.undone] for told in log] == [told[:2] for told in recorded["log"]]
    # The wording may be bettered, but no event may fall silent.
    assert all(len(told.sentences) >= len(then[2]) for told, then in zip(log, recorded["log"], strict=True))
    assert all(account.markdown(gm, fight) for fight in (1, 2, 3))


def test_a_waiting_command_goes_on_with_the_dice_that_it_has(table, gm):
    waiting = table.header.waiting
    settle(gm)
    for command in waiting:
        faces = " ".join(str(face) for draw in command.attempt.draws for face in draw.faces)
        entry = next(entry for entry in gm.entries_since(0) if entry.line and entry.seat == command.attempt.seat)
        assert f"rolled {faces}" in entry.played


def test_it_plays_on_and_can_be_undone_to_its_start(table, gm, recorded, reopen):
    settle(gm)
    chance = Random(0)
    for _ in range(15):
        unit = chance.choice([None, *table.world.present()])
        if commands := list(legal_commands(table.game, table.world, unit)):
            gm.do(str(chance.choice(commands)))
            settle(gm)
    assert table.revision > recorded["revision"] + 5
    world, again = table.world, Person(reopen(table))
    assert again.world == world
    while again.can_undo:
        undoing.undo(again)
    assert list(again.view()) == recorded["first units"]


def test_a_saved_fight_opens_whole(game, recorded):
    fight = Fight.loads(stored(game, "fight.json").decode(), seed=0)
    added = ["gear_state"] if game == "lancer" else []
    view = {
        name: {field: getattr(fight.units[name], field) for field in (*unit, *added)}
        for name, unit in recorded["units"].items()
    }
    assert not changed_fields(view, recorded["units"])
    assert Fight.loads(fight.dumps()) == fight


def test_gear_and_hits_go_on_from_the_middle_of_their_effects(game):
    fight = Fight.loads(stored(game, "fight.json").decode(), seed=0)
    if game == "traveller":
        assert "Hulk" in str(fight.do("end round"))
        return
    for square, name in enumerate(fight.units):
        fight.set(name, at=[10 * square, 0])
    fight.set("Atlas", heat=0)
    fight.set("Boreas", exposed=False)
    fight.do("Atlas heat 4\nBoreas damage 8 kinetic")
    assert (fight.units["Atlas"].heat, fight.units["Boreas"].hp) == (2, 16)  # Deep Well and Stasis Shielding halve
    assert "Agni" in str(fight.do("end turn"))
    assert "Auto-Cooler" in str(fight.do("Atlas turn"))
