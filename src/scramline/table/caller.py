"""A seat at a table, for the length of one request or one update. All that it reads here is safe to send it."""

from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec

from msgspec.structs import replace

from scramline.game import GM, Command, Sight, Unit
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.table import secrecy, telling
from scramline.table.errors import ForbiddenError, MissingError
from scramline.table.records import Entry, Question, Receipt, Seat, Waiting
from scramline.table.reports import Asked, Notice, Outcome, Told
from scramline.table.serialization import unpack_events
from scramline.table.table import Table

P = ParamSpec("P")


class Caller:
    """It remembers what it works out, so take `again()` after a change."""

    def __init__(self, table: Table, seat: Seat, request: str = "", query: str = "") -> None:
        self.table, self.seat = table, seat
        self.game: AnyGame = table.game
        self.is_gm = seat.role == "gm"
        self.request = request  # the same for a request that is sent again
        self.query = query  # what a link must end with to keep this seat

    def again(self) -> "Caller":
        return Caller(self.table, self.table.seat(self.seat.id) or self.seat, self.request, self.query)

    @property
    def receipt_key(self) -> str:
        return f"{self.seat.id} {self.request}" if self.request else ""

    # What it sees

    @cached_property
    def sight(self) -> Sight:
        return GM if self.is_gm else secrecy.sight_now(self.table.world, self.seat.units)

    @cached_property
    def world(self) -> AnyWorld:
        """Only the units that it knows of. Their figures are all inside: show them through `view` or `sight`."""
        return secrecy.known_world(self.table.world, self.sight)

    @cached_property
    def world_to_play(self) -> AnyWorld:
        """The same, with nothing left in it that points at an unknown unit, so that rules can be run on it."""
        world = self.table.world.draft() if self.sight.unknown else self.table.world
        for unit in world.units:
            if unit.name in self.sight.unknown:
                self.game.dismiss(world, unit)
        return secrecy.known_world(world, self.sight)

    def view(self) -> dict[str, dict[str, Any]]:
        return self.game.view(self.table.world, self.sight)

    def veil(self, text: str) -> str:
        return secrecy.unnamed(text, self.table.world, self.sight)

    def unit(self, unit_id: int) -> Unit:
        if not (found := [unit for unit in self.world.units if unit.id == unit_id]):
            raise MissingError(f"there is no unit {unit_id} at this table: it may have been removed")
        return found[0]  # type: ignore[no-any-return]

    def log(self, limit: int = 40, before: int | None = None) -> list[Told]:
        """The newest entries that it hears anything of, oldest first."""
        newest = self.table.revision if before is None else min(before - 1, self.table.revision)
        return list(islice(filter(None, map(self.told, range(newest, 0, -1))), limit))[::-1]

    def told(self, revision: int) -> Told | None:
        entry, sentences = self.table.store.entry(revision), telling.heard(self.table, revision, self._listener)
        line = entry.line if self.is_gm or entry.seat == self.seat.id else ""
        undone = entry.kind not in telling.VERBS and revision not in self.table.history.standing
        return Told(revision, entry.kind, entry.by, entry.at, line, sentences, undone) if sentences or line else None

    def questions(self) -> list[Asked]:
        return [self.asked(waiting) for waiting in self.table.header.waiting]

    def asked(self, waiting: Waiting) -> Asked:
        question = waiting.question
        seat, unit = self._answerer(question), self._asked_of(question)
        can_answer = self.is_gm or seat.id == self.seat.id
        # Cancelling leaves no entry, so a player could roll until they liked the dice. An amendment's are in the log.
        rolled = any(draw.faces for draw in waiting.attempt.draws) and not waiting.attempt.amends
        asked = Asked(
            id=waiting.id,
            waiting_for=seat.name,
            mine=seat.id == self.seat.id,
            can_answer=can_answer,
            can_cancel=self.is_gm or (waiting.attempt.seat == self.seat.id and not rolled),
            so_far=telling.sentences(unpack_events(self.game, waiting.events), self.sight),
        )
        if not can_answer and (question.by_gm or not unit or not self.sight.shows(unit.name)):
            return asked
        asked = replace(asked, unit=unit.name if unit else "", title=self.veil(question.slot.title))
        if not can_answer:
            return asked
        options = tuple(option for option in question.options if self.veil(option) == option)
        default = question.default and tuple(option for option in question.default if option in options)
        dice, by_total, many = question.dice, question.by_total, question.many
        return replace(asked, dice=dice, by_total=by_total, options=options, default=default, many=many)

    def _answerer(self, question: Question) -> Seat:
        unit = self._asked_of(question)
        return self.table.holder(unit) if unit and not question.by_gm else self.table.header.gm

    def _asked_of(self, question: Question) -> Unit | None:
        """None for a unit that the command itself would bring, or that has gone since."""
        return next((unit for unit in self.table.world.units if unit.id == question.slot.unit), None)

    def notices(self) -> tuple[Notice, ...]:
        return self.table.notices.get(self.seat.id, ())

    def outcome(self, receipt: Receipt, repeated: bool = False) -> Outcome:
        now = self.again()
        question = next((asked for asked in now.questions() if asked.id == receipt.question), None)
        entry = now.told(receipt.entry) if receipt.entry else None
        return Outcome(self.table.revision, entry, question, repeated, receipt.notes)

    @cached_property
    def _listener(self) -> telling.Listener:
        return None if self.is_gm else (self.seat.units, secrecy.veils(self.table.world))

    # What it may do

    def holds(self, unit: Unit) -> bool:
        return self.is_gm or (unit.part_of or unit.id) in self.seat.units

    def may(self, kind: type[Command[Any]], subject: Unit | str | None) -> bool:
        """Whether this command is the seat's to send, whatever the rules would say to it."""
        if self.is_gm or kind.gm_only:
            return self.is_gm
        if isinstance(subject, Unit) and kind.subject == "unit":
            return self.holds(subject)
        name = subject.name if isinstance(subject, Unit) else subject or ""
        units = [self.table.world.unit(name)] if kind.subject == "unit" else kind.acts_for(self.table.world, name)
        return bool(units) and all(map(self.holds, units))

    def need_gm(self, deed: str) -> None:
        if not self.is_gm:
            raise ForbiddenError(f"only the GM can {deed}")

    def need_voice(self) -> None:
        if self.seat.role == "tv":
            raise ForbiddenError("this screen only watches: join with the players' link to play")

    @property
    def can_undo(self) -> bool:
        return len(self.table.history.done) > 1 and self._owns(self.table.head)

    @property
    def can_redo(self) -> bool:
        """A player may not redo what the GM undid."""
        history = self.table.history
        if not history.undone:
            return False
        undoings = (entry for entry in self.entries_since(0) if entry.kind == "undo")
        return self.is_gm or self._owns(next(entry for entry in undoings if entry.target == history.undone[-1]))

    @property
    def amendable(self) -> str:
        """The line of the last command, if the seat may amend it."""
        return self.table.head.line if self._owns(self.table.head) else ""

    def entries_since(self, revision: int) -> Iterator[Entry]:
        """Newest first, and not filtered."""
        return map(self.table.store.entry, range(self.table.revision, revision, -1))

    def _owns(self, entry: Entry) -> bool:
        return self.is_gm or entry.seat == self.seat.id


def once(change: Callable[Concatenate[Caller, P], Receipt]) -> Callable[Concatenate[Caller, P], Outcome]:
    """A change that is made once, however often its request is sent."""

    @wraps(change)
    def changed(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        caller.need_voice()
        if caller.request and (receipt := caller.table.store.receipt(caller.receipt_key)):
            return caller.outcome(receipt, repeated=True)
        version = caller.table.version
        receipt = change(caller.again(), *args, **kwargs)
        return caller.outcome(receipt, repeated=caller.table.version == version)

    return changed
