"""Lancer's questions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, to_builtins

from scramline import analysis
from scramline.analysis import Report
from scramline.chance import Amount
from scramline.errors import InputError, at
from scramline.game import fold, quote
from scramline.game.legality import refusal_of
from scramline.scenario.file import Scenario
from scramline.studies.general import WhoWins, YourOwn
from scramline.studies.recipe import Answer, Bench, Recipe, Rounds, answer_of, compare

REACTOR = ("heat", "heat_cap", "stress", "engineering")
MOST_WEAPONS = 12
USUAL_WEAPONS = ("Heavy Machine Gun", "Howitzer", "Anti-Materiel Rifle")
Heat = Annotated[str, Meta(max_length=20)]
STOCK = {
    "Atlas": {"max_hp": 12, "heat_cap": 8, "heat": 4, "stress": 3, "overcharge": 2, "engineering": 2, "grit": 1,
              "weapons": [{"name": "Rifle", "damage": "1d6+2 kinetic"}]},
    "Hornet": {"kind": "npc", "max_hp": 15, "heat_cap": 8, "weapons": [{"name": "Cannon", "damage": "6 kinetic"}]},
}  # fmt: skip


def reactor_fates(bench: Bench) -> dict[str, str]:
    (name,), (mech,) = bench.names, bench.subjects
    counting = mech.countdown is not None
    return {
        f"{name}.stress < {mech.stress}": f"{mech.name} overheats",
        **({} if counting else {f"ever {name}.countdown >= 0": "a meltdown starts"}),
        f"{name}.destroyed": f"{mech.name} is destroyed",
    }


class OfAMech(Recipe, frozen=True, kw_only=True):
    options = ("edition",)
    needs = ("a mech that is not destroyed",)

    @classmethod
    def suits(cls, role: int, unit: Any) -> bool:
        return bool(unit.sheet.kind == "mech" and not unit.destroyed)

    @classmethod
    def urgency(cls, world: Any, unit: Any) -> int:
        return int(world.active == unit.id)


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


class Cool(OfAMech, frozen=True, kw_only=True):
    """When to attack, overcharge and Stabilize, to wreck a target in time and keep the reactor."""

    question = "When should I cool?"
    subjects = {"Mech": (*REACTOR, "overcharge")}
    advises = True
    target_hp: Annotated[int, Meta(ge=1, le=200, description="The damage that it must deal")] = 20
    target_evasion: Annotated[int, Meta(ge=0, le=30)] = 10
    stress_to_spend: Annotated[int, Meta(ge=0, le=3, description="How much it may lose")] = 0
    rounds: Annotated[int, Meta(ge=1, le=10, description="How many rounds it has")] = 3

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        target = "Target" if fold(mech.name) != "target" else "Dummy"
        figures = {"side": target, "evasion": self.target_evasion, "e_defense": self.target_evasion}
        if not (best := _hardest_hitting(bench, target, figures)):
            raise InputError(f"{mech.name} has no weapon that it can fire for damage, so it has no reason to run hot")
        units = {target: {"kind": "npc", "max_hp": self.target_hp, "heat_cap": 0, **figures}}
        weapons = [quote(weapon, [fold(weapon)]) for weapon in best[:2]]
        shots = _as_alternatives(bench, units, (f"skirmish {target} with {weapon}" for weapon in weapons))
        # A Superheavy fires alone, and only in a Barrage.
        barrages = (f"barrage {target} with {some}" for some in (" and with ".join(weapons), weapons[0]))
        plan = f"""{name} {shots} | {_as_alternatives(bench, units, barrages)} | stabilize | pass
            {name} overcharge | pass
            {name} {shots} | pass
            end turn by position"""
        least = max(1, mech.stress - self.stress_to_spend)
        goal = f"{target}.destroyed and {name}.stress >= {least} and not {name}.destroyed"
        words = f"{mech.name} deals {self.target_hp} damage and keeps {least} stress"
        bench = bench.assuming(f"{mech.name} starts a new turn, uses its best weapons, and is not attacked")
        yield bench.solve("", bench.scenario(units, plan=plan, rounds=self.rounds), goal, words)


def _as_alternatives(bench: Bench, units: dict[str, Any], deeds: Iterable[str]) -> str:
    """As the commands write themselves, with quotes only where they are needed."""
    lines = bench.scenario(units, script="\n".join(f"{bench.names[0]} {deed}" for deed in deeds)).script
    return " | ".join(dict.fromkeys(f"{line.command.verb} {line.command.written_arguments()}" for line in lines))


def _hardest_hitting(bench: Bench, target: str, figures: dict[str, Any]) -> list[str]:
    """The mech's weapons that do any damage to a dummy with these figures, the best first."""
    (name,), (mech,) = bench.names, bench.subjects
    units = {mech.name: {"heat_cap": 999, "statuses": [], "unloaded": []}, target: {"kind": "dummy", **figures}}
    dealt = {}
    for weapon in mech.sheet.weapons:
        once = analysis.odds(
            bench.scenario(units, plan=_volley(name, target, weapon.name)), (), [f"{name}.damage_dealt"]
        )
        dealt[weapon.name] = once.means[f"{mech.name}.damage_dealt"] - mech.damage_dealt
    return sorted((weapon for weapon in dealt if dealt[weapon] > 1e-9), key=lambda weapon: -dealt[weapon])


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


class Weapons(OfAMech, frozen=True, kw_only=True):
    """Damage dealt to a dummy by one weapon, fired in each turn that it can be, and the heat that an attack costs."""

    question = "Which weapon does the most?"
    subjects = {"Mech": ("grit", "heat_cap")}
    weapons: Annotated[
        tuple[str, ...], Meta(max_length=MOST_WEAPONS, description="Its own or any official ones, with commas")
    ] = ()
    target_evasion: Annotated[int, Meta(ge=0, le=30)] = 10
    target_armor: Annotated[int, Meta(ge=0, le=10)] = 1
    rounds: Rounds = 3

    @classmethod
    def suggested(cls, bench: Bench) -> dict[str, Any]:
        weapons = bench.subjects[0].sheet.weapons
        names = [weapon.name.replace(",", "") for weapon in weapons]
        if sum(bool(weapon.damage) for weapon in weapons) < 2:
            names += USUAL_WEAPONS
        return {"weapons": list(dict.fromkeys(names))[:MOST_WEAPONS]}

    def answers(self, bench: Bench) -> Iterator[Answer]:
        (name,), (mech,) = bench.names, bench.subjects
        target = "Dummy" if fold(mech.name) != "dummy" else "Target"
        with at("", field="weapons"):
            bench, weapons = self._on_the_range(bench, target)
        heats, faults = {}, []
        for weapon in weapons:
            # One attack, under a cap that it cannot reach, leaves all the heat that it cost.
            shot = bench.scenario({mech.name: {"heat_cap": 999}}, plan=_volley(name, target, weapon.name))
            once = analysis.odds(shot, means=[f"{name}.heat", f"{name}.damage_dealt"])
            if once.refused[0].share == 1:
                faults.append(next(iter(once.refused[0].reasons)))
            elif not weapon.damage:
                faults.append(f"{mech.name}'s {weapon.name} has no known damage")
            elif not once.means[f"{mech.name}.damage_dealt"]:
                faults.append(f"{mech.name}'s {weapon.name} does no damage to this target")
            else:
                heats[weapon.name] = once
        if not heats:
            raise InputError(f"there is nothing to compare, as {'; '.join(dict.fromkeys(faults))}", field="weapons")
        bench = bench.assuming(*(f"{fault}, so it is not compared" for fault in faults))
        reports = {weapon: self._fired(bench, target, weapon, once) for weapon, once in heats.items()}
        best_first = sorted(reports, key=lambda weapon: -reports[weapon].means[f"{mech.name}.damage_dealt"])
        yield answer_of("", compare("weapon", best_first, reports.__getitem__))

    def _on_the_range(self, bench: Bench, target: str) -> tuple[Bench, list[Any]]:
        """The mech, rested and with the weapons that it lacks, facing a dummy; and the weapons to compare."""
        (mech,) = bench.subjects
        own = {fold(weapon.name.replace(",", "")): weapon for weapon in mech.sheet.weapons}
        wanted = {fold(name.replace(",", "")): name for name in self.weapons or self.suggested(bench)["weapons"]}
        carried = [*to_builtins(mech.sheet.weapons), *(name for key, name in wanted.items() if key not in own)]
        rested = {"weapons": carried, "heat": 0, "burn": 0, "countdown": None, "statuses": [], "unloaded": []}
        figures = {"evasion": self.target_evasion, "e_defense": self.target_evasion, "armor": self.target_armor}
        dummy = {"kind": "dummy", "side": target, **figures}
        world = bench.scenario({mech.name: rested, target: dummy}).world
        armed = world.unit(mech.name)
        armed.damage_dealt = 0
        weapons = [own[key] for key in wanted if key in own] + list(armed.sheet.weapons[len(mech.sheet.weapons) :])
        return bench.assuming(world=world), weapons

    def _fired(self, bench: Bench, target: str, weapon: str, once: Report) -> Report:
        (name,), (mech,) = bench.names, bench.subjects
        scenario = bench.scenario(plan=_volley(name, target, weapon), rounds=self.rounds)
        rested = bench.assuming(f"{mech.name} starts loaded, with no heat, status or countdown")
        report = rested.ask(scenario, {}, [f"{name}.damage_dealt"])
        labels = {
            f"{mech.name}.damage_dealt": f"damage in {self.rounds} {'round' if self.rounds == 1 else 'rounds'}",
            f"{mech.name}.heat": "heat for one attack",
        }
        units = {mech.name: once.units[mech.name] | report.units[mech.name]}
        return replace(
            report, units=units, means={key: (once.means | report.means)[key] for key in labels}, labels=labels
        )


def _volley(name: str, target: str, weapon: str) -> str:
    """A turn in which the mech fires this weapon, or reloads if it cannot."""
    return f"{name} barrage {target} with {quote(weapon, [fold(weapon)])}\n{name} stabilize\nend turn by position"


def _amount(form: Recipe, name: str) -> Amount:
    with at(name, field=name):
        return Amount.parse(getattr(form, name) or "0")


def _from_this_turn(scenario: Scenario) -> Scenario:
    """A plan opens a new turn, so what is left of an open one is played as a script first."""
    return replace(scenario, script=scenario.plan) if scenario.world.acting else scenario  # type: ignore[attr-defined]


RECIPES: dict[str, type[Recipe]] = {
    "overcharge": Overcharge,
    "loop": Loop,
    "cool": Cool,
    "invade": Invade,
    "retry": RetryOrEject,
    "weapons": Weapons,
    "winner": WhoWins,
    "own": YourOwn,
}
