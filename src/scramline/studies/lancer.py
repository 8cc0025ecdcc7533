"""Lancer's questions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from scramline.analysis import Report
from scramline.chance import Amount
from scramline.errors import InputError, at
from scramline.game import fold, quote
from scramline.scenario.file import Scenario
from scramline.studies.general import WhoWins, YourOwn
from scramline.studies.recipe import Answer, Bench, Recipe, Rounds, answer_of, ask, compare

REACTOR = ("heat", "heat_cap", "stress", "engineering")
Heat = Annotated[str, Meta(max_length=20)]
STOCK = {
    "Atlas": {"max_hp": 12, "heat_cap": 8, "heat": 4, "stress": 3, "overcharge": 2, "engineering": 2, "grit": 1,
              "weapons": [{"name": "Rifle", "damage": "1d6+2 kinetic"}]},
    "Hornet": {"kind": "npc", "max_hp": 15, "heat_cap": 8, "weapons": [{"name": "Cannon", "damage": "6 kinetic"}]},
}  # fmt: skip


def reactor_fates(bench: Bench) -> dict[str, str]:
    (name,), (mech,) = bench.names, bench.subjects
    counting = bench.game.field("countdown").get(mech) is not None
    return {
        f"{name}.stress < {bench.game.field('stress').get(mech)}": f"{mech.name} overheats",
        **({} if counting else {f"ever {name}.countdown >= 0": "a meltdown starts"}),
        f"{name}.destroyed": f"{mech.name} is destroyed",
    }


class OfAMech(Recipe, frozen=True, kw_only=True):
    options = ("edition",)

    @classmethod
    def suits(cls, role: int, unit: Any) -> bool:
        return bool(unit.sheet.kind == "mech" and not unit.destroyed)


class Overcharge(OfAMech, frozen=True, kw_only=True):
    """What one more Overcharge may do to the reactor, and how that changes with the heat that it starts from."""

    question = "Can I overcharge now?"
    subjects = {"Mech": (*REACTOR, "overcharge")}
    heat_after: Annotated[Heat, Meta(description="From the action that it buys, such as 1d3+1")] = "0"

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        script = f"force {name} overcharge\n{name} heat {_amount(self, 'heat_after')} self if not destroyed"

        def starting_at(heat: int) -> Report:
            return ask(bench.scenario({mech.name: {"heat": heat}}, script=script), reactor_fates(bench))

        yield answer_of("Now", starting_at(bench.game.field("heat").get(mech)))
        cap = mech.sheet.heat_cap
        yield answer_of("From other heat", compare("heat before", range(0, cap + 1, 1 + cap // 20), starting_at))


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

        def with_cap(cap: int) -> Report:
            scenario = bench.scenario({mech.name: {"heat_cap": cap, "heat": 0}}, plan=plan, rounds=self.rounds)
            return ask(scenario, reactor_fates(bench))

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
            return ask(bench.scenario(units, script=script), reactor_fates(bench))

        yield answer_of("", compare("Invades", range(1, self.invades + 1), after))


class RetryOrEject(OfAMech, frozen=True, kw_only=True):
    """Three ways to meet a countdown that can be retried, and what each does for the pilot and the mech."""

    question = "Retry or eject?"
    subjects = {"Mech": ("retry_countdown", "engineering")}

    @classmethod
    def suggested(cls, bench: Bench) -> dict[str, Any]:
        return {} if bench.game.field("retry_countdown").get(bench.subjects[0]) is not None else {"retry_countdown": 3}

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        if (turns := bench.game.field("retry_countdown").get(mech)) is None:
            raise InputError("give it a countdown to retry", field="retry_countdown")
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
            return ask(_from_this_turn(scenario), fates)

        yield answer_of("", compare("choice", ways, by))


class Weapons(OfAMech, frozen=True, kw_only=True):
    """Damage dealt to a dummy, and the heat that it costs, firing one weapon in each turn."""

    question = "Which weapon does the most?"
    subjects = {"Mech": ("grit", "heat_cap")}
    weapons: Annotated[
        tuple[str, ...], Meta(max_length=12, description="Its own or any official ones, with commas")
    ] = ()
    target_evasion: Annotated[int, Meta(ge=0, le=30)] = 10
    target_armor: Annotated[int, Meta(ge=0, le=10)] = 1
    rounds: Rounds = 3

    @classmethod
    def suggested(cls, bench: Bench) -> dict[str, Any]:
        own = [weapon.name for weapon in bench.subjects[0].sheet.weapons if "," not in weapon.name]
        return {"weapons": own[:12] if len(own) > 1 else [*own, "Heavy Machine Gun", "Howitzer", "Anti-Materiel Rifle"]}

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        if not self.weapons:
            raise InputError("name the weapons to compare", field="weapons")
        target = "Dummy" if fold(mech.name) != "dummy" else "Target"
        figures = {"evasion": self.target_evasion, "e_defense": self.target_evasion, "armor": self.target_armor}
        dummy = {"kind": "npc", "max_hp": 999, "heat_cap": 999, "activations": 0, **figures}

        def with_weapon(weapon: str) -> Report:
            own = [item for item in mech.sheet.weapons if fold(item.name) == fold(weapon)]
            with at("", field="weapons"):
                armed = bench.scenario({mech.name: {"weapons": own or [weapon], "heat": 0}, target: dummy}).world
                fitted = quote(armed.unit(mech.name).sheet.weapons[0].name)
            plan = f"{name} barrage {target} with {fitted}\n{name} stabilize"  # it reloads when it cannot fire
            armed.unit(mech.name).damage_dealt = 0
            scenario = replace(bench, world=armed).scenario(plan=plan, rounds=self.rounds)
            return ask(scenario, {}, [f"{name}.damage_dealt", f"{name}.heat", f"{name}.stress"])

        yield answer_of("", compare("weapon", self.weapons, with_weapon))


def _amount(form: Recipe, name: str) -> Amount:
    with at(name, field=name):
        return Amount.parse(getattr(form, name) or "0")


def _from_this_turn(scenario: Scenario) -> Scenario:
    """A plan opens a new turn, so what is left of an open one is played as a script first."""
    return replace(scenario, script=scenario.plan) if scenario.world.acting else scenario  # type: ignore[attr-defined]


RECIPES: dict[str, type[Recipe]] = {
    "overcharge": Overcharge,
    "loop": Loop,
    "invade": Invade,
    "retry": RetryOrEject,
    "weapons": Weapons,
    "winner": WhoWins,
    "own": YourOwn,
}
