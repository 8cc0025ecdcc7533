"""Playing one fight with real faces, rolled here or at the table."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from scramline import limits
from scramline.chance import Faces, Roll
from scramline.errors import InputError
from scramline.game.events import Event, Rolled
from scramline.game.play import Choice, Play, R, Step, W
from scramline.game.world import Unit


def notation(dice: tuple[int, ...]) -> str:
    return " and ".join(f"{count}d{sides}" for sides, count in Counter(dice).items())


def check_faces(title: str, dice: tuple[int, ...], faces: Faces) -> None:
    if len(faces) != len(dice):
        amiss = "few" if len(faces) < len(dice) else "many"
        raise InputError(f"too {amiss} faces: {title} takes {notation(dice)}, and has {len(faces)}")
    for face, sides in zip(faces, dice, strict=True):
        if not 1 <= face <= sides:
            raise InputError(f"{face} is not a face of a d{sides}: {title} takes {notation(dice)}")


class LivePlay(Play[W]):
    """Runs steps on a draft, and keeps their events. Subclasses say where faces and answers come from."""

    def __init__(self, world: W) -> None:
        super().__init__(world)
        self.events: list[Event] = []

    @abstractmethod
    def draw(self, unit: Unit, roll: Roll[Any], dice: tuple[int, ...]) -> Faces:
        """A face for each of these dice. It is called again for the same roll if that has rerolls."""

    def run(self, step: Callable[..., None], *args: Any) -> None:
        """Run a step and all that follow from it."""
        waiting: list[Step] = [(step, args, ())]
        for _ in range(limits.STEPS):
            rule, given, named = waiting.pop()
            rule(self, *given, **dict(named))
            waiting += reversed(self.next_steps)
            self.next_steps.clear()
            if not waiting:
                return
        raise InputError(f"this takes more than {limits.STEPS:,} steps of the rules: use smaller numbers")

    def faces_for(self, unit: Unit, roll: Roll[Any]) -> Faces:
        pool = roll.pool
        faces = self.draw(unit, roll, pool.dice()) if pool.dice() else ()
        while dice := pool.rerolls(faces):
            faces += self.draw(unit, roll, dice)
        return faces

    def roll_ahead(self, unit: Unit, roll: Roll[Any]) -> Faces:
        pool, faces = roll.pool, self.faces_for(unit, roll)
        deed, working = roll.deed or f"rolls {roll.title}", roll.working(pool.score(faces))
        self.tell(Rolled(unit.name, deed, faces, pool.shown(faces), working, roll.other, roll.reveals, roll.brief))
        return faces

    def read(self, roll: Roll[R], faces: Faces | None) -> R:
        assert faces is not None, "only analysis leaves dice unseen"
        return roll.read(faces)

    def tell(self, event: Event) -> None:
        self.events.append(event)


class ScriptedPlay(LivePlay[W]):
    """Takes a line's `rolled` faces and `choose` answers. With no faces given, it rolls."""

    def __init__(self, world: W, random: Random, faces: Faces | None = None, answers: tuple[str, ...] = ()) -> None:
        super().__init__(world)
        self.random, self.faces, self.answers = random, faces, answers
        self.last_roll = ""

    def draw(self, unit: Unit, roll: Roll[Any], dice: tuple[int, ...]) -> Faces:
        if self.faces is None:
            return tuple(self.random.randint(1, sides) for sides in dice)
        self.last_roll = f"{unit.name}'s {roll.title}"
        faces, self.faces = self.faces[: len(dice)], self.faces[len(dice) :]
        check_faces(self.last_roll, dice, faces)
        return faces

    def choose_many(self, choice: Choice) -> tuple[str, ...]:
        if not self.answers and (picked := self.computers_answer(choice)) is not None:
            return picked
        picked, self.answers = choice.answered(self.answers)
        return picked

    def finish(self) -> None:
        """Refuse what is left over. An answer may go unused when the dice were left to chance."""
        if self.faces:
            after = f"after {self.last_roll}" if self.last_roll else "as nothing is rolled"
            raise InputError(f"too many faces: {' '.join(map(str, self.faces))} left over {after}")
        if self.answers and self.faces is not None:
            raise InputError(f"too many answers: nothing asks for {self.answers[0]!r}")
