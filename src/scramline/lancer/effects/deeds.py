"""What an effect does. A happening befalls some units; bonus damage and boons change rolls or harm."""

from typing import Any, ClassVar, Literal

from msgspec import Struct, structs

from scramline.chance import Amount
from scramline.lancer.effects.vocabulary import Area, Moment, Party, Test
from scramline.lancer.model.equipment import Skill
from scramline.lancer.model.shots import Hit, Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import grant_quick_action
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import clear, inflict
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.damage import clear_burn, gain_overshield
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.item_state import Frequency
from scramline.lancer.triggers.kinds import AccuracyQuery, ImmunityQuery, Query, ResistanceQuery
from scramline.lancer.triggers.rules import Whose


class Happening(Struct, frozen=True, kw_only=True):
    whom: Party | Area = "self"

    def befall(self, play: Play, owner: Mech, unit: Mech) -> None:
        raise NotImplementedError

    def perform(self, play: Play, owner: Mech, units: tuple[Mech, ...]) -> None:
        for unit in units:
            play.then(self.befall, owner, unit)


class Harm(Happening, frozen=True, kw_only=True):
    """Damage, heat and statuses, perhaps only for those who fail a save. One damage roll serves all."""

    skill: Skill | None = None
    damage: tuple[Term, ...] = ()
    ap: bool = False
    half: bool = False
    statuses: tuple[Status, ...] = ()

    def perform(self, play: Play, owner: Mech, units: tuple[Mech, ...]) -> None:
        self._roll(play, owner, units, self.damage, Hit(ap=self.ap, dealer=owner.id))

    def _roll(self, play: Play, owner: Mech, units: tuple[Mech, ...], terms: tuple[Term, ...], hit: Hit) -> None:
        if terms:
            amount = play.total(owner, terms[0].title, terms[0].amount)
            play.then(self._roll, owner, units, terms[1:], hit.plus(terms[0].type, amount))
        else:
            for unit in units:
                play.then(self._land, owner, unit, hit)

    def _land(self, play: Play, owner: Mech, unit: Mech, hit: Hit) -> None:
        if unit.destroyed:
            return
        passed = self.skill is not None and save(play, unit, self.skill, owner)
        if self.half or not passed:
            take_hit(play, unit, structs.replace(hit, halved=passed))
        for status in () if passed else self.statuses:
            play.then(inflict, unit, status)


class Clearing(Happening, frozen=True, kw_only=True):
    what: str  # a status, "heat" or "burn"

    def befall(self, play: Play, owner: Mech, unit: Mech) -> None:
        if self.what == "heat":
            cool(play, unit)
        elif self.what == "burn":
            clear_burn(play, unit)
        else:
            clear(play, unit, self.what)


class Shielding(Happening, frozen=True, kw_only=True):
    amount: Amount

    def befall(self, play: Play, owner: Mech, unit: Mech) -> None:
        gain_overshield(play, unit, play.total(owner, "Overshield", self.amount))


class Counting(Happening, frozen=True, kw_only=True):
    counter: str
    by: int

    def befall(self, play: Play, owner: Mech, unit: Mech) -> None:
        name, value = find_counter(unit, self.counter)
        set_counter(play, unit, name, value + self.by)


class FreeQuickAction(Happening, frozen=True, kw_only=True):
    def befall(self, play: Play, owner: Mech, unit: Mech) -> None:
        grant_quick_action(play.world, unit)


class BonusDamage(Struct, frozen=True):
    terms: tuple[Term, ...]


class Boon(Struct, frozen=True, kw_only=True):
    """It holds `always`, or for some of its owner's turns."""

    query: ClassVar[type[Query[Any]]]
    whose: Whose = "self"
    turns: int | None = None
    early: bool = False

    def answer(self, query: Any) -> int:
        raise NotImplementedError


class Edge(Boon, frozen=True, kw_only=True):
    """With no turns, in an effect on an attack, it is for that roll alone."""

    query = AccuracyQuery
    accuracy: int
    kinds: tuple[str, ...] = ()  # with none, every roll

    def answer(self, query: AccuracyQuery) -> int:
        return self.accuracy if not self.kinds or any(kind in query.kinds for kind in self.kinds) else 0


class Resisting(Boon, frozen=True, kw_only=True):
    query = ResistanceQuery
    types: tuple[str, ...]

    def answer(self, query: ResistanceQuery) -> bool:
        return query.type in self.types


class Ignoring(Boon, frozen=True, kw_only=True):
    query = ImmunityQuery
    what: tuple[str, ...]

    def answer(self, query: ImmunityQuery) -> bool:
        return query.to in self.what


Deed = Happening | BonusDamage | Boon


class Effect(Struct, frozen=True, kw_only=True):
    """How often, when, if, and what."""

    once_a: Frequency | None = None
    offer: Literal["may", "reaction"] | None = None
    moments: tuple[Moment, ...] = ()  # with none, it holds always
    whose: Whose = "self"
    within: int | None = None  # how near the ally or the enemy must be
    tests: tuple[Test, ...] = ()
    deeds: tuple[Deed, ...] = ()
    does: str = ""  # its deeds, as they were written

    @property
    def roll_edge(self) -> int:
        """The Accuracy that it adds to the attack roll that sets it off."""
        return sum(deed.accuracy for deed in self.deeds if isinstance(deed, Edge) and deed.turns is None)

    @property
    def bonus(self) -> tuple[Term, ...]:
        return tuple(term for deed in self.deeds if isinstance(deed, BonusDamage) for term in deed.terms)
