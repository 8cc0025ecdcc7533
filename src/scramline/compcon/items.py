"""An item of COMP/CON's data as the rules' Weapon or Gear."""

import math
import re
from typing import Any, cast, get_args

from scramline.compcon import words
from scramline.compcon.bonuses import Bonuses, dice, evaluate
from scramline.compcon.build import Item
from scramline.compcon.node import Node
from scramline.errors import InputError
from scramline.lancer.equipment import (
    Action,
    Activation,
    Counter,
    DamageType,
    Deployable,
    Gear,
    Profile,
    Weapon,
    WeaponSize,
)

LISTED = 30  # of an item's actions, tags and so on
_FLAGS = ("ap", "smart", "seeking", "overkill", "loading")
_READ_TAGS = {*_FLAGS, "accurate", "inaccurate", "reliable", "heat_self", "limited", "recharge", "indestructible"}
_BUILDERS_TAGS = {"unique", "exotic", "mod", "set_damage_type", "set_max_uses", "pilot_weapon"}
_PROSE = ("trigger", "effect", "detail", "on_attack", "on_hit", "on_crit")
_SIZES: dict[str, WeaponSize] = {"aux": "auxiliary", "super": "superheavy", "ship": "superheavy", "heavy": "heavy"}


def weapon_size(text: str) -> WeaponSize:
    return next((size for start, size in _SIZES.items() if text.lower().startswith(start)), "main")


def _activation(text: str) -> Activation | None:
    spoken = text.lower().replace("_", " ").removesuffix(" action")
    return cast(Activation, spoken) if spoken in get_args(Activation) else None


def _tags(*lists: Node) -> dict[str, Node]:
    return {tag.id.removeprefix("tg_"): tag["val"] for tags in lists for tag in tags if tag.id}


class Fitter:
    """Reads the items of one unit, whose tier and bonuses shape them."""

    def __init__(self, bonuses: Bonuses, extra_uses: int, names: words.Names) -> None:
        self.bonuses = bonuses
        self.tier = bonuses.tier
        self.extra_uses = extra_uses
        self.names = names
        self.notes: list[str] = []

    def gear(self, item: Item, applied: list[str]) -> Gear:
        data, tags = item.data, _tags(item.data["tags"])
        name = self.names.claim(item_name(item))
        while_active = (self.bonuses.read(name, entry) for entry in data["active_bonuses"])
        return Gear(
            name=name,
            id=item.id,
            kind="system" if item.kind == "weapon" else item.kind,
            rank=item.rank,
            actions=tuple(self._actions(name, data, tags)[:LISTED]),
            heat=self._heat(name, tags.get("heat_self", Node())),
            bonus=self._figure(name, data["attack_bonus"]),
            accuracy=self._figure(name, data["accuracy"]),
            damage=self._damage(name, data["added_damage"]),
            ai="ai" in tags or data["type"].text == "AI",
            no_cascade="no_cascade" in tags,
            applied=tuple(applied[:LISTED]),
            while_active=tuple(
                (bonus.field, int(self._change(bonus.field, bonus.amount, bonus.mode)))
                for bonus in while_active
                if bonus
            )[:LISTED],
            text=words.plain(*(data[part].value for part in _PROSE), tier=self.tier),
            **self._shared(name, item, tags),
        )

    def weapon(self, item: Item, mod: Gear | None) -> Weapon:
        data = item.data
        name = self.names.claim(item_name(item))
        modes = list(data["profiles"])[:LISTED] or [data]
        chosen = item.profile if 0 <= item.profile < len(modes) else 0
        profiles = [self._profile(name, item, mode) for mode in modes]
        mode_names = words.Names()
        kinds = f"{data['type'].text} {data['weapon_type'].text}".lower()
        reaches = {reach["type"].text.lower() for reach in modes[chosen]["range"]}
        return Weapon(
            name=name,
            id=item.id,
            size=weapon_size(data.first("mount", "weapon_type").text or item.slot),
            melee="melee" in kinds or reaches == {"threat"},
            mount=item.mount,
            profiles=tuple(
                Profile(name=mode_names.claim(words.name(mode["name"].text, "Profile")), **figures)
                for mode, figures in zip(modes, profiles, strict=True)
                if len(modes) > 1
            ),
            mod=mod,
            **profiles[chosen],
            **self._shared(name, item, _tags(data["tags"], modes[chosen]["tags"])),
        )

    def _shared(self, name: str, item: Item, tags: dict[str, Node]) -> dict[str, Any]:
        return {
            "deployables": tuple(self._deployable(name, entry) for entry in list(item.data["deployables"])[:LISTED]),
            "counters": tuple(self._counter(name, entry) for entry in list(item.data["counters"])[:LISTED]),
            "limited": self._limited(name, item, tags["limited"]) if "limited" in tags else 0,
            "recharge": min(6, max(1, self._figure(name, tags["recharge"], 6))) if "recharge" in tags else 0,
            "indestructible": "indestructible" in tags,
            "integrated": item.integrated,
            "unknown": not item.data,
        }

    def _profile(self, name: str, item: Item, mode: Node) -> dict[str, Any]:
        data = item.data
        tags = _tags(data["tags"], mode["tags"], item.mod.data["added_tags"] if item.mod else Node())
        reaches = [
            (part["type"].text.lower(), part["val"].at_tier(self.tier).text) for part in mode["range"] or data["range"]
        ]
        steadied = "cb_auto_stabilizing_hardpoints" in item.mount_bonuses
        others = [
            f"{words.name_from_id(tag)} {val.at_tier(self.tier).text}"
            for tag, val in tags.items()
            if tag not in _READ_TAGS | _BUILDERS_TAGS
        ]
        others += [words.name_from_id(bonus) for bonus in item.mount_bonuses]
        if (attacks := self._figure(name, data["attacks"])) > 1:
            others.append(f"{attacks} attacks")
        parts = [data] if mode is data else [data, mode]
        return {
            "damage": self._damage(name, mode["damage"] or data["damage"], item.damage_type),
            "range": words.name(", ".join(" ".join(reach) for reach in reaches), ""),
            "area": any(kind in ("line", "cone", "blast", "burst") for kind, _ in reaches),
            "bonus": self._figure(name, data["attack_bonus"]),
            "accuracy": self._figure(name, data["accuracy"]) + ("accurate" in tags) - ("inaccurate" in tags) + steadied,
            "heat": self._heat(name, tags.get("heat_self", Node())),
            "reliable": self._figure(name, tags.get("reliable", Node())),
            "tags": tuple(words.name(tag) for tag in others[:LISTED]),
            "text": words.plain(*(text for part in parts for text in _weapon_prose(part)), tier=self.tier),
        } | {flag: flag in tags for flag in _FLAGS}

    def _actions(self, name: str, data: Node, tags: dict[str, Node]) -> list[Action]:
        names = words.Names()
        actions = [
            Action(
                name=names.claim(words.name(entry["name"].text, name)),
                activation=activation,
                heat=self._heat(name, entry["heat_cost"]),
                cost=self._figure(name, entry["cost"], 1),
                frequency=words.name(entry["frequency"].text.lower(), "").replace("unlimited", ""),
                attack=bool(entry["tech_attack"]) or activation == "invade",
                damage=self._damage(name, entry["damage"]),
                text=words.plain(entry["trigger"].value, entry["detail"].value, tier=self.tier),
            )
            for entry in list(data["actions"])[:LISTED]
            for activation in [_activation(entry["activation"].text) or "free"]
        ]
        if actions or data["deployables"]:
            return actions
        # Older packs and NPC features give the action as a tag or a type.
        tech = data["type"].text == "Tech" and "tech_type" in data
        hints = [f"{data['tech_type'].text} tech" * tech, data["activation"].text, *tags, data["type"].text]
        implied = next(filter(None, map(_activation, hints)), None)
        return [Action(name=name, activation=implied, attack=bool(data["attack_bonus"]))] if implied else []

    def _deployable(self, name: str, entry: Node) -> Deployable:
        drone = entry["type"].text.lower() == "drone"
        try:
            size = min(20, max(0.5, entry["size"].number(0.5 if drone else 1)))
        except InputError:
            size = 1
        max_hp = self._figure(name, entry["hp"], 5 if drone else math.ceil(10 * size))
        return Deployable(
            name=words.name(entry["name"].text, name),
            activation=_activation(entry["activation"].text) or "quick",
            cost=self._figure(name, entry["cost"], 1),
            size=size,
            max_hp=max(1, int(self.bonuses.on("drone HP" if drone else "deployable HP", max_hp))),
            armor=self._figure(name, entry["armor"]),
            evasion=self._figure(name, entry["evasion"], 10 if drone else 5),
            e_defense=self._figure(name, entry["edef"], 10),
        )

    def _counter(self, name: str, entry: Node) -> Counter:
        low, high = self._figure(name, entry["min"]), self._figure(name, entry["max"], 999)
        start = self._figure(name, entry["default_value"], low)
        return Counter(name=words.name(entry["name"].text, name), start=start, min=low, max=high)

    def _limited(self, name: str, item: Item, val: Node) -> int:
        if item.max_uses > 0:
            return item.max_uses
        if (rolled := dice(val.text)) and rolled.count:
            uses = math.ceil(rolled.mean)
            self.notes.append(f"{name} is Limited {val.text}, which is not rolled yet: it counts as {uses}")
        else:
            uses = self._figure(name, val, 1)
        return max(1, uses + self.extra_uses)

    def _damage(self, name: str, parts: Node, chosen: str = "") -> str:
        types = get_args(DamageType)
        written = []
        for part in list(parts)[:10]:
            val, kind = part.first("val", "damage"), part["type"].text.lower()
            if (amount := self._amount(name, val)) != "0":
                written.append(f"{amount} {next(each for each in (kind, chosen.lower(), 'kinetic') if each in types)}")
        return ", ".join(written)

    def _heat(self, name: str, val: Node) -> int | str:
        amount = self._amount(name, val)
        return int(amount) if amount.isdecimal() else amount

    def _amount(self, name: str, val: Node) -> str:
        text = val.at_tier(self.tier).text
        if re.fullmatch(r"\d+-\d+", text):  # a range such as 1-6, which the item's text explains
            self.notes.append(f"{name} has the figure {text[:20]!r}, which counts as 0: add it by hand")
            return "0"
        return str(dice(text) or max(0, self._figure(name, val)))

    def _figure(self, name: str, val: Node, default: int = 0) -> int:
        if not (text := val.at_tier(self.tier).text) or text == "N/A":
            return default
        try:
            return math.ceil(evaluate(text, self.bonuses.known))
        except InputError:
            self.notes.append(f"{name} has the figure {text[:20]!r}, which counts as {default}: add it by hand")
            return default

    def _change(self, field: str, amount: float, mode: str) -> float:
        return amount if mode == "add" else amount - self.bonuses.known.get(field, 0)


def item_name(item: Item) -> str:
    return words.name(item.data["name"].text, item.name or words.name_from_id(item.id))


def _weapon_prose(data: Node) -> list[Any]:
    labelled = [(part.replace("_", " ").capitalize(), words.plain(data[part].value)) for part in _PROSE]
    texts = [f"{label}: {text}" if label.startswith("On ") else text for label, text in labelled if text]
    return texts + [action.value for action in data["actions"] if action["detail"]]
