"""Questions for either game."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from scramline import analysis, limits
from scramline.analysis import sweeps
from scramline.errors import InputError
from scramline.scenario.file import build
from scramline.studies.recipe import Answer, Bench, Recipe, Rounds, answer_of, ask

Lines = Annotated[str, Meta(max_length=20_000)]
Fights = Annotated[int, Meta(ge=100, le=limits.FIGHTS, description="More fights give a narrower interval")]


class WhoWins(Recipe, frozen=True, kw_only=True):
    """Plays the fight many times from here. Each unit attacks the first enemy that is not beaten."""

    question = "Who wins this fight?"
    rounds: Rounds = 10
    fights: Fights = 5_000

    def answers(self, bench: Bench) -> Iterator[Answer]:
        if len(bench.world.sides()) < 2:
            raise InputError("this takes units on two sides, with figures that you may see")
        yield answer_of("", ask(bench.scenario(rounds=self.rounds), {}, fights=self.fights))


class YourOwn(Recipe, frozen=True, kw_only=True):
    """Any question, in the commands of the table."""

    question = "Something else"
    script: Annotated[Lines, Meta(description="Commands that are played once, one to a line")] = ""
    plan: Annotated[Lines, Meta(description="Commands that are played in each round after that")] = ""
    rounds: Annotated[int | None, Meta(description="Of the plan")] = None
    ask: Annotated[Lines, Meta(description="Conditions, one to a line. With none, every field is given")] = ""
    mean: Annotated[Lines, Meta(description="Fields to average, one to a line")] = ""
    vary: Annotated[Lines, Meta(description="Values to compare, as NAME=1..8 or NAME=laser,gun")] = ""
    fights: Annotated[int | None, Meta(description="Sample this many, instead of following every roll")] = None

    def answers(self, bench: Bench) -> Iterator[Answer]:
        rounds: dict[str, Any] = {} if self.rounds is None else {"rounds": self.rounds}
        source = bench.source(script=self.script, plan=self.plan, **rounds)
        analyse = analysis.odds if self.fights is None else partial(analysis.simulate, fights=self.fights, seed=0)
        asks, means, vary = ([*filter(str.strip, text.splitlines())] for text in (self.ask, self.mean, self.vary))
        if vary:
            found = sweeps.variants(partial(sweeps.varied_file, source), sweeps.parse_vary(vary))
            yield answer_of("", sweeps.sweep(found, lambda scenario, _: analyse(scenario, asks, means)))
        else:
            yield answer_of("", analyse(build(source), asks, means))
