"""What happens to a unit, at any time: heat, damage, statuses, Overshield, counters, a meltdown."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from scramline.chance import Amount
from scramline.game import GM, Command, Dice, Flag, Number, OneOf, Refusal, Risk, Sight, Text, fold
from scramline.lancer.commands.combat.tech import tech_refusals
from scramline.lancer.commands.risks import damage_risks, heat_risks
from scramline.lancer.commands.turns import CaughtArgument
from scramline.lancer.gear.reactions import brace, brace_refusals
from scramline.lancer.model import equipment
from scramline.lancer.model.equipment import Turns, range_of
from scramline.lancer.model.shots import Damages, Hit, Term
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import GIVEN, Status
from scramline.lancer.rules.actions import end_command
from scramline.lancer.rules.conditions import end_statuses, gain
from scramline.lancer.rules.damage import clear_burn, gain_overshield
from scramline.lancer.rules.harm import roll_and_take, rolled_by_gm
from scramline.lancer.rules.heat import cool, heat_self, take_heat
from scramline.lancer.rules.items.counters import MOST_COUNTERS, find_counter, remove_counter, set_counter
from scramline.lancer.rules.meltdown import melt_down
from scramline.lancer.rules.reactor import shut_down

TurnsArgument = Annotated[
    int | None,
    Number(*range_of(Turns), keyword="turns", help="1 is until the end of its next turn; with none, until cleared"),
]


class Befalls(Command[LancerWorld], frozen=True, kw_only=True):
    """What happens to a unit unless it is destroyed."""

    def befall(self, play: Play, mech: Mech) -> None:
        raise NotImplementedError

    def apply(self, play: Play) -> None:
        self.befall(play, play.world.unit(self.unit))
        end_command(play)

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not unit.destroyed

    @classmethod
    def general_refusals(cls, world: LancerWorld, unit: Mech) -> Iterator[Refusal]:
        if unit.destroyed:
            yield Refusal(f"{unit.name} is destroyed", firm=True)


class Heat(Befalls, frozen=True, kw_only=True):
    """The unit takes heat. Past its cap, it overheats."""

    verb = "heat"
    amount: Annotated[Amount, Dice()]
    own: Annotated[bool, Flag(keyword="self", help="It is self-inflicted, which a grunt survives")] = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, amount=Amount(bonus=2))]

    def risks(self, world: LancerWorld) -> Iterable[Risk]:
        return heat_risks(self.unit)

    def befall(self, play: Play, mech: Mech) -> None:
        if self.own:
            heat_self(play, mech, self.amount)
        else:
            play.then(take_heat, mech, rolled_by_gm(play, mech, Term(self.amount, "heat")))


class Damage(Befalls, frozen=True, kw_only=True):
    """The unit takes one hit of kinetic, energy, explosive, burn and heat, in any mix: `7 energy 2 heat`."""

    verb = "damage"
    damage: Annotated[tuple[Term, ...], Damages(help="Each amount with its type, as in `7 energy 2 heat`")]
    ap: Annotated[bool, Flag(keyword="ap", help="It ignores armor")] = False
    half: Annotated[bool, Flag(keyword="half", help="A save was passed")] = False
    brace: Annotated[bool, Flag(keyword="brace", help="The unit Braces against it")] = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, damage=(Term(Amount(1), "kinetic"),))]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.brace:
            yield from brace_refusals(world, world.unit(self.unit))

    def risks(self, world: LancerWorld) -> Iterable[Risk]:
        if any(term.type == "heat" for term in self.damage):
            return damage_risks(self.unit) + heat_risks(self.unit)[:2]
        return damage_risks(self.unit)

    def befall(self, play: Play, mech: Mech) -> None:
        hit = Hit(ap=self.ap, halved=self.half)
        roll_and_take(play, mech, self.damage, brace(play, mech, hit) if self.brace else hit)


class Gain(Befalls, frozen=True, kw_only=True):
    """The unit gains a status or condition, until it is cleared or for some of its turns."""

    verb = "gain"
    label = "Add status"
    status: Annotated[str, OneOf(GIVEN)]
    turns: TurnsArgument = None
    tech: Annotated[bool, Flag(keyword="tech", help="Tech caused it, so Shut Down ends it")] = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, status="prone"), cls(unit=unit.name, status="impaired", turns=1)]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.tech:
            yield from tech_refusals(world, [self.unit])

    def caption(self, world: LancerWorld) -> str:
        status = Status(self.status, self.turns)
        return f"{status.title} {status.until}".strip()

    def befall(self, play: Play, mech: Mech) -> None:
        if self.status == "shut down":
            shut_down(play, mech, Status(self.status, self.turns))
        else:
            gain(play, mech, Status(self.status, self.turns, "tech" if self.tech else ""))


class Clear(Befalls, frozen=True, kw_only=True):
    """End a status or condition, or clear all heat or burn, as some systems do. It costs no action."""

    verb = "clear"
    what: Annotated[str, OneOf((*GIVEN, "heat", "burn"))]

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not unit.destroyed and bool(cls.examples(world, unit))

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        names = [name for name in GIVEN if unit.has(name)] + [name for name in ("heat", "burn") if getattr(unit, name)]
        return [cls(unit=unit.name, what=name) for name in names]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.what in GIVEN and not world.unit(self.unit).has(self.what):
            yield Refusal(f"{self.unit} has no {self.what} to clear", firm=True)

    def befall(self, play: Play, mech: Mech) -> None:
        if self.what == "heat":
            cool(play, mech)
        elif self.what == "burn":
            clear_burn(play, mech)
        else:
            end_statuses(play, mech, lambda status: status.name == self.what)


class Overshield(Befalls, frozen=True, kw_only=True):
    """The unit gains Overshield. Only the highest counts."""

    verb = "overshield"
    amount: Annotated[Amount, Dice()]

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, amount=Amount(bonus=4))]

    def befall(self, play: Play, mech: Mech) -> None:
        gain_overshield(play, mech, play.total(mech, "Overshield", self.amount))


class Counter(Command[LancerWorld], frozen=True, kw_only=True):
    """Keep a named counter on the unit: `counter Charges +1`, `counter Charges to 3`, `counter Charges remove`."""

    verb = "counter"
    name: Annotated[str, Text()]
    by: Annotated[int, Number(*range_of(equipment.Modifier), help="What to add")] = 1
    to: Annotated[int | None, Number(*range_of(equipment.Modifier), keyword="to", help="Its new value")] = None
    remove: Annotated[bool, Flag(keyword="remove")] = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, name=name, by=by) for name, _ in unit.counters for by in (1, -1)]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        names = [fold(name) for name, _ in world.unit(self.unit).counters]
        if fold(self.name) not in names and (self.remove or len(names) >= MOST_COUNTERS):
            why = f"no counter called {self.name}" if self.remove else f"{MOST_COUNTERS} counters already: remove one"
            yield Refusal(f"{self.unit} has {why}", firm=True)

    def apply(self, play: Play) -> None:
        mech = play.world.unit(self.unit)
        name, value = find_counter(mech, self.name)
        if self.remove:
            remove_counter(play, mech, name)
        else:
            set_counter(play, mech, name, value + self.by if self.to is None else self.to)


class Meltdown(Command[LancerWorld], frozen=True, kw_only=True):
    """The unit's reactor melts down at once, because the GM says so."""

    verb = "meltdown"
    label = "Melt down now"
    gm_only = True
    caught: CaughtArgument = None

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not any(cls.general_refusals(world, unit))

    @classmethod
    def general_refusals(cls, world: LancerWorld, unit: Mech) -> Iterator[Refusal]:
        if unit.melted_down or unit.sheet.kind in ("pilot", "drone"):
            yield Refusal(f"{unit.name} has no reactor", firm=True)

    def caution(self, world: LancerWorld, sight: Sight = GM) -> str:
        return f"{self.unit} will be gone, with any pilot aboard."

    def apply(self, play: Play) -> None:
        melt_down(play, play.world.unit(self.unit), self.caught)
