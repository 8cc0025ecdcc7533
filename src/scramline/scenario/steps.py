"""The steps that play a line. The table, `run` and analysis all go through them."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from msgspec import structs

from scramline.errors import RefusedError
from scramline.game import ENEMY, Command, Play, Refusal
from scramline.game.commands import target_fields, targets_of
from scramline.game.events import Forced, Overruled
from scramline.game.legality import refusal_of
from scramline.game.live import ScriptedPlay
from scramline.scenario.games import AnyWorld
from scramline.scenario.language import Line

OnRefusal = Callable[[Play[Any], Line, Refusal], None]
NO_ENEMY = Refusal("no enemy is left standing", firm=True)


def stop(play: Play[Any], line: Line, refusal: Refusal) -> None:
    """What a refusal does in a script and at the table."""
    error = RefusedError(refusal.reason)
    error.forceable = not refusal.firm
    raise error


def attempt(play: Play[Any], line: Line, refused: OnRefusal = stop) -> None:
    """Play a line, if its condition holds and nothing refuses it."""
    if line.condition and not line.condition.holds(play.world):
        return
    if not _names_enemy(line.command):
        _check(play, line, line.command, refused)
    elif enemy := play.world.enemy_of(play.world.unit(line.command.unit)):
        play.then(_check, line, aimed(line.command, enemy.name), refused)
    else:
        refused(play, line, NO_ENEMY)


def hindrance(world: AnyWorld, line: Line) -> Refusal | None:
    """Why `attempt` would refuse a line whose condition holds."""
    command = line.command
    if _names_enemy(command):
        if not (enemy := world.enemy_of(world.unit(command.unit))):
            return NO_ENEMY
        command = aimed(command, enemy.name)
    return refusal_of(command, world, line.forced)


def is_open(world: AnyWorld, option: Line) -> bool:
    """Whether an alternative can be taken now."""
    return (not option.condition or option.condition.holds(world)) and not hindrance(world, option)


def first_open(world: AnyWorld, line: Line) -> Line:
    """The alternative that is played. If none is open, it is the first to be refused, which then gives the reason."""
    if not line.alternatives:
        return line
    if found := next((option for option in line.alternatives if is_open(world, option)), None):
        return found
    due = (option for option in line.alternatives if not option.condition or option.condition.holds(world))
    return next(due, line.alternatives[0])


def play_as_written(play: ScriptedPlay[Any], line: Line) -> Refusal | None:
    """Play a line with its own faces and answers. Only a line that was played can have some left over."""
    refusals: list[Refusal] = []
    if not line.condition or line.condition.holds(play.world):
        play.run(attempt, line, (lambda _play, _line, refusal: refusals.append(refusal)) if line.optional else stop)
        if not refusals:
            play.finish()
    return refusals[0] if refusals else None


def carry_out(play: Play[Any], command: Command[Any]) -> None:
    command.apply(play)
    for step in play.world.aftermath():
        play.then(step)


def _check(play: Play[Any], line: Line, command: Command[Any], refused: OnRefusal) -> None:
    if refusal := refusal_of(command, play.world, line.forced):
        refused(play, line, refusal)
        return
    if line.forced:
        play.tell(Forced(command.unit if command.subject == "unit" else ""))
        for lifted in chain(command.barred(play.world, command.actor(play.world)), command.refusals(play.world)):
            if lifted.noted:
                play.tell(Overruled(command.unit, lifted.reason))
        command = command.when_forced()
    play.then(carry_out, command)


def _names_enemy(command: Command[Any]) -> bool:
    return ENEMY in targets_of(command)


def aimed(command: Command[Any], enemy: str) -> Command[Any]:
    """The command with a name in the place of `enemy`."""

    def aim(value: Any) -> Any:
        return tuple(dict.fromkeys(map(aim, value))) if isinstance(value, tuple) else enemy if value == ENEMY else value

    return structs.replace(command, **{name: aim(getattr(command, name)) for name in target_fields(type(command))})
