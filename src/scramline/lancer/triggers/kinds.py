"""Every trigger. The first line of each docstring is its row in docs/gear.md."""

from typing import ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, structs

from scramline.chance import Amount, Modifier, Throw
from scramline.lancer.map.fixtures import Mine
from scramline.lancer.map.model import Body
from scramline.lancer.model.attack_dice import AttackResult, AttackRoll, FacedAttackRoll
from scramline.lancer.model.dice import Row, TableCheck
from scramline.lancer.model.equipment import DamageType, ItemAction, Skill, Weapon
from scramline.lancer.model.overkill import Ones
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.shots import Hit, Shot, Term
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status

T = TypeVar("T")
Exemption = Literal[
    "hidden",
    "hiding limits",
    "falling",
    "proximity",
    "being dragged",
    "any hindrance",
    "shredded brace",
    "being passed",
    "grapple limits",
    "brace limits",
    "brace cost",
    "failing",
    "jammed",
    "loading",
    "second reaction",
    "invisible",
    "hide in sight",
    "cover to hide",
    "sight",
    "threat",
    "being solid",
    "being engaged",
    "sharing",
    "being away",
    "no pilot",
    "own turn",
    "mine sight",
    "empty aim",
    "mine on a wall",
    "engagement",
    "reactions",
    "space",
]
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

    def spares(self, earlier: Self) -> bool:
        """Whether an answer that made this of the earlier one has kept an attack or its damage from the target."""
        return False


class After(Trigger, frozen=True):
    """It has happened. Each answer acts once all that the one before set off is done."""


class Query(Trigger, Generic[T], frozen=True):
    """The rules ask how things stand. An answer changes nothing, and gives None if it has nothing to say."""

    play: Play | None = None  # with which an answer may ask the table, unless only a card or a refusal is asking
    world: LancerWorld | None = None  # given by `ask_of`


# Attacks


class BeforeFiring(Before, frozen=True, kw_only=True):
    """The unit fires a weapon in this `profile`. Answers may change the `shot`, or the ids of its `targets`."""

    shot: Shot
    profile: str
    targets: tuple[int, ...]
    at: tuple[int, int] | None = None


class BeforeAttack(Before, frozen=True, kw_only=True):
    """An attack is declared. The target is its first, and answers may change it. It can be averted."""

    about = "source"
    shot: Shot

    def spares(self, earlier: Self) -> bool:
        return self.averted or self.target is not earlier.target


class AfterTargeting(After, frozen=True, kw_only=True):
    """A unit was named as a target of an attack, and no roll is made yet."""

    about = "source"
    shot: Shot


class BeforeRoll(Before, frozen=True, kw_only=True):
    """A d20 is about to be rolled. Answers add to its `edges`."""

    edges: tuple[Modifier, ...] = ()
    counts_as: int = 0  # the face that the d20 is taken to show, whatever is rolled

    def with_edge(self, accuracy: int, name: str) -> Self:
        return structs.replace(self, edges=(*self.edges, Modifier(accuracy, name)))


class BeforeAttackRoll(BeforeRoll, frozen=True, kw_only=True):
    """The roll against one target is about to be made. Answers may change the `shot`. Averted, it misses."""

    about = "source"
    shot: Shot

    def spares(self, earlier: Self) -> bool:
        return self.averted


class BeforeCover(Before, frozen=True, kw_only=True):
    """The unit's `cover` against an attack, "soft" or "hard", is about to count. It can be averted."""

    shot: Shot
    cover: str


class BeforeAttackTotal(Before, frozen=True, kw_only=True):
    """The roll against one target has come to `score`, before its modifiers. Answers may change that."""

    about = "source"
    shot: Shot
    roll: AttackRoll
    score: int

    def spares(self, earlier: Self) -> bool:
        return bool(earlier.roll.reading(earlier.score)) and not self.roll.reading(self.score)


class BeforeAttackResult(Before, frozen=True, kw_only=True):
    """The roll against one target is made, and the d20 shows `face`. Answers may change the `result`, or reroll.

    Any face from 3 to 19 is given as 10.
    """

    about = "source"
    shot: Shot
    roll: FacedAttackRoll
    result: AttackResult
    face: int

    def rerolled(self, play: Play) -> Self:
        result, face = play.roll(self.source or self.target, self.roll)
        return structs.replace(self, result=result, face=face)

    def spares(self, earlier: Self) -> bool:
        return bool(earlier.result) and not self.result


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


class AttackOver(After, frozen=True, kw_only=True):
    """An attack is over for all its targets, of whom it has `struck` these. The target is its first."""

    about = "source"
    shot: Shot
    struck: tuple[Mech, ...]


class BeforeOverkill(Before, frozen=True, kw_only=True):
    """Overkill has rerolled these `ones`, and the first target's `hit` is still to land. It can be interrupted."""

    about = "source"
    shot: Shot
    hit: Hit
    ones: Ones


class BeforeTerrainDamage(Before, frozen=True, kw_only=True):
    """The unit's attack has hit the solid or wreck in a cell. Answers may change the `hit`, or avert it."""

    shot: Shot
    hit: Hit
    cell: tuple[int, int]
    critical: bool = False


class BeforeDamageRoll(Before, frozen=True, kw_only=True):
    """An attack has hit, and its damage is still to be rolled. The target is the first that was hit.

    Answers may change the `shot`, or give one of the `hits` another target.
    """

    about = "source"
    shot: Shot
    hits: tuple[AfterHit, ...]


class AfterProtecting(After, frozen=True, kw_only=True):
    """The source's gear has kept another unit from this `attacker`: it took less, or the attack failed."""

    about = "source"
    attacker: Mech


# Damage and structure


class BeforeEffectRoll(Before, frozen=True, kw_only=True):
    """The unit is about to roll damage that is no attack's. Answers may change the `term`."""

    term: Term


class BeforeDamage(Before, frozen=True, kw_only=True):
    """Damage, burn or heat from one hit is about to land. It can be interrupted."""

    hit: Hit
    shot: Shot | None = None  # of the attack that deals it, even as Reliable damage

    def spares(self, earlier: Self) -> bool:
        now, was = self.hit, earlier.hit
        resisted = (now.resisted_by, now.damage_resisted_by) != (was.resisted_by, was.damage_resisted_by)
        return self.averted or resisted or sum(dict(now.parts).values()) < sum(dict(was.parts).values())


class BeforeAttackDamage(BeforeDamage, frozen=True):
    """The same, from an attack that hit."""


class AfterDamage(After, frozen=True, kw_only=True):
    """Damage of these types has landed, even if armor stopped it all."""

    types: tuple[DamageType, ...]


class BeforeOvershield(Before, frozen=True, kw_only=True):
    """The unit is about to gain Overshield. Answers may say that it `adds` to what it has, and set the `most`."""

    amount: int
    adds: bool = False
    most: int | None = None


class AfterOvershield(After, frozen=True, kw_only=True):
    """The unit was given this `amount` of Overshield."""

    amount: int


class AfterOvershieldLoss(After, frozen=True):
    """The unit's Overshield was used up, cleared or replaced."""


class BeforeStructureLoss(Before, frozen=True):
    """HP has run out. It can be averted."""


class AfterStructureLoss(After, frozen=True):
    """Structure was lost, and the check is still to come."""


class BeforeStructureCheck(Before, frozen=True, kw_only=True):
    """A structure check is about to be rolled. Answers may change its `dice`, and with none it has no effect."""

    dice: int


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


# Checks, saves and statuses


class BeforeCheck(BeforeRoll, frozen=True, kw_only=True):
    """A check or a save is about to be rolled. `against` has the statuses, or "knockback", that a failure brings."""

    skill: Skill
    kind: str  # "check" or "save"
    against: tuple[str, ...] = ()


class BeforeCheckResult(Before, frozen=True, kw_only=True):
    """A check or a save is rolled. Answers may change whether it `passed`, or reroll."""

    skill: Skill
    kind: str
    against: tuple[str, ...] = ()
    roll: Throw
    passed: bool

    def rerolled(self, play: Play) -> Self:
        return structs.replace(self, passed=play.roll(self.target, self.roll))


class AfterFailedSave(After, frozen=True, kw_only=True):
    """A save failed. What the failure brings is still to come."""

    skill: Skill


class AfterPassedSave(After, frozen=True, kw_only=True):
    """A save passed."""

    skill: Skill


class BeforeStatus(Before, frozen=True, kw_only=True):
    """A status or a condition is about to be gained. Answers may change it. It can be averted."""

    status: Status


class AfterStatus(After, frozen=True, kw_only=True):
    """A status or a condition was gained, as from a Brace or a Lock On."""

    status: Status


class AfterStatusEnd(After, frozen=True, kw_only=True):
    """The status or condition of this name was cleared, or ran out."""

    name: str


# The reactor


class BeforePilotDeath(Before, frozen=True):
    """A meltdown is about to kill the pilot aboard. It can be averted."""


class BeforeHeat(Before, frozen=True, kw_only=True):
    """Heat from any source is about to be taken, before resistance. Answers may change the `amount`, or avert it."""

    amount: int


class AfterMeltdown(After, frozen=True):
    """The unit has melted down, and the blast is over."""


class AfterHeat(After, frozen=True, kw_only=True):
    """Heat was marked, and any overheating is over."""

    amount: int = 0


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


class BeforeAction(Before, frozen=True, kw_only=True):
    """An action that names these `targets` is about to be paid for. Averted, it is neither paid for nor taken."""

    action: str
    cost: str
    targets: tuple[Mech, ...] = ()


class BeforeLeaving(Before, frozen=True, kw_only=True):
    """On a map, the unit is about to move or teleport to a cell, whether or not that provokes. It can be averted."""

    to: tuple[int, int]
    teleports: bool
    voluntary: bool = True


class AfterDeploy(After, frozen=True):
    """The source has put this drone or object on the field, or sent it to another cell."""

    about = "source"


class BeforeMove(Before, frozen=True, kw_only=True):
    """The unit starts a move or a Boost. It can be interrupted, or averted."""

    how: str
    to: tuple[int, int] | None


class AfterMove(After, frozen=True):
    """The unit moved."""

    standard: bool = True  # it was not a Boost, nor a move that gear gave
    flown: bool = False  # on a map


class AfterStep(After, frozen=True, kw_only=True):
    """On a map, the unit has entered a cell, by its own will or not. The move goes on after the answers."""

    at: tuple[int, int]
    voluntary: bool
    left: Body | None = None  # the space that it filled before; None if it has just been put on the map


class BeforePush(Before, frozen=True, kw_only=True):
    """The unit is about to be pushed, pulled or knocked back. Answers may change the `spaces`, or avert it."""

    spaces: int
    pulled: bool = False  # or moved in some other way that is no push and no Knockback


class AfterPush(After, frozen=True, kw_only=True):
    """The unit was pushed, pulled or knocked back so many spaces, and perhaps `collided` with something."""

    spaces: int
    collided: bool
    into: Mech | None = None  # the unit that stopped it
    pulled: bool = False


class BeforeMineLaid(Before, frozen=True, kw_only=True):
    """The unit is about to lay a mine. The answer of the item that it names may change what the `mine` does."""

    mine: Mine


class BeforeMineBlast(Before, frozen=True, kw_only=True):
    """The unit has set off the source's `mine`. Its item averts the usual Burst, if it plays the blast itself."""

    about = "source"
    mine: Mine


class BeforeMineHit(Before, frozen=True, kw_only=True):
    """The source's mine has caught the unit, which has made any save. Answers may change the `hit`."""

    about = "source"
    mine: Mine
    hit: Hit
    saved: bool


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


class BeforeUse(Before, frozen=True, kw_only=True):
    """An item's `action` is about to take effect. All the unit's gear hears it, and may change its `targets`."""

    action: str
    targets: tuple[Mech, ...]
    cell: tuple[int, int] | None


class AfterUse(After, frozen=True, kw_only=True):
    """An item was activated or fired, with this `action`, at these `targets` or this `cell`. Only it hears that."""

    action: str = ""
    targets: tuple[Mech, ...] = ()
    cell: tuple[int, int] | None = None
    area: frozenset[tuple[int, int]] = frozenset()  # on a map, the cells that its area has covered


class AfterLentAction(After, frozen=True, kw_only=True):
    """The unit has paid for an `action` that the source's item lends it. Only that item hears this."""

    about = "source"
    action: str


class AfterAction(After, frozen=True, kw_only=True):
    """An action is over, such as "Boost", "Hide", "Skirmish" or "Lock On". `targets` are the units that it named."""

    action: str
    targets: tuple[Mech, ...] = ()


class AfterReload(After, frozen=True, kw_only=True):
    """The unit reloaded these `weapons`."""

    weapons: tuple[str, ...] = ()


class FightStart(After, frozen=True):
    """The fight's first turn is about to start. Each unit is its own target."""


class FightEnd(After, frozen=True):
    """The fight is over, and what lasts for it is still on. Each unit is its own target."""


class AfterRest(After, frozen=True):
    """The unit rested."""


class AfterFullRepair(AfterRest, frozen=True):
    """It was a Full Repair."""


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
    """Whether the unit ignores this type of damage, or this condition. For "tech", a mark's owner is asked too."""

    to: str


class CoverWorthQuery(Query[int], frozen=True, kw_only=True):
    """The Difficulty that this cover of the unit's gives, in place of the usual."""

    cover: str


class ObjectResistanceQuery(Query[bool], frozen=True, kw_only=True):
    """Whether the solid or the wreck in this space takes half of the damage that the unit deals it."""

    body: Body


class FigureQuery(Query[int], frozen=True, kw_only=True):
    """What its own gear adds to this `field` of its sheet, such as "speed", "evasion", "sensors" or "save_target"."""

    field: str


class WeaponQuery(Query[Weapon], frozen=True, kw_only=True):
    """The unit's weapon as it now is: its range, damage and tags. Each answer is asked about the last one's."""

    weapon: Weapon


class WeaponRefusalQuery(Query[str], frozen=True, kw_only=True):
    """Why the unit may not Skirmish, Barrage or Overwatch with this weapon."""

    weapon: Weapon


class AttackRefusalQuery(Query[str], frozen=True, kw_only=True):
    """Why the unit may not Skirmish, Barrage or Overwatch with these `aims`: each a weapon and its targets."""

    aims: tuple[tuple[Weapon, tuple[Mech, ...]], ...]


class VantageQuery(Query[tuple[Mech, ...]], frozen=True, kw_only=True):
    """On a map, the units from which this weapon can be aimed in place of the unit itself; with None, its tech."""

    weapon: Weapon | None = None


class ActionQuery(Query[ItemAction], frozen=True, kw_only=True):
    """An action of one of the unit's items, with the range that its gear now gives it."""

    action: ItemAction


class BlastQuery(Query[Term], frozen=True):
    """What the unit's reactor meltdown deals instead."""


class OverchargeCostQuery(Query[Amount], frozen=True):
    """What its next Overcharge costs instead."""


class RepairCostQuery(Query[int], frozen=True, kw_only=True):
    """What this repair costs instead."""

    what: str


class RefusalQuery(Query[str], frozen=True, kw_only=True):
    """Why the unit may not take a reaction or, in its own turn, an action of this cost and name.

    The owner of a mark that it bears is asked too. The cost "allied tech" asks why an ally's tech cannot help it.
    """

    cost: str
    action: str = ""


class TargetQuery(Query[str], frozen=True, kw_only=True):
    """Why the source cannot touch the unit with the attack or effect of this `name`.

    It is `aimed` when the unit, or in its place a `cell`, is named and not merely caught.
    """

    kind: Literal["melee", "ranged", "tech", "effect"] = "effect"
    name: str = ""
    aimed: bool = False
    cell: tuple[int, int] | None = None


class BarrierQuery(Query[Body], frozen=True, kw_only=True):
    """On a map, a space that gear closes to the unit's move, or to its teleport."""

    teleports: bool = False


class ThrowQuery(Query[int], frozen=True, kw_only=True):
    """The Range at which the unit throws a grenade or lays a mine, in place of these `spaces`."""

    spaces: int


class DamageCapQuery(Query[int], frozen=True, kw_only=True):
    """The most damage that the unit takes from this hit, after armor and resistance."""

    hit: Hit


class CellQuery(Query[str], frozen=True, kw_only=True):
    """Why the unit may not end a move of its own will in this cell. The owner of a mark that it bears is asked too."""

    cell: tuple[int, int]
    steps: int = 0  # of the path, in a standard move or a Boost
    spare: int = 0  # what that would leave of the move


class SightQuery(Query[str], frozen=True):
    """On a map, why the unit cannot see the source. The owner of a mark that it bears is asked too."""


class CoverQuery(Query[str], frozen=True):
    """The cover, "soft" or "hard", that gear gives the unit against the source's attack."""


class MobilityQuery(Query[tuple[Mobility, ...]], frozen=True, kw_only=True):
    """What the unit can do in this `move`, which is `Move`, `Boost` or an item's name: fly, ignore engagement."""

    move: str


class ExemptionQuery(Query[bool], frozen=True, kw_only=True):
    """Whether the unit is free of this limit. For "invisible", the source is the Invisible unit that it attacks.

    For "engagement", "reactions" and "space", it is the one unit whose hold on a move is in question.
    """

    to: Exemption
    cell: tuple[int, int] | None = None  # for "empty aim": one with nothing in it, at which it would fire
    name: str = ""  # of the action, weapon or skill that the limit would hold back


class SizeQuery(Query[float], frozen=True, kw_only=True):
    """The Size that the unit counts as in its own Ram, Grapple or knockback, against `rivals` of these Sizes."""

    to: Literal["ram", "grapple", "knockback"]
    rivals: tuple[float, ...]
