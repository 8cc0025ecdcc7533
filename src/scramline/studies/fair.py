"""Is this fight fair? It is the one question whose answer comes in stages."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, structs

from scramline.analysis import fairness
from scramline.analysis.fairness import Fairness, wording
from scramline.analysis.fairness.grades import Difficulty
from scramline.analysis.fairness.question import FIGHTS, ROUNDS, Fights, Rounds, Seed, Side, Tier
from scramline.errors import InputError
from scramline.studies.general import need_every_figure
from scramline.studies.recipe import Answer, Bench, Recipe


class Fair(Recipe, frozen=True, kw_only=True):
    """The computer plays both sides from here, many times. These are its tactics, not your players'."""

    question = "Is this fight fair?"
    force: Annotated[Literal["as they are", Difficulty], Meta(description="Or have a force proposed")] = "as they are"
    tier: Tier = None
    fights: Fights = FIGHTS
    rounds: Rounds = ROUNDS
    seed: Seed = 0
    side: Side = ""

    @classmethod
    def unasked(cls, bench: Bench) -> tuple[str, ...]:
        proposes = bench.game.balance.has_npcs and not bench.for_player
        return (*(() if proposes else ("force", "tier")), *(("rounds",) if bench.world.rounds_left() else ()))

    def stages(self, bench: Bench) -> Iterator[Fairness]:
        need_every_figure(bench)
        force = None if self.force == "as they are" else self.force
        if force and bench.for_player:
            raise InputError("only the GM can ask for a force", field="force")
        question = fairness.Question.read(**structs.asdict(self) | {"force": force})
        for found in fairness.sharpening(bench.scenario(), question):
            yield replace(found, setup=found.setup._replace(assumed=(*bench.assumed, *found.assumed)))

    def answers(self, bench: Bench) -> Iterator[Answer]:
        *_, found = self.stages(bench)
        yield Answer("", str(found), wording.sections(found), found.data(), remarks=wording.remarks(found))
