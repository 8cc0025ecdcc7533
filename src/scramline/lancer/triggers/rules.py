"""A rule is a set of answers to triggers. This finds the rules of an item, and indexes those of a sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from scramline.game import Choice, Event, Refusal
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.shots import Shot
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.triggers.kinds import Role, Trigger

F = TypeVar("F", bound=Callable[..., Any])
Whose = Literal["self", "ally", "enemy"]


class GearActed(Event, frozen=True):
    item: str
    does: str
    says = "{unit}'s {item} {does}."
    tone = "good"


class Hearing(NamedTuple):
    """Which triggers an answer hears: those of this kind, in which the unit in this role is so related to its owner."""

    kind: type[Trigger]
    role: Role
    whose: Whose = "self"
    interrupts: bool = False


class Answer:
    __slots__ = ("hearing", "respond", "rule")

    def __init__(self, rule: "Rule", hearing: Hearing, respond: Callable[..., Any]) -> None:
        self.rule, self.hearing, self.respond = rule, hearing, respond


def on(
    *kinds: type[Trigger], by: Whose | None = None, to: Whose | None = None, interrupts: bool = False
) -> Callable[[F], F]:
    """Marks a method as an answer. `by` listens to a trigger's source, and `to` to its target.

    The method is given `(play, owner, trigger)`, but for a query only `(owner, query)`. One that `interrupts` is also
    given a `Resume`, which it must call.
    """

    def mark(method: F) -> F:
        method.__dict__["hearings"] = [
            Hearing(kind, "source" if by else "target" if to else kind.about, by or to or "self", interrupts)
            for kind in kinds
        ]
        return method

    return mark


class Rule:
    name: str
    order: ClassVar[int] = 0  # the lower answers first

    def answers(self) -> Iterator[Answer]:
        bases = reversed(type(self).__mro__[:-1])
        for name, member in {name: member for base in bases for name, member in vars(base).items()}.items():
            for hearing in getattr(member, "hearings", ()):
                yield Answer(self, hearing, getattr(self, name))

    def works(self, owner: Mech) -> bool:
        return True

    def sign(self, play: Play, owner: Mech, does: str) -> None:
        play.tell(GearActed(owner.name, self.name, does))


class InnateRule(Rule):
    """What a unit has without an item: a reaction, or what a status does."""

    def __init_subclass__(cls) -> None:
        INNATE_RULES.append(cls)

    @classmethod
    def held_by(cls, sheet: Sheet) -> bool:
        return True


class GearRule(Rule):
    """The rules of one item, which stop while it is broken. A subclass's docstring is what a card says of it."""

    ids: ClassVar[tuple[str, ...]] = ()
    traits: ClassVar[tuple[str, ...]] = ()  # frames share traits, which are found by the end of their ids
    figures: ClassVar[Mapping[str, Any]] = {}  # what a weapon's text changes in its data
    by_hand: ClassVar[str] = ""  # the part of the item that is left to the table
    burst = False  # it harms whoever stands near
    usable = False  # it can be `use`d though its data lists no action

    def __init__(self, item: Weapon | Gear) -> None:
        self.item, self.name = item, item.name

    def __init_subclass__(cls) -> None:
        RULES.append(cls)
        for key in (*cls.ids, *(f".{trait}" for trait in cls.traits)):
            _BY_KEY[key].append(cls)
        if "fits" in vars(cls):
            _BY_FIT.append(cls)

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        """A rule for all items of some sort overrides this, and names no id."""
        return False

    @property
    def description(self) -> str:
        return " ".join((self.__doc__ or "").replace("`", "").split())

    def works(self, owner: Mech) -> bool:
        return self.name not in owner.broken

    def shown(self, owner: Mech) -> Weapon | Gear:
        """The item with the figures that it has just now, for a card."""
        return self.item

    def use_refusals(self, world: LancerWorld, owner: Mech) -> Iterator[Refusal]:
        yield from ()

    def is_weapon_of(self, owner: Mech, shot: Shot) -> bool:
        """Whether the attack is made with this item, or with the weapon that it is the mod of."""
        if not shot.weapon:
            return False
        return shot.name == self.name or owner.sheet.weapon(shot.name).mod == self.item


def agrees(play: Play, owner: Mech, rule: Rule, question: str, default: bool) -> bool:
    title, usual = f"{rule.name}: {question}?", ("yes" if default else "no",)
    return play.choose(Choice(unit=owner.name, title=title, options=("yes", "no"), default=usual)) == "yes"


RULES: list[type[GearRule]] = []
INNATE_RULES: list[type[InnateRule]] = []
_BY_KEY: defaultdict[str, list[type[GearRule]]] = defaultdict(list)
_BY_FIT: list[type[GearRule]] = []


def rules_named_for(item: Weapon | Gear) -> list[type[GearRule]]:
    _, dot, trait = item.id.rpartition(".")
    return [*_BY_KEY.get(item.id, ()), *_BY_KEY.get(f".{trait}" if dot else "", ())]


@lru_cache(maxsize=4096)
def rules_for(item: Weapon | Gear) -> tuple[GearRule, ...]:
    return tuple(rule(item) for rule in (*rules_named_for(item), *(rule for rule in _BY_FIT if rule.fits(item))))


@lru_cache(maxsize=1024)
def rules_of(sheet: Sheet) -> tuple[GearRule, ...]:
    return tuple(rule for item in sheet.items for rule in rules_for(item))


class Heard(NamedTuple):
    """One sheet's answers to one kind of trigger."""

    as_source: tuple[Answer, ...]
    as_target: tuple[Answer, ...]
    of_others: tuple[Answer, ...]


UNHEARD = Heard((), (), ())


class Index(dict[type[Trigger], Heard]):
    def __init__(self, sheet: Sheet) -> None:
        rules = (*rules_of(sheet), *(rule() for rule in INNATE_RULES if rule.held_by(sheet)))
        self.answers = [answer for rule in rules for answer in rule.answers()]
        self.kinds = tuple({answer.hearing.kind for answer in self.answers})
        self.hears_others = any(answer.hearing.whose != "self" for answer in self.answers)

    def __missing__(self, kind: type[Trigger]) -> Heard:
        heard = UNHEARD
        if issubclass(kind, self.kinds):
            answers = [answer for answer in self.answers if issubclass(kind, answer.hearing.kind)]
            own = [answer for answer in answers if answer.hearing.whose == "self"]
            heard = Heard(
                tuple(answer for answer in own if answer.hearing.role == "source"),
                tuple(answer for answer in own if answer.hearing.role == "target"),
                tuple(answer for answer in answers if answer not in own),
            )
        self[kind] = heard
        return heard


index_of = lru_cache(maxsize=1024)(Index)
