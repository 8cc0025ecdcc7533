"""When an effect acts, on what condition, and on whom."""

from typing import Literal, NamedTuple

from msgspec import Struct

from scramline.game import fold
from scramline.lancer.model.state import Mech
from scramline.lancer.model.statuses import STATUSES
from scramline.lancer.triggers.kinds import (
    After,
    AfterAttack,
    AfterCooling,
    AfterCorePower,
    AfterCrit,
    AfterDamage,
    AfterFailedSave,
    AfterHeat,
    AfterHeatCap,
    AfterHit,
    AfterMiss,
    AfterMove,
    AfterOvercharge,
    AfterStabilize,
    AfterStressLoss,
    AfterStructureLoss,
    AfterUse,
    AfterWreck,
    BeforeAttackRoll,
    Role,
    RoundEnd,
    RoundStart,
    Trigger,
    TurnEnd,
    TurnStart,
)


class Moment(NamedTuple):
    """A trigger as an effect names it: `on NOUN`, or `when WHO VERB`."""

    noun: str
    verb: str
    kind: type[After]
    role: Role = "target"  # of the unit that is WHO

    @property
    def is_attack(self) -> bool:
        return issubclass(self.kind, AfterAttack)

    @property
    def has_source(self) -> bool:
        return self.is_attack or self.kind in (AfterDamage, AfterFailedSave)


MOMENTS = (
    Moment("attack", "attacks", AfterAttack, "source"),
    Moment("hit", "hits", AfterHit, "source"),
    Moment("crit", "crits", AfterCrit, "source"),
    Moment("miss", "misses", AfterMiss, "source"),
    Moment("being attacked", "is attacked", AfterAttack),
    Moment("being hit", "is hit", AfterHit),
    Moment("being missed", "is missed", AfterMiss),
    Moment("damage", "takes damage", AfterDamage),
    Moment("failed save", "fails a save", AfterFailedSave),
    Moment("structure loss", "loses structure", AfterStructureLoss),
    Moment("wreck", "is destroyed", AfterWreck),
    Moment("heat", "takes heat", AfterHeat),
    Moment("heat cap", "passes its heat cap", AfterHeatCap),
    Moment("stress loss", "loses stress", AfterStressLoss),
    Moment("cooling", "cools", AfterCooling),
    Moment("stabilize", "stabilizes", AfterStabilize),
    Moment("overcharge", "overcharges", AfterOvercharge),
    Moment("move", "moves", AfterMove),
    Moment("core power", "spends core power", AfterCorePower),
    Moment("turn start", "starts its turn", TurnStart),
    Moment("turn end", "ends its turn", TurnEnd),
    # These are only ever the owner's.
    Moment("round start", "", RoundStart),
    Moment("round end", "", RoundEnd),
    Moment("use", "", AfterUse),
)

Party = Literal["self", "source", "target"]
PARTIES: dict[str, Party] = {"self": "self", "attacker": "source", "source": "source", "target": "target"}
SHOT_KINDS = ("melee", "ranged", "tech")
FACTS = (*STATUSES, "core active")


def party_in(party: Party, owner: Mech, trigger: Trigger) -> Mech | None:
    return owner if party == "self" else trigger.unit(party)


class Test(Struct, frozen=True):
    """One part of an effect's `if`."""

    fact: str  # one of FACTS about the party, or one of SHOT_KINDS
    party: Party = "self"
    wanted: bool = True

    def holds(self, owner: Mech, trigger: Trigger) -> bool:
        if self.fact in SHOT_KINDS:
            assert isinstance(trigger, AfterAttack | BeforeAttackRoll), "no other effect with this test is read"
            return (trigger.shot.kind == self.fact) == self.wanted
        unit = party_in(self.party, owner, trigger)
        return unit is not None and _is(unit, self.fact) == self.wanted


def _is(unit: Mech, fact: str) -> bool:
    if fact in ("danger zone", "core active", "stunned", "slowed"):  # these follow from other parts
        return bool(getattr(unit, fact.replace(" ", "_")))
    return unit.has(fact)


class Area(Struct, frozen=True):
    """The other units around the owner."""

    who: Literal["all", "allies", "enemies"]
    radius: int

    def takes_in(self, owner: Mech, unit: Mech) -> bool:
        return self.who == "all" or (fold(unit.side) == fold(owner.side)) == (self.who == "allies")
