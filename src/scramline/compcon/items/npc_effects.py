"""The saves, damage and statuses that an NPC feature's data spells out, as written effects.

What the data leaves open, such as a condition in prose or a status with no end, is left to the table.
"""

from collections import defaultdict
from typing import NamedTuple, TypeVar

from msgspec import structs

from scramline.compcon.document import Json
from scramline.compcon.items.figures import LISTED, FigureReader
from scramline.compcon.items.stats import FIELDS, squashed
from scramline.errors import InputError
from scramline.lancer.build.model import SKILLS
from scramline.lancer.model.equipment import Gear, ItemAction, Weapon
from scramline.lancer.model.statuses import GIVEN

Feature = TypeVar("Feature", Weapon, Gear)
MOST_EFFECTS = 10
LONGEST_EFFECT = 500
MOMENTS = {"on_attack": "attack", "on_hit": "hit", "on_crit": "crit", "on_miss": "miss"}
LIMITS = {"": "", "unlimited": "", "1/turn": "once a turn, ", "1/round": "once a round, ", "1/scene": "once a fight, "}
TIMERS = {
    "end_turn_self": "this turn",
    "next_turn_end_self": "your turns 1",
    **dict.fromkeys(("start_turn_self", "next_turn_start_self"), "your turns 1 start"),
    **dict.fromkeys(("end_turn_target", "next_turn_end_target"), "turns 1"),
    **dict.fromkeys(("start_turn_target", "next_turn_start_target"), "turns 1 start"),
}
UNTIMED = ("prone", "lock on", "exposed", "hidden")  # the rules say how these end
STATUSES = {squashed(name): name for name in GIVEN}


class Deed(NamedTuple):
    whom: str  # "self", "ally", "enemy", or "" if the data does not say
    save: str
    words: str
    is_damage: bool = False


def with_pack_effects(item: Feature, data: Json, figures: FigureReader) -> Feature:
    if isinstance(item, Weapon):
        written = [_on_attack(moment, entry, figures) for key, moment in MOMENTS.items() for entry in data[key]]
    else:
        pairs = list(zip(item.actions, list(data["actions"])[:LISTED], strict=False))
        written = [_on_use(action, entry, figures) for action, entry in pairs]
        actions = (_without_saved_damage(action, entry, figures) for action, entry in pairs)
        item = structs.replace(item, actions=tuple(actions) or item.actions)
    effects = tuple(filter(_is_readable, written))[:MOST_EFFECTS]
    return structs.replace(item, effects=effects, from_pack=effects) if effects else item


def _on_attack(moment: str, entry: Json, figures: FigureReader) -> str:
    limit = LIMITS.get(entry["frequency"].text.lower())
    if limit is None or entry["attack"] or entry["range"]:
        return ""
    deeds = [deed for deed in _deeds(entry, figures) if deed.whom != "ally"]
    # More damage on a hit is part of that hit, so armor counts once.
    added = [deed for deed in deeds if deed.is_damage and not deed.save and deed.whom != "self" and moment != "miss"]
    bonuses = [deed.words.replace("damage", "bonus", 1).removesuffix(" ap") for deed in added]
    does = "; ".join([*bonuses, *_phrases([deed for deed in deeds if deed not in added])])
    return does and f"{limit}on {moment}: {does}"


def _on_use(action: ItemAction, entry: Json, figures: FigureReader) -> str:
    name, deeds = '"' + action.name.replace('"', '""') + '"', _deeds(entry, figures)
    if entry["attack"].text in ("melee", "ranged"):
        return ""
    if action.attack:  # the attack itself deals the damage that needs no save
        does = _phrases([deed for deed in deeds if deed.save or not deed.is_damage or deed.whom == "self"])
        return f"on hit {name}: {'; '.join(does)}" if does else ""
    # A status with no save and no target could be for anybody.
    deeds = [deed for deed in deeds if deed.whom or deed.save or deed.is_damage]
    aims = {deed.whom or "enemy" for deed in deeds} - {"self"}
    if not deeds or len(aims) > 1:
        return ""
    several = (
        f"{LISTED} " if any(part["aoe"] for part in (entry["save"], *entry["damage"], *entry["add_status"])) else ""
    )
    aim = f" at {several}{aims.pop()}" if aims else ""
    return f"on use {name}{aim}: {'; '.join(_phrases(deeds))}"


def _without_saved_damage(action: ItemAction, entry: Json, figures: FigureReader) -> ItemAction:
    if not action.attack:
        return action
    dealt = [part.value for part in entry["damage"] if not (part["save"] or entry["save"] or _whom(part) == "self")]
    return structs.replace(action, damage=figures.damage(Json(dealt)))


def _deeds(entry: Json, figures: FigureReader) -> list[Deed]:
    deeds = []
    for part in () if entry["condition"] else list(entry["damage"])[:LISTED]:
        if (save := _save(part, entry)) is not None and (damage := figures.damage(part)):
            flags = " ap" * bool(part["ap"]) + " half" * bool(save and part["save_half"])
            deeds.append(Deed(_whom(part), save, f"damage {damage}{flags}", is_damage=True))
    for part in () if entry["condition"] else list(entry["add_status"])[:LISTED]:
        status, duration = STATUSES.get(squashed(part.id)), (part["duration"] or entry["duration"]).text.lower()
        timer = "" if status in UNTIMED and not duration else TIMERS.get(duration)
        if status and timer is not None and (save := _save(part, entry)) is not None:
            deeds.append(Deed(_whom(part), save, f"gain {status} {timer}".strip()))
    return deeds


def _whom(part: Json) -> str:
    return whom if (whom := part["target"].text.lower()) in ("self", "ally", "enemy") else ""


def _save(part: Json, entry: Json) -> str | None:
    """The skill; "" if there is no save, and None if there is one that cannot be read."""
    given = part["save"] or (Json() if _whom(part) == "self" else entry["save"])
    skill = FIELDS.get(squashed(given.text or given["stat"].text))
    return "" if not given else skill if skill in SKILLS else None


def _phrases(deeds: list[Deed]) -> list[str]:
    """One save decides all that waits on it."""
    grouped: dict[tuple[str, str], list[str]] = defaultdict(list)
    for deed in deeds:
        grouped["" if deed.whom == "self" else "target ", deed.save].append(deed.words)
    return [
        f"{whom}{does}"
        for (whom, save), words in grouped.items()
        for does in ([f"save {save} {' '.join(words)}"] if save else words)
    ]


def _is_readable(text: str) -> bool:
    if not 0 < len(text) <= LONGEST_EFFECT:
        return False
    from scramline.lancer.effects.reading import read_effect  # only gear with effects pays for it

    try:
        read_effect(text)
    except InputError:  # data that the vocabulary cannot say is left to the table
        return False
    return True
