"""The exact chance to hit, found by playing the attack's own steps as far as its damage, once for each way it goes.

The odds engine would give the same, but it follows the damage too, and a map asks this of every target at each tap.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Any, cast

from scramline.chance import Faces, Roll
from scramline.game import Choice, Event, Unit
from scramline.game.live import LivePlay
from scramline.game.play import R
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.attacks import Struck, roll_damage

Path = tuple[tuple[object, Fraction], ...]  # the reading of each roll so far, with its chance


class SettledError(Exception):
    """The attack has hit or missed."""


class Rehearsal(LivePlay[LancerWorld]):
    """Follows one path. Past its end each roll takes its first reading, and the others are kept for later."""

    def __init__(self, world: LancerWorld, path: Path) -> None:
        super().__init__(world.draft())
        self.path, self.rolls, self.hit = path, 0, False
        self.branches: list[Path] = []

    def draw(self, unit: Unit, roll: Roll[Any], dice: tuple[int, ...]) -> Faces:
        return ()

    def roll_ahead(self, unit: Unit, roll: Roll[Any]) -> Faces:
        return ()

    def read(self, roll: Roll[R], faces: Faces | None) -> R:
        if self.rolls == len(self.path):
            ways = roll.ways()
            paths = [(*self.path, (reading, Fraction(count, ways.out_of))) for reading, count in ways.to.items()]
            self.path, *others = paths
            self.branches += others
        self.rolls += 1
        return cast(R, self.path[self.rolls - 1][0])

    def choose_many(self, choice: Choice) -> tuple[str, ...]:
        return choice.usual

    def tell(self, event: Event) -> None:
        if isinstance(event, Struck):
            self.hit = True
            raise SettledError

    def then(self, step: Callable[..., None], /, *args: Any, **kwargs: Any) -> None:
        if step is roll_damage:
            raise SettledError
        super().then(step, *args, **kwargs)


def chance_to_hit(world: LancerWorld, mech: Mech, attack: Callable[[Play, Mech], None]) -> Fraction:
    """Of the first attack that the step makes, on its one target. Each choice goes as a script would take it."""
    chance, paths = Fraction(0), [cast(Path, ())]
    while paths:
        play = Rehearsal(world, paths.pop())
        with suppress(SettledError):
            play.run(attack, play.world.by_id(mech.id))
        chance += prod(share for _, share in play.path) if play.hit else 0
        paths += play.branches
    return chance
