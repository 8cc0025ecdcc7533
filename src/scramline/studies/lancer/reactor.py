"""Questions about heat and meltdowns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from scramline.analysis import Report
from scramline.chance import Amount
from scramline.errors import InputError, at
from scramline.game import fold
from scramline.game.legality import refusal_of
from scramline.scenario.file import Scenario
from scramline.studies.lancer.mech import REACTOR, OfAMech
from scramline.studies.recipe import Answer, Bench, Recipe, Rounds, answer_of, compare

Heat = Annotated[str, Meta(max_length=20)]


def reactor_fates(bench: Bench) -> dict[str, str]:
    (name,), (mech,) = bench.names, bench.subjects
    counting = mech.countdown is not None
    return {
        f"{name}.stress < {mech.stress}": f"{mech.name} overheats",
        **({} if counting else {f"ever {name}.countdown >= 0": "a meltdown starts"}),
        f"{name}.destroyed": f"{mech.name} is destroyed",
    }


class Overcharge(OfAMech, frozen=True, kw_only=True):
    """What one more Overcharge may do to the reactor, and how that changes with the heat that it starts from."""

    question = "Can I overcharge now?"
    subjects = {"Mech": (*REACTOR, "overcharge")}
    heat_after: Annotated[Heat, Meta(description="From the action that it buys, such as 1d3+1")] = "0"

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        script = f"force {name} overcharge\n{name} heat {_amount(self, 'heat_after')} self if not destroyed"
        if refusal := refusal_of(bench.scenario(script=script).script[0].command, bench.world):
            bench = bench.assuming(f"the GM allows it, though {refusal.reason}")

        def starting_at(heat: int) -> Report:
            return bench.ask(bench.scenario({mech.name: {"heat": heat}}, script=script), reactor_fates(bench))

        yield answer_of("Now", starting_at(mech.heat))
        cap = mech.sheet.heat_cap
        yield answer_of("From other heat", compare("starting heat", range(0, cap + 1, 1 + cap // 20), starting_at))


class Loop(OfAMech, frozen=True, kw_only=True):
    """A mech that overcharges in every turn, and Stabilizes first when it runs hot, at each heat cap."""

    question = "What heat cap does my loop need?"
    subjects = {"Mech": ("stress", "engineering", "overcharge")}
    own_heat: Annotated[Heat, Meta(description="From its weapons and systems, in each turn")] = "2"
    enemy_heat: Annotated[Heat, Meta(description="From hackers, before each turn")] = "0"
    stabilize_at: Annotated[int, Meta(ge=0, le=99, description="The heat at which it Stabilizes")] = 1
    rounds: Rounds = 6
    lowest_cap: Annotated[int, Meta(ge=1, le=40)] = 6
    highest_cap: Annotated[int, Meta(ge=1, le=40)] = 14

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        plan = f"""{name} heat {_amount(self, "enemy_heat")}
            {name} retry
            {name} stabilize if heat >= {self.stabilize_at}
            {name} overcharge
            {name} heat {_amount(self, "own_heat")} self"""

        bench = bench.assuming(f"{mech.name} starts with no heat")

        def with_cap(cap: int) -> Report:
            scenario = bench.scenario({mech.name: {"heat_cap": cap, "heat": 0}}, plan=plan, rounds=self.rounds)
            return bench.ask(scenario, reactor_fates(bench))

        low, high = sorted((self.lowest_cap, self.highest_cap))
        yield answer_of("", compare("heat cap", range(low, high + 1), with_cap))


class Invade(OfAMech, frozen=True, kw_only=True):
    """One Invade after another, with no turn in between to cool down."""

    question = "Does it survive an Invade?"
    subjects = {"Mech": (*REACTOR, "e_defense")}
    tech_attack: Annotated[int, Meta(ge=-10, le=20, description="The hacker's bonus")] = 2
    invades: Annotated[int, Meta(ge=1, le=12, description="At most")] = 4

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        hacker = "Hacker" if fold(mech.name) != "hacker" else "Intruder"
        units = {hacker: {"kind": "npc", "max_hp": 99, "heat_cap": 99, "tech_attack": self.tech_attack}}

        def after(count: int) -> Report:
            script = f"force {hacker} invade {name} if not {name}.destroyed\n" * count
            return bench.ask(bench.scenario(units, script=script), reactor_fates(bench))

        yield answer_of("", compare("number of Invades", range(1, self.invades + 1), after))


class RetryOrEject(OfAMech, frozen=True, kw_only=True):
    """The best way to meet a countdown that can be retried, and what three plain ways do for the pilot and the mech."""

    question = "Retry or eject?"
    subjects = {"Mech": ("retry_countdown", "engineering")}

    @classmethod
    def urgency(cls, world: Any, unit: Any) -> int:
        return 2 if unit.retry_countdown is not None else super().urgency(world, unit)

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        if mech.pilot_status != "aboard":
            raise InputError(f"{mech.name} has no pilot aboard, so nobody can retry or eject")
        if (turns := mech.retry_countdown) is None:
            cause = (
                f"the GM hides {mech.name}'s countdown" if bench.secret else f"{mech.name} has no countdown to retry"
            )
            raise InputError(f"{cause}: type a number of turns to see what would happen", field="retry_countdown")
        if mech.ejected:
            bench = bench.assuming(f"nobody ejects, as {mech.name} has done so since its last Full Repair")
        retry, eject = f"{name} retry", f"{name} eject if countdown == 0"
        # Where a retry takes the whole turn, the last turn cannot hold both.
        ways = {
            "retry to the end": [retry],
            "retry, then eject": [retry, eject] if bench.world.options.retry_cost == "free" else [eject, retry],
            "eject at once": [f"{name} eject"],
        }
        fates = {f"{name}.pilot_dead": "the pilot dies", f"{name}.melted_down": f"{mech.name} melts down"}

        def by(way: str) -> Report:
            scenario = bench.scenario(plan="\n".join(ways[way]), rounds=turns + 1)
            return bench.ask(_from_this_turn(scenario), fates)

        yield answer_of("", compare("choice", ways, by))
        if bench.advice:
            choices = f"{name} retry | eject | pass\n{name} pass | eject"
            scenario = _from_this_turn(bench.scenario(plan=choices, rounds=turns + 1))
            losses = f"{name}.pilot_dead + {name}.melted_down"
            yield bench.solve("The best play", scenario, losses, "the number lost, of pilot and mech,", maximize=False)


def _amount(form: Recipe, name: str) -> Amount:
    with at(name, field=name):
        return Amount.parse(getattr(form, name) or "0")


def _from_this_turn(scenario: Scenario) -> Scenario:
    """A plan opens a new turn, so what is left of an open one is played as a script first."""
    return replace(scenario, script=scenario.plan) if scenario.world.acting else scenario  # type: ignore[attr-defined]
