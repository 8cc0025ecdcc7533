"""The written form: `[once a round,] [may,] WHEN [if TESTS]: [WHOM] DEED; [WHOM] DEED`."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, get_args

from msgspec import structs

from scramline.errors import InputError, at, unknown
from scramline.game import Dice, Number, Text, Words
from scramline.game.values import shown
from scramline.game.words import split
from scramline.lancer.effects.deeds import (
    BonusDamage,
    Boon,
    Clearing,
    Counting,
    Deed,
    Edge,
    Effect,
    FreeQuickAction,
    Happening,
    Harm,
    Ignoring,
    Resisting,
    Shielding,
)
from scramline.lancer.effects.vocabulary import FACTS, MOMENTS, PARTIES, SHOT_KINDS, Area, Moment, Party, Test
from scramline.lancer.model.dice import MOST_ACCURACY
from scramline.lancer.model.equipment import FIGURE, RollKind, Skill, Turns, range_of
from scramline.lancer.model.shots import DAMAGE_TYPES, Term, read_terms
from scramline.lancer.model.statuses import GIVEN, Status
from scramline.lancer.rules.item_state import Frequency
from scramline.lancer.triggers.kinds import AfterAttack, AfterHit
from scramline.lancer.triggers.rules import Whose

FORM = "`once a round, on hit if danger_zone: bonus 1d6 energy`"
ROLL_KINDS: tuple[str, ...] = get_args(RollKind)
SPACES = Number(1, 99)
VERBS = (
    "damage", "heat", "gain", "save", "clear", "overshield", "counter", "free", "bonus", "accuracy", "difficulty",
    "resist", "immune",
)  # fmt: skip
NO_SCOPE: Any = None  # no argument here names a unit


@lru_cache(maxsize=4096)
def read_effect(text: str) -> Effect:
    with at(f"effect {shown(text)}"):
        head, colon, does = text.partition(":")
        if not colon or not does.strip(" ;"):
            raise InputError(f"say when it acts, then a colon, then what it does, as in {FORM}")
        effect = _head(Words(split(head)))
        deeds = tuple(_deed(Words(split(part)), effect) for part in does.split(";") if part.strip())
        effect = structs.replace(effect, deeds=deeds, does=" ".join(does.split()))
        _check(effect)
        return effect


def _head(words: Words) -> Effect:
    once_a = _one(words, "length of time", get_args(Frequency)) if words.skip("once a") else None
    effect = Effect(once_a=once_a, offer=_optional(words, ("may", "reaction")))
    match _one(words, "start of an effect", ("on", "when", "always")):
        case "on":
            effect = structs.replace(effect, moments=_moments(words, {moment.noun: moment for moment in MOMENTS}))
        case "when":
            whose, within = _listener(words)
            moments = _moments(words, {moment.verb: moment for moment in MOMENTS if moment.verb})
            effect = structs.replace(effect, whose=whose, within=within, moments=moments)
    tests: list[Test] = []
    while words.skip("and" if tests else "if"):
        tests.append(_test(words, effect))
    _end(words)
    return structs.replace(effect, tests=tuple(tests))


def _listener(words: Words) -> tuple[Whose, int | None]:
    """`it`, `an ally`, `an adjacent enemy`, `an ally within 5`."""
    if words.skip("it"):
        return "self", None
    words.skip("an")
    within = 1 if words.skip("adjacent") else None
    whose = _one(words, "unit to listen to", ("ally", "enemy"))
    return whose, SPACES.parse(words, NO_SCOPE) if not within and words.skip("within") else within


def _moments(words: Words, known: Mapping[str, Moment]) -> tuple[Moment, ...]:
    moments = [known[_one(words, "moment", known)]]
    while words.skip("or"):
        moments.append(known[_one(words, "moment", known)])
    # One that includes another, as `hit` does `crit`, would act twice.
    wider = [m for m in moments if not any(m != o and m.role == o.role and issubclass(m.kind, o.kind) for o in moments)]
    return tuple(dict.fromkeys(wider))


def _test(words: Words, effect: Effect) -> Test:
    wanted = not words.skip("not")
    party = _party(words, effect)
    words.skip("is")
    if words.skip("not"):
        wanted = not wanted
    fact = _one(words, "condition", (*FACTS, *SHOT_KINDS))
    if fact in SHOT_KINDS and not (effect.moments and all(moment.is_attack for moment in effect.moments)):
        raise InputError(f"`{fact}` is a kind of attack, and this effect does not act on one")
    return Test(fact, party, wanted)


def _party(words: Words, effect: Effect) -> Party:
    word = _optional(words, (*PARTIES, "ally", "enemy")) or "self"
    if word == "self":
        return "self"
    if word in PARTIES:
        if not (effect.moments and all(moment.has_source for moment in effect.moments)):
            raise InputError(f"this effect has no {word}: only one on an attack, on damage or on a failed save has")
        return PARTIES[word]
    if word != effect.whose or len({moment.role for moment in effect.moments}) != 1:
        raise InputError(f"which {word}? Start with one thing that it does, as in `when an {word} is hit`")
    return effect.moments[0].role


def _deed(words: Words, effect: Effect) -> Deed:
    group = _optional(words, ("all", "allies", "enemies"))
    whom: Party | Area = "self"
    if not group:
        whom = _party(words, effect)
    elif effect.moments:
        if not words.skip("within"):
            raise InputError(f"say how near, as in `{group} within 2`")
        whom = Area(group, SPACES.parse(words, NO_SCOPE))
    verb = _one(words, "deed", VERBS)
    deed = _modifier(verb, words) or _happening(verb, words)
    _end(words)
    if isinstance(deed, Happening):
        return structs.replace(deed, whom=whom)
    if whom != "self" or group == "all":
        raise InputError(f"`{verb}` is the owner's own; only `always` can give it to `allies` or `enemies`")
    if group and isinstance(deed, Boon):
        return structs.replace(deed, whose="ally" if group == "allies" else "enemy")
    return deed


def _happening(verb: str, words: Words) -> Happening:
    match verb:
        case "damage":
            return Harm(damage=read_terms(words), ap=words.skip("ap"))
        case "heat":
            return Harm(damage=(Term(Dice().parse(words, NO_SCOPE), "heat"),))
        case "gain":
            return Harm(statuses=_statuses(words))
        case "save":
            return _save(words)
        case "clear":
            return Clearing(what=_one(words, "thing to clear", (*GIVEN, "heat", "burn")))
        case "overshield":
            return Shielding(amount=Dice().parse(words, NO_SCOPE))
        case "counter":
            name = Text().parse(words, NO_SCOPE)
            return Counting(counter=name, by=Number(-FIGURE, FIGURE).parse(words, NO_SCOPE) if words else 1)
    words.skip("action")
    return FreeQuickAction()


def _save(words: Words) -> Harm:
    harm = Harm(skill=_one(words, "skill", get_args(Skill)))
    while True:
        match _optional(words, ("damage", "ap", "half", "gain")):
            case "damage":
                harm = structs.replace(harm, damage=harm.damage + read_terms(words))
            case "gain":
                harm = structs.replace(harm, statuses=harm.statuses + _statuses(words))
            case None:
                break
            case flag:
                harm = structs.replace(harm, **{flag: True})
    _end(words)
    if not (harm.damage or harm.statuses):
        raise InputError("say what a failed save brings, as in `save hull damage 1d6 kinetic gain prone`")
    return harm


def _modifier(verb: str, words: Words) -> BonusDamage | Boon | None:
    boon: Boon
    match verb:
        case "bonus":
            return BonusDamage(read_terms(words))
        case "accuracy" | "difficulty":
            dice = Number(1, MOST_ACCURACY).parse(words, NO_SCOPE)
            kinds = _several(words, "kind of roll", ROLL_KINDS) if words.skip("on") else ()
            boon = Edge(accuracy=dice if verb == "accuracy" else -dice, kinds=kinds)
        case "resist":
            boon = Resisting(types=_several(words, "damage type", DAMAGE_TYPES))
        case "immune":
            boon = Ignoring(what=_several(words, "damage type or condition", (*DAMAGE_TYPES, *GIVEN)))
        case _:
            return None
    turns, early = _timer(words)
    return structs.replace(boon, turns=turns, early=early)


def _statuses(words: Words) -> tuple[Status, ...]:
    names = _several(words, "status", GIVEN)
    turns, early = _timer(words)
    return tuple(Status(name, turns, early=early) for name in names)


def _timer(words: Words) -> tuple[int | None, bool]:
    if not words.skip("turns"):
        return None, False
    return Number(*range_of(Turns)).parse(words, NO_SCOPE), words.skip("start")


def _check(effect: Effect) -> None:
    """Each word may be right, and the whole still mean nothing."""
    boons = [deed for deed in effect.deeds if isinstance(deed, Boon)]
    if not effect.moments:
        if len(boons) < len(effect.deeds):
            raise InputError("`always` takes only accuracy, difficulty, resist and immune: start with `on` or `when`")
        if effect.once_a or effect.offer or any(boon.turns is not None for boon in boons):
            raise InputError("`always` has no limit, offer or turns: take that out, or start with `on` or `when`")
        return
    kinds = {moment.kind for moment in effect.moments}
    for boon in boons:
        this_roll = isinstance(boon, Edge) and not boon.kinds and kinds == {AfterAttack}
        if boon.turns is None and not this_roll:
            raise InputError("say how long that lasts, as in `turns 1`; or start with `always` or `on attack`")
    hitting = all(moment.role == "source" and issubclass(moment.kind, AfterHit) for moment in effect.moments)
    if effect.bonus and not hitting:
        raise InputError("`bonus` adds to an attack's damage: start with `on hit`, `on crit` or `when an ally hits`")


def _optional(words: Words, known: Iterable[str]) -> Any:
    return next((phrase for phrase in sorted(known, key=len, reverse=True) if words.skip(phrase)), None)


def _one(words: Words, kind: str, known: Collection[str]) -> Any:
    if found := _optional(words, known):
        return found
    raise unknown(kind, words.take(f"the {kind}").text, known)


def _several(words: Words, kind: str, known: Collection[str]) -> tuple[str, ...]:
    found = [_one(words, kind, known)]
    while more := _one(words, kind, known) if words.skip("and") else _optional(words, known):
        found.append(more)
    return tuple(dict.fromkeys(found))


def _end(words: Words) -> None:
    if words:
        raise InputError(f"{words.left[0].text!r} is not expected here: an effect reads like {FORM}")
