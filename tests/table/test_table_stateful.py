"""A GM, two players and a TV do anything in any order, and the table's promises hold after every step."""

import os
import re
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from tabling import Person, keeps_secrets, new_table

from scramline.errors import ScramlineError
from scramline.game import Rolled
from scramline.game.commands import targets_of
from scramline.game.legality import legal_commands
from scramline.scenario.language import written
from scramline.table import Caller, Library
from scramline.table.export import account
from scramline.table.play import amending, editing, questions, table_play, undoing
from scramline.table.seats import seating
from scramline.table.store.events import DiceSetAside
from scramline.table.waiting import moments
from scramline.web.api.reading import state
from scramline.web.pages.screen import Screen

GUNS = [{"name": "Rifle", "damage": "2d6 kinetic"}, {"name": "Mortar", "damage": "1d6 burn", "area": True}]
MECH = {"max_hp": 6, "heat_cap": 4, "weapons": GUNS}
NPC = {"kind": "npc", "max_hp": 9, "heat_cap": 9, "weapons": GUNS}
# A secret unit's figures are marks that nothing else has.
UNITS = {
    "lancer": {
        "Atlas": MECH | {"countdown": 2, "burn": 1},
        "Boreas": MECH,
        "Hornet": MECH | {"side": "enemies", "max_hp": 977, "heat_cap": 941},
        "Traitor0": NPC | {"hidden": True},
    },
    "traveller": {
        "Atlas": {"side": "party", "skill": 4},
        "Boreas": {"side": "party", "weapon": "gun", "skill": 3},
        "Hornet": {"band": 2, "skill": 4, "max_pp": 977},
        "Traitor0": {"kind": "person", "weapon": "auto-rifle", "band": 1, "hidden": True},
    },
}
SECRET_FIGURES = re.compile(r"(?<![\w.-])(977|941)(?![\w.-])")
# What a unit suffers or does, as against what the passing of a round or of time does to everyone.
OWN_PARTS = {
    "lancer": ("hp", "structure", "stress", "heat", "burn", "fate", "statuses", "retry_countdown"),
    "traveller": ("band", "body", "pending", "moved", "fired", "powered", "motor_hits", "aboard"),
}
# Lines that no button offers, for anybody to try.
BOLD = {
    "lancer": [
        "{unit} turn",
        "end turn",
        "{unit} turn caught nobody",
        "end turn caught Hornet",
        "{unit} save hull also Atlas Boreas against 30 damage 5 kinetic gain stunned",
        "players save agility damage 1d6 energy",
        "{unit} heat 1d6+2",
        "{unit} skirmish Atlas Boreas Hornet with Mortar",
        "{unit} set hp 1",
        "end fight",
    ],
    "traveller": [
        "end round",
        "end fight",
        "{unit} fire Hornet dm 6",
        "{unit} fire Atlas dm 6",
        "{unit} refuel ice 9d",
        "wait 1h",
    ],
}
SEATS = st.sampled_from(["gm", "ann", "bo"])
CHANCE = st.integers(0, 10**6).map(Random)


class Evening(RuleBasedStateMachine):
    game = ""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.library = Library(Path(self.folder.name))
        self.table = new_table(self.library, self.game, UNITS[self.game])
        self.ids = {"gm": 0, "ann": Person(self.table, "Ann", ["Atlas"]).id}
        self.ids["bo"] = Person(self.table, "Bo", ["Boreas"]).id
        self.unknown = set()  # names that were hidden when they were last at the table
        self.errors = []  # what players have been refused with in this step
        self.answered = []  # each real roll that is not in the log yet: its command, its faces, and the revision
        self.moments = {}
        self.checked, self.names = 1, 0

    def teardown(self):
        self.library.close()
        self.folder.cleanup()

    def person(self, seat):
        return Person.seated(self.table, self.ids[seat])

    @contextmanager
    def trying(self, seat):
        before = self.table.revision, self.table.header
        try:
            yield self.person(seat)
        except ScramlineError as error:
            if "is cancelled" not in str(error):
                assert (self.table.revision, self.table.header) == before
            if seat != "gm":
                self.errors.append(str(error))

    def seen(self, chance):
        return max(1, self.table.revision - chance.choice([0, 0, 0, 1, 3]))

    @initialize(chance=CHANCE)
    def sit_down(self, chance):
        table_play.DICE.seed(chance.random())
        for seat, seat_id in self.ids.items():
            seating.change(self.person(seat), seat_id, own_dice=chance.random() < 0.7)

    @rule(seat=SEATS, chance=CHANCE)
    def press_buttons(self, seat, chance):
        for _ in range(3):
            world = self.table.world
            unit = chance.choice([None, *(u for u in world.present() if self.person(seat).holds(u))])
            commands = list(filter(keeps_secrets, legal_commands(self.table.game, world, unit)))
            # A player's own lines come back to them, so they name nobody who may be hidden later.
            commands = [command for command in commands if seat == "gm" or "Traitor" not in str(command)]
            aimed = [command for command in commands if targets_of(command) or command.ends_moment]
            if commands:
                with self.trying(seat) as person:
                    line = str(chance.choice(chance.choice([aimed or commands, commands])))
                    person.do(line, seen=self.seen(chance), force=chance.random() < 0.1)

    @rule(seat=SEATS, chance=CHANCE)
    def type_a_line(self, seat, chance):
        line = chance.choice(BOLD[self.game]).format(unit=chance.choice(["Atlas", "Boreas", "Hornet"]))
        with self.trying(seat) as person:
            person.do(line, seen=self.seen(chance), amend=chance.random() < 0.15)

    @rule(chance=CHANCE)
    def answer(self, chance):
        for _ in range(chance.randint(1, 6)):
            if not self.table.header.waiting:
                return
            waiting, seat = chance.choice(self.table.header.waiting), chance.choice(["gm", *self.ids])
            with self.trying(seat) as person:
                asked, revision = self.person("gm").asked(waiting), self.table.revision
                if not asked.dice:
                    questions.answer(person, asked.id, choices=[chance.choice(asked.options)])
                    continue
                faces = tuple(chance.randint(1, sides) for sides in asked.dice)
                if person.asked(waiting).can_answer:
                    self.answered.append((command_of(waiting), faces, revision))
                questions.answer(person, asked.id, faces=faces)

    @rule(seat=SEATS, deed=st.sampled_from([questions.cancel, questions.take_back]))
    def cancel_or_take_back(self, seat, deed):
        for waiting in self.table.header.waiting[:1]:
            with self.trying(seat) as person:
                deed(person, waiting.id)

    @rule(seat=SEATS, deed=st.sampled_from([undoing.undo, undoing.redo]), chance=CHANCE)
    def undo_or_redo(self, seat, deed, chance):
        with self.trying(seat) as person:
            deed(person, self.seen(chance))

    @rule(seat=SEATS)
    def amend_with_no_change(self, seat):
        person, before = self.person(seat), self.table.world
        if person.amendable:
            rolls = self.events(self.table.history.head - 1, Rolled, last=self.table.history.head)
            choices = {str(chosen.index): chosen.picked for chosen in amending.choices(person)}
            outcome = person.do(written(amending.command(person)[0], (), ()), amend=True, choices=choices)
            assert (outcome.question, self.table.world) == (None, before)
            assert self.events(self.table.revision - 1, Rolled) == rolls

    @rule(chance=CHANCE)
    def keep_secrets(self, chance):
        self.names += 1
        traitors = [unit for unit in self.table.world.units if unit.name.startswith("Traitor") and not unit.part_of]
        with self.trying("gm") as gm:
            if not traitors or chance.random() < 0.2:
                fields = UNITS[self.game]["Traitor0"] | {"hidden": chance.random() < 0.5}
                editing.add(gm, f"Traitor{self.names}", fields)
            elif chance.random() < 0.25:
                editing.remove(gm, chance.choice(traitors).id)
            else:
                name = chance.choice(["", "", f"Traitor{self.names}"])
                editing.change(gm, chance.choice(traitors).id, {"hidden": chance.random() < 0.6}, name)

    @rule(chance=CHANCE)
    def now_and_then(self, chance):
        """A restart, the next fight, a concealed field, or a player who is removed and let in again."""
        deed = chance.choice(["restart", "restart", "next fight", "conceal", "remove"])
        with self.trying("gm") as gm:
            if deed == "restart":
                before = self.table.world, self.table.header, gm.log()
                self.library.close()
                self.library = Library(self.library.folder)
                self.table = self.library.table(self.table.id)
                assert (self.table.world, self.table.header, self.person("gm").log()) == before
            elif deed == "next fight":
                editing.next_fight(gm, [u.id for u in gm.world.units if "Traitor" not in u.name], chance.random() < 0.5)
            elif deed == "conceal":
                gm.do(f"Atlas set concealed {'countdown' if self.game == 'lancer' else 'pp'}")
            else:
                seating.remove(gm, self.ids["bo"])
                self.ids["bo"] = Person(self.table, "Bo", ["Boreas"], own_dice=True).id

    def events(self, after, *kinds, last=None):
        entries = map(self.table.store.entry, range(after + 1, (last or self.table.revision) + 1))
        return [event for entry in entries for event in self.table.events(entry) if isinstance(event, kinds)]

    @invariant()
    def nothing_hidden_is_sent(self):
        units = self.table.world.units
        self.unknown = (self.unknown | {u.name for u in units if u.hidden}) - {u.name for u in units if not u.hidden}
        callers = [self.person("ann").caller(), self.person("bo").caller(), Caller(self.table, self.table.header.tv)]
        one = callers[self.table.revision % 3]
        sent = [*map(state, callers), one.log(1000), account.markdown(one), Screen(one).parts(), self.errors]
        text, self.errors = msgspec.json.encode(sent).decode(), []
        assert not SECRET_FIGURES.search(text)
        assert not self.unknown.intersection(re.findall(r"Traitor\d+", text))

    @invariant()
    def a_player_changes_only_what_they_may(self):
        table = self.table
        for entry in map(table.store.entry, range(self.checked + 1, table.revision + 1)):
            if entry.seat and entry.kind in ("undo", "redo", "amend"):
                assert table.store.entry(entry.target).seat == entry.seat
            if entry.seat and entry.line:
                self.check_line(entry, "Atlas" if entry.by == "Ann" else "Boreas")
        self.checked = table.revision

    def check_line(self, entry, own):
        before, after = self.table.world_at(entry.base), self.table.world_at(entry.revision)
        command = moments.line_of(self.table, entry.line, before).command
        caught = [event.unit for event in self.table.events(entry) if event.argument == "caught"]
        reached = {*caught, *(targets_of(command) if command.verb not in ("save", "check") else ())}
        others = [unit for unit in before.units if not unit.name.startswith(own)]
        for unit in others:
            if unit.name not in reached and not (self.game == "traveller" and unit.secret):
                for part in OWN_PARTS[self.game]:
                    assert getattr(unit, part) == getattr(after.by_id(unit.id), part), (entry.line, unit.name, part)
        if self.game == "lancer" and before.acting in others:
            assert after.active == before.active
        if self.game == "lancer" and after.round > before.round:
            assert all(unit.turns_taken for unit in others if unit.present and not (unit.beaten or unit.hidden))

    @invariant()
    def every_answered_die_is_in_the_log_or_still_in_play(self):
        waiting = set(map(command_of, self.table.header.waiting))
        for command, faces, revision in self.answered:
            if command not in waiting:
                logged = Counter(face for event in self.events(revision, Rolled) for face in event.faces)
                logged.update(int(face) for e in self.events(revision, DiceSetAside) for face in e.faces.split(", "))
                assert Counter(faces) <= logged, command
        self.answered = [each for each in self.answered if each[0] in waiting]

    @invariant()
    def a_waiting_command_is_still_in_its_round(self):
        fights = sum(kind == "fight" for _, kind in self.table.store.kinds())
        now = (
            fights,
            self.table.world.round,
            sum(getattr(unit, "turns_taken", 0) for unit in self.table.world.units[:5]),
        )
        self.moments = {waiting.id: self.moments.get(waiting.id, now) for waiting in self.table.header.waiting}
        assert all(moment[:2] == now[:2] and moment[2] >= now[2] for moment in self.moments.values())


def command_of(waiting):
    return waiting.attempt.seat, waiting.attempt.line


@pytest.mark.parametrize("game", UNITS)
def test_the_table_keeps_its_promises_whatever_anybody_does(game):
    evenings = int(os.environ.get("SCRAMLINE_FUZZ", "12"))
    machine = type("Evening", (Evening,), {"game": game})
    run_state_machine_as_test(machine, settings=settings(max_examples=evenings, stateful_step_count=40))
