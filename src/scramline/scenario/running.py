"""Playing a scenario once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from scramline.errors import at
from scramline.game import GM, Event, Sight
from scramline.game.live import ScriptedPlay
from scramline.scenario.file import Scenario
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.scenario.language import Line
from scramline.scenario.steps import play_as_written


class Passage(NamedTuple):
    """What one line did. What happens by itself, such as the end of a plan's round, has no line."""

    line: str
    events: tuple[Event, ...]
    refused: str = ""
    round: int = 0  # of the plan

    def sentences(self, sight: Sight = GM) -> list[str]:
        if self.refused:
            return [f"{self.line}: refused: {self.refused}"]
        return [sentence for event in self.events if (sentence := event.told(sight))]


@dataclass
class Run:
    """One fight in play. It changes its world in place, so give it a draft."""

    game: AnyGame
    world: AnyWorld
    random: Random
    passages: list[Passage] = field(default_factory=list)
    refusals: dict[Line, Counter[str]] = field(default_factory=dict)

    def line(self, line: Line, planned: bool = False) -> None:
        play = ScriptedPlay(self.world, self.random, line.faces, line.answers)
        with at(line.place):
            if planned:
                self.step(self.game.before_planned, line.command)
            refusal = play_as_written(play, line)
        if refusal:
            self.refusals.setdefault(line, Counter())[refusal.reason] += 1
        if play.events or refusal:
            reason = refusal.reason if refusal else ""
            self.passages.append(Passage(line.text, tuple(play.events), reason, self.world.plan_round))

    def step(self, step: Callable[..., None], *args: Any) -> None:
        play = ScriptedPlay(self.world, self.random)
        play.run(step, *args)
        if play.events:
            self.passages.append(Passage("", tuple(play.events), round=self.world.plan_round))

    def log(self) -> list[str]:
        return [sentence for passage in self.passages for sentence in passage.sentences()]


def run(scenario: Scenario, seed: int | Random | None = None, *, close: bool = True) -> Run:
    """With `close` false, only the script is played, and what it leaves open stays open for a live table."""
    if close and scenario.rounds is not None:
        scenario = scenario.with_default_plan()
    game = scenario.game
    fight = Run(game, scenario.world.draft(), seed if isinstance(seed, Random) else Random(seed))
    for line in scenario.script:
        fight.line(line)
    if close:
        fight.step(game.close_script)
        for number in range(1, scenario.plan_rounds + 1):
            fight.world.plan_round = number
            fight.step(game.open_round)
            for line in scenario.plan:
                fight.line(line, planned=True)
            with at(end_of_plan(scenario)):
                fight.step(game.close_round)
        fight.world.plan_round = 0
    return fight


def end_of_plan(scenario: Scenario) -> str:
    return ", ".join(filter(None, [*(line.place for line in scenario.plan[-1:]), "at the end of the plan"]))
