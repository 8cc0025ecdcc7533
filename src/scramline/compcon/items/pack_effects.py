"""What the data of an NPC's feature or of homebrew gear spells out, as written effects.

What the data leaves open, such as a condition in prose or a status with no end, is left to the table.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from msgspec import structs

from scramline.compcon.document import Json
from scramline.compcon.items.figures import LISTED, FigureReader
from scramline.compcon.items.pack_deeds import PARTS, Deed, bonus_damage, deeds_of, protection, quoted, whom_of
from scramline.compcon.saves.model import SavedItem
from scramline.errors import InputError
from scramline.lancer.model.equipment import (
    EFFECT_LENGTH,
    MOST_EFFECTS,
    Gear,
    ItemAction,
    Weapon,
    WeaponSize,
    WeaponType,
)

MOMENTS = {"on_attack": "attack", "on_hit": "hit", "on_crit": "crit", "on_miss": "miss"}
LIMITS = {"": "", "unlimited": "", "1/turn": "once a turn, ", "1/round": "once a round, "} | dict.fromkeys(
    ("1/scene", "1/encounter"), "once a fight, "
)


def with_saved_damage_on_hit(saved: SavedItem) -> SavedItem:
    """A weapon's damage that waits on a save follows its hit. If all of it waits, there may be no attack roll."""
    data = saved.data
    plain, waiting = (
        [part.value for part in data["damage"] if bool(part["save"]) is wanted] for wanted in (False, True)
    )
    if saved.kind != "weapon" or data["profiles"] or not (plain and waiting):
        return saved
    on_hit = [*(entry.value for entry in data["on_hit"]), {"damage": waiting}]
    return replace(saved, data=data.updated(damage=plain, on_hit=on_hit))


def with_pack_effects(item: Weapon | Gear, data: Json, figures: FigureReader) -> Weapon | Gear:
    written: list[str] = []
    is_free = not (item.limited or item.recharge)  # else the data does not say what spends a use
    if isinstance(item, Weapon) or (item.kind == "mod" and is_free):
        for key, moment in MOMENTS.items():
            counted = isinstance(item, Gear) and moment == "hit"  # as the mod's own `damage`
            written += [text for entry in data[key] for text in _on_attack(moment, entry, figures, counted)]
    if isinstance(item, Gear) and list(data["actions"]):
        pairs = [
            (_as_attack(each, entry, figures), entry)
            for each, entry in zip(item.actions, data["actions"], strict=False)
        ]
        written += [
            text for action, entry in pairs for text in _on_use(action, entry, figures, bool(item.heat_of(action)))
        ]
        item = structs.replace(item, actions=tuple(action for action, _ in pairs))
    if is_free:
        written += [text for entry in list(data["active_effects"])[:LISTED] for text in _passive(entry, figures)]
    if isinstance(item, Gear) and item.kind == "trait" and not figures.tier:  # an NPC has these in its figures
        written += _protections(data)
    effects = tuple(filter(_is_readable, dict.fromkeys(written)))[:MOST_EFFECTS]
    return structs.replace(item, effects=effects, from_pack=effects) if effects else item


def _on_attack(moment: str, entry: Json, figures: FigureReader, bonus_counted: bool) -> Iterator[str]:
    limit = LIMITS.get(entry["frequency"].text.lower())
    if limit is None or entry["condition"] or entry["range"] or _attack_kind(entry):
        return
    deeds = [deed for deed in deeds_of(entry, figures) if deed.whom != "ally"]
    # More damage on a hit is part of that hit, so armor counts once.
    added = [deed for deed in deeds if _is_plain_damage(deed) and moment != "miss"]
    bonuses = [deed.words.replace("damage", "bonus", 1).removesuffix(" ap") for deed in added]
    if moment != "miss" and not entry["save"]:
        parts = (part for part in entry["bonus_damage"] if not (part["weapon_types"] or part["weapon_sizes"]))
        bonuses += [bonus_damage(part, figures) for part in parts if part["hit_type"].text in ("", moment)]
    rest = [deed for deed in deeds if deed not in added]
    yield from _effects(f"{limit}on {moment}", rest, () if bonus_counted else bonuses)


def _on_use(action: ItemAction, entry: Json, figures: FigureReader, pays_heat: bool) -> Iterator[str]:
    name, deeds = quoted(action.name), list(deeds_of(entry, figures))
    if pays_heat:  # the data may give that heat a second time, as damage
        deeds = [deed for deed in deeds if not ((deed.whom, deed.key) == ("self", "damage") and "heat" in deed.words)]
    if action.attack:  # the attack itself deals the damage that needs no save
        if (dealt := _dealt(entry)) and all(part["ap"] for part in dealt):
            yield f"on attack {name}: ap"
        yield from _effects(
            f"on hit {name}", [d for d in deeds if d.whom not in ("self", "ally") and not _is_plain_damage(d)]
        )
        return
    if _attack_kind(entry):
        return
    # With no save and no target it could be for anybody. Mech gear also lists damage whose save is only in its text.
    deeds = [deed for deed in deeds if deed.whom or deed.save or (deed.key == "damage" and figures.tier)]
    aims = {deed.whom or "enemy" for deed in deeds} - {"self"}
    if len(aims) > 1:
        return
    several = any(part["aoe"] or part["save"]["aoe"] for part in (entry, *_parts(entry)))
    aim = f" at {f'{LISTED} ' * several}{aims.pop()}" if aims else ""
    yield from _effects(f"on use {name}{aim}", deeds)


def _passive(entry: Json, figures: FigureReader) -> Iterator[str]:
    """An entry of `active_effects` has no moment, unless it is for always or its bonus damage names one."""
    limit = LIMITS.get(entry["frequency"].text.lower())
    if limit is None or any(entry[key] for key in ("condition", "duration", "save", "attack")):
        return
    if not limit:
        yield from _protections(entry)
    for part in list(entry["bonus_damage"])[:LISTED]:
        types, sizes = (part[key].words - {"any"} for key in ("weapon_types", "weapon_sizes"))
        known = types <= set(get_args(WeaponType)) and sizes <= set(get_args(WeaponSize))
        if known and (moment := part["hit_type"].text) in ("hit", "crit") and (bonus := bonus_damage(part, figures)):
            tests = " and ".join(" or ".join(sorted(words)) for words in (("weapon",), types, sizes) if words)
            yield f"{limit}on {moment} if {tests}: {bonus}"


def _protections(entry: Json) -> Iterator[str]:
    for part in list(entry["add_resist"])[:LISTED]:
        if whom_of(part) == "self" and not (part["duration"] or part["save"]) and (words := protection(part)):
            yield f"always: {words}"


def _as_attack(action: ItemAction, entry: Json, figures: FigureReader) -> ItemAction:
    """A ranged attack with no range in its data is left to the table."""
    kind = _attack_kind(entry)
    if kind == "melee" and not entry["condition"]:
        action = structs.replace(action, attack=True, attack_kind="melee", range=action.range or "threat 1")
    elif kind == "ranged" and action.range and not entry["condition"]:
        action = structs.replace(action, attack=True, attack_kind="ranged")
    if not action.attack:
        return action
    return structs.replace(action, damage=figures.damage(Json([part.value for part in _dealt(entry)])))


def _parts(entry: Json) -> Iterator[Json]:
    return (part for key in PARTS for part in entry[key])


def _attack_kind(entry: Json) -> str:
    """The data may name it on the action, or on what a hit brings."""
    return next(filter(None, (part["attack"].text.lower() for part in (entry, *_parts(entry)))), "")


def _dealt(entry: Json) -> list[Json]:
    return [part for part in entry["damage"] if not (part["save"] or entry["save"] or whom_of(part) == "self")]


def _is_plain_damage(deed: Deed) -> bool:
    return deed.key == "damage" and not deed.save and deed.whom != "self"


def _effects(head: str, deeds: list[Deed], bonuses: Sequence[str] = ()) -> Iterator[str]:
    """The resistances of one effect share a mark, so each bearer and timer has an effect of its own."""
    others = _phrases([deed for deed in deeds if deed.key != "add_resist"])
    if does := "; ".join(filter(None, (*bonuses, *others))):
        yield f"{head}: {does}"
    lasting: dict[tuple[str, str], list[Deed]] = defaultdict(list)
    for deed in deeds:
        if deed.key == "add_resist":
            lasting[deed.whom, deed.timer].append(deed)
    yield from (f"{head}: {'; '.join(_phrases(group))}" for group in lasting.values())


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
    if len(text) > EFFECT_LENGTH:
        return False
    from scramline.lancer.effects.reading import read_effect  # only gear with effects pays for it

    try:
        read_effect(text)
    except InputError:  # data that the vocabulary cannot say is left to the table
        return False
    return True
