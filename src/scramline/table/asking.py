"""Playing a command at the table, where a roll or a choice may have to wait for a person."""

from collections import Counter
from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from scramline.chance import Faces, Roll
from scramline.errors import InputError
from scramline.game import Choice, Rolled, Unit
from scramline.game.live import LivePlay, check_faces
from scramline.game.play import DONE, R
from scramline.scenario.games import AnyWorld
from scramline.table.caller import Caller
from scramline.table.records import Attempt, Draw, Pick, Question, Seat, Slot

DICE = SystemRandom()  # nobody can foresee it from the faces in the log


def rolled(dice: tuple[int, ...]) -> Faces:
    return tuple(DICE.randint(1, sides) for sides in dice)


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class TablePlay(LivePlay[Any]):
    """Keeps each die and each answer of an earlier run for as long as the same roll or choice comes up again.

    On a command's first run, faces typed with it come before those kept, for the rolls that are its sender's to make.
    """

    def __init__(self, world: AnyWorld, sender: Caller, attempt: Attempt, first_run: bool) -> None:
        super().__init__(world)
        self.sender, self.attempt, self.first_run = sender, attempt, first_run
        self.draws = {draw.slot: draw for draw in attempt.draws}
        self.picks = {pick.slot: pick for pick in attempt.picks}
        self.typed_faces, self.typed_answers = attempt.faces, attempt.answers
        self.typed = first_run and bool(attempt.faces)
        self.faces: Faces = ()  # all that were used, in order, as a script would give them
        self.answers: tuple[str, ...] = ()
        self._met: Counter[tuple[int, str]] = Counter()
        self._slot = Slot(0, "", 0)
        self._unused: list[tuple[int, int]] = []  # the sides and face of each die kept for this roll
        self._read_whole = False

    def so_far(self) -> Attempt:
        draws, picks = tuple(self.draws.values()), tuple(self.picks.values())
        return replace(self.attempt, draws=draws, picks=picks, faces=self.typed_faces, answers=self.typed_answers)

    @property
    def strict(self) -> bool:
        """Whether wrong faces are an error. Once a die has counted they are not, for a player: "too few faces" would
        tell that the attack had hit, and so give away a secret Evasion with nothing in the log."""
        return self.typed and (self.sender.is_gm or not self.faces)

    def finish(self) -> list[str]:
        """Refuse what is left over, or give a note of it."""
        left = " ".join(map(str, self.typed_faces))
        if self.strict and left:
            raise InputError(f"too many faces: {left} left over")
        if self.strict and self.typed_answers:
            raise InputError(f"too many answers: nothing asks for {self.typed_answers[0]!r}")
        return [f"Nothing needed the faces {left}."] if left else []

    def roll(self, unit: Unit, roll: Roll[R]) -> R:
        self._read_whole = True  # dice that are rolled ahead may be read one by one, so a total will not do for them
        try:
            return super().roll(unit, roll)
        finally:
            self._read_whole = False

    def roll_ahead(self, unit: Unit, roll: Roll[Any]) -> Faces:
        slot = self._slot = self._next_slot(unit, roll.title)
        kept = self.draws.get(slot, Draw(slot))
        retyped = self.typed and self._senders(self._roller(unit, roll))
        if retyped or (kept.called and not (self._by_total(roll) and kept.dice == roll.pool.dice())):
            kept = Draw(slot)
        self.draws[slot], self._unused = kept, list(zip(kept.dice, kept.faces, strict=False))
        faces = super().roll_ahead(unit, roll)
        self.faces += faces
        if kept.called and isinstance(event := self.events[-1], Rolled):
            self.events[-1] = replace(event, shown=str(sum(faces)))
        return faces

    def draw(self, unit: Unit, roll: Roll[Any], dice: tuple[int, ...]) -> Faces:
        kept = [self._take(sides) for sides in dice]
        if not (missing := tuple(sides for sides, face in zip(dice, kept, strict=True) if not face)):
            return tuple(kept)
        seat = self._roller(unit, roll)
        typed = self._senders(seat) and (self.typed or bool(self.typed_faces))
        faces = self._typed_for(f"{unit.name}'s {roll.title}", missing) if typed else ()
        if not faces and (typed or seat.own_dice):
            by_total = self._by_total(roll) and len(missing) > 1 and not self.draws[self._slot].dice
            raise Unanswered(Question(slot=self._slot, by_gm=_gms(unit, roll), dice=missing, by_total=by_total))
        faces = faces or rolled(missing)
        self.draws[self._slot] = extended(self.draws[self._slot], missing, faces)
        new = iter(faces)
        return tuple(face or next(new) for face in kept)

    def choose_many(self, choice: Choice) -> tuple[str, ...]:
        unit = self.world.unit(choice.unit) if choice.unit else self.world.units[0]
        slot, by_gm = self._next_slot(unit, choice.title), choice.by_gm or not choice.unit
        seat = self.sender.table.header.gm if by_gm else self.sender.table.holder(unit)
        kept = self.picks.get(slot)
        typed = bool(self.typed_answers) and self._senders(seat)
        unasked = choice.quiet and (not seat.own_dice or (self.typed and self._senders(seat)))
        if kept and kept.options == choice.options and not (typed and self.first_run):
            picked = kept.picked
        elif typed:
            picked, self.typed_answers = self._known(choice).answered(self.typed_answers)
        elif choice.default is not None and unasked:
            picked = choice.default
        else:
            options, default, many = choice.options, choice.default, choice.many
            raise Unanswered(Question(slot=slot, by_gm=by_gm, options=options, default=default, many=many))
        self.picks[slot] = Pick(slot, choice.options, picked)
        self.answers += (*picked, DONE) if choice.many else picked
        return picked

    def _typed_for(self, title: str, dice: tuple[int, ...]) -> Faces:
        faces, self.typed_faces = self.typed_faces[: len(dice)], self.typed_faces[len(dice) :]
        try:
            check_faces(title, dice, faces)
        except InputError:
            if self.strict:
                raise
            faces = self.typed_faces = ()
        return faces

    def _known(self, choice: Choice) -> Choice:
        """As the sender may see it, since a mistyped answer is told the title and the options."""
        veil = self.sender.veil
        return replace(choice, title=veil(choice.title), options=tuple(o for o in choice.options if veil(o) == o))

    def _next_slot(self, unit: Unit, title: str) -> Slot:
        self._met[unit.id, title] += 1
        return Slot(unit.id, title, self._met[unit.id, title])

    def _take(self, sides: int) -> int:
        """The face of a kept die, or 0."""
        index = next((n for n, die in enumerate(self._unused) if die[0] == sides), None)
        return 0 if index is None else self._unused.pop(index)[1]

    def _by_total(self, roll: Roll[Any]) -> bool:
        return self._read_whole and roll.pool.by_total

    def _roller(self, unit: Unit, roll: Roll[Any]) -> Seat:
        return self.sender.table.header.gm if _gms(unit, roll) else self.sender.table.holder(unit)

    def _senders(self, seat: Seat) -> bool:
        """Whether the sender may roll and choose for this seat."""
        return self.sender.is_gm or seat.id == self.sender.seat.id


class ScriptPlay(TablePlay):
    """For a scenario's own script, which has nobody to ask."""

    def choose_many(self, choice: Choice) -> tuple[str, ...]:
        if not self.typed_answers:
            choice.answered(())  # refuses a choice that has no default
        return super().choose_many(replace(choice, quiet=True))


def extended(draw: Draw, dice: tuple[int, ...], faces: Faces, called: bool = False) -> Draw:
    return Draw(draw.slot, draw.dice + dice, draw.faces + faces, draw.called or called)


def _gms(unit: Unit, roll: Roll[Any]) -> bool:
    return roll.by_gm or roll.reveals in unit.concealed
