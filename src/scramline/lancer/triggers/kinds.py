"""Every trigger. The first line of each docstring is its row in docs/gear.md."""

from typing import ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, structs

from scramline.chance import Amount, Modifier
from scramline.lancer.map.fixtures import Mine
from scramline.lancer.model.dice import Row, TableCheck
from scramline.lancer.model.equipment import DamageType, Skill
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.shots import Hit, Shot, Term
from scramline.lancer.model.state import Mech

T = TypeVar("T")
Role = Literal["source", "target"]


class Trigger(Struct, frozen=True):
    """Something that happens to `target`. `source` is the unit that brings it about, where there is one."""

    target: Mech
    source: Mech | None = None

    about: ClassVar[Role] = "target"  # the role in which an answer's owner hears it, unless the answer says otherwise

    def unit(self, role: Role) -> Mech | None:
        return self.target if role == "target" else self.source


class Before(Trigger, frozen=True):
    """It is about to happen. Each answer returns it, perhaps changed."""

    averted: bool = False  # of the kinds that say that they can be; no later answer then hears it

    def avert(self) -> Self:
        return structs.replace(self, averted=True)


class After(Trigger, frozen=True):
    """It has happened. Each answer is a step of its own."""


class Query(Trigger, Generic[T], frozen=True):
    """The rules ask how things stand. An answer changes nothing, and gives None if it has nothing to say."""


# Attacks


class BeforeAttack(Before, frozen=True, kw_only=True):
    """An attack is declared. The target is its first."""

    about = "source"
    shot: Shot


class BeforeAttackRoll(Before, frozen=True, kw_only=True):
    """The roll against one target is about to be made. Answers add to its `edges`."""

    about = "source"
    shot: Shot
    edges: tuple[Modifier, ...] = ()

    def with_edge(self, accuracy: int, name: str) -> Self:
        return structs.replace(self, edges=(*self.edges, Modifier(accuracy, name)))


class AfterAttack(After, frozen=True, kw_only=True):
    """An attack on one target is over, and any damage has landed."""

    about = "source"
    shot: Shot


class AfterMiss(AfterAttack, frozen=True):
    """It missed."""


class AfterHit(AfterAttack, frozen=True):
    """It hit."""


class AfterCrit(AfterHit, frozen=True):
    """It was a critical hit."""


class BeforeDamageRoll(Before, frozen=True, kw_only=True):
    """An attack has hit, and its damage is still to be rolled. The target is the first that was hit."""

    about = "source"
    shot: Shot
    hits: tuple[AfterHit, ...]


# Damage and structure


class BeforeDamage(Before, frozen=True, kw_only=True):
    """Damage, burn or heat from one hit is about to land. It can be interrupted."""

    hit: Hit


class BeforeAttackDamage(BeforeDamage, frozen=True):
    """The same, from an attack that hit."""


class AfterDamage(After, frozen=True, kw_only=True):
    """Damage of these types has landed, even if armor stopped it all."""

    types: tuple[DamageType, ...]


class BeforeStructureLoss(Before, frozen=True):
    """HP has run out. It can be averted."""


class AfterStructureLoss(After, frozen=True):
    """Structure was lost, and the check is still to come."""


class BeforeWeaponLoss(Before, frozen=True):
    """System Trauma is about to take a mount. It can be averted."""


class BeforeTableResult(Before, frozen=True, kw_only=True):
    """A structure or overheating check has been rolled. Answers may change its `row`."""

    check: TableCheck
    row: Row


class AfterTableResult(After, frozen=True):
    """A structure or overheating check has taken effect."""


class AfterWreck(After, frozen=True, kw_only=True):
    """The unit was destroyed."""

    by_damage: bool


class AfterFailedSave(After, frozen=True, kw_only=True):
    """A save failed. What the failure brings is still to come."""

    skill: Skill


# The reactor


class AfterHeat(After, frozen=True):
    """Heat was marked, and any overheating is over."""


class BeforeOverheating(Before, frozen=True):
    """Heat has passed the cap. It can be averted."""


class AfterHeatCap(After, frozen=True):
    """Heat passed the cap, and any check is still to come."""


class AfterStressLoss(After, frozen=True):
    """Stress was lost, and the check has taken effect."""


class AfterCooling(After, frozen=True):
    """Some heat was marked, and all was cleared, other than by overheating."""


class AfterStabilize(After, frozen=True, kw_only=True):
    """The unit Stabilized."""

    cooled: bool


class AfterOvercharge(After, frozen=True):
    """The unit Overcharged, and its heat is still to come."""


# Actions and time


class BeforeMove(Before, frozen=True, kw_only=True):
    """The unit starts a move or a Boost. It can be interrupted, or averted."""

    how: str
    to: tuple[int, int] | None


class AfterMove(After, frozen=True):
    """The unit moved."""


class AfterStep(After, frozen=True, kw_only=True):
    """On a map, the unit has entered a cell, by its own will or not. The move goes on after the answers."""

    at: tuple[int, int]
    voluntary: bool


class BeforePush(Before, frozen=True, kw_only=True):
    """The unit is about to be pushed, pulled or knocked back. Answers may change the `spaces`, or avert it."""

    spaces: int


class AfterPush(After, frozen=True, kw_only=True):
    """The unit was pushed, pulled or knocked back so many spaces, and perhaps `collided` with something."""

    spaces: int
    collided: bool


class BeforeMineLaid(Before, frozen=True, kw_only=True):
    """The unit is about to lay a mine. The answer of the item that it names may change what the `mine` does."""

    mine: Mine


class AfterMine(After, frozen=True, kw_only=True):
    """The source's mine has caught the unit. Only the item that laid it hears this."""

    about = "source"
    at: tuple[int, int]
    saved: bool


class InArea(After, frozen=True, kw_only=True):
    """The unit has entered the source's area, or starts or ends its turn there. Only the item that made it hears."""

    about = "source"
    when: Literal["enters", "starts", "ends"]


class AfterCorePower(After, frozen=True):
    """The unit spent its Core Power."""


class AfterUse(After, frozen=True):
    """An item was activated or fired. Only that item hears it."""


class TurnStart(After, frozen=True):
    """The unit's turn has started, and its timers have ticked."""


class TurnEnd(After, frozen=True):
    """The unit's turn is ending, before its burn check."""


class RoundStart(After, frozen=True):
    """A round has started. Each unit is its own target."""


class RoundEnd(After, frozen=True):
    """A round is over. Each unit is its own target."""


# Queries


class AccuracyQuery(Query[int], frozen=True, kw_only=True):
    """The Accuracy that the unit brings to a roll of these kinds. Below 0 it is Difficulty."""

    kinds: tuple[str, ...]


class ResistanceQuery(Query[bool], frozen=True, kw_only=True):
    """Whether the unit takes half of this type of damage."""

    type: DamageType


class ImmunityQuery(Query[bool], frozen=True, kw_only=True):
    """Whether the unit ignores this type of damage, or this condition."""

    to: str


class BlastQuery(Query[Term], frozen=True):
    """What the unit's reactor meltdown deals instead."""


class OverchargeCostQuery(Query[Amount], frozen=True):
    """What its next Overcharge costs instead."""


class RepairCostQuery(Query[int], frozen=True, kw_only=True):
    """What this repair costs instead."""

    what: str


class RefusalQuery(Query[str], frozen=True, kw_only=True):
    """Why the unit may not take a reaction or, in its own turn, an action of this cost."""

    cost: str


class MobilityQuery(Query[tuple[Mobility, ...]], frozen=True, kw_only=True):
    """What the unit can do in this `move`, which is `Move`, `Boost` or an item's name: fly, ignore engagement."""

    move: str


class ExemptionQuery(Query[bool], frozen=True, kw_only=True):
    """Whether the unit is free of this limit."""

    to: Literal["ram larger", "second reaction"]
