"""Gaining and losing statuses and conditions, their timers, and what a unit resists or ignores."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import structs

from scramline.game import GM, Event, Sight
from scramline.game.events import Tone
from scramline.lancer.model.equipment import DamageType
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.model.statuses import BOONS, STATUSES, Status, with_status
from scramline.lancer.rules.hooks import GearRule, hooked

EXPOSED = Status("exposed")
IMPAIRED_FOR_A_TURN = Status("impaired", 1)
STUNNED_FOR_A_TURN = Status("stunned", 1)


class StatusGained(Event, frozen=True):
    status: str
    until: str = ""
    tone: ClassVar[Tone] = "bad"

    def told(self, sight: Sight = GM) -> str:
        verb = "has" if self.status in ("Lock On", "Soft Cover") else "is"
        return "" if self.unit in sight.unknown else f"{self.unit} {verb} {self.status} {self.until}".strip() + "."


class BoonGained(StatusGained, frozen=True):
    tone = "good"


class StatusEnded(Event, frozen=True):
    status: str
    says = veiled = "{status} ends for {unit}."


class Immune(Event, frozen=True):
    to: str
    source: str
    says = "{unit} ignores {to} ({source})."
    veiled = "{unit} ignores {to}."
    tone = "good"


def immunity(mech: Mech, to: str) -> str:
    """Why a damage type or a condition does nothing to the unit; "" if it does."""
    if to in mech.sheet.immune:
        return "immunity"
    return next((rule.item.name for rule in hooked(mech, GearRule.immune) if rule.immune(mech, to)), "")


def resistance(mech: Mech, kind: DamageType, braced: bool = False) -> str:
    """Why the unit takes half; "" if it does not. Resistances do not add up."""
    gear = (rule.item.name for rule in hooked(mech, GearRule.resists) if rule.resists(mech, kind))
    source = next(gear, "resistance" if kind in mech.sheet.resist else "Brace" if braced else "")
    return source if source and not mech.has("shredded") else ""


def gain(play: Play, mech: Mech, effect: Status) -> None:
    if source := immunity(mech, effect.name):
        play.tell(Immune(mech.name, effect.title, source))
    else:
        mech.effects = with_status(mech.effects, effect)
        play.tell((BoonGained if effect.name in BOONS else StatusGained)(mech.name, effect.title, effect.until))


def inflict(play: Play, mech: Mech, effect: Status) -> None:
    """Give a status to a unit that may have been destroyed a moment ago."""
    if not mech.destroyed:
        gain(play, mech, effect)


def clear(play: Play, mech: Mech, name: str) -> None:
    """End it whatever its timers, unless ejecting caused it."""
    end_statuses(play, mech, lambda effect: effect.name == name and effect.source != "eject")


def reveal(play: Play, mech: Mech) -> None:
    """Hidden ends once a hostile action, a reaction or a Boost has resolved."""
    if mech.has("hidden"):
        play.then(clear, mech, "hidden")


def drop(mech: Mech, name: str) -> bool:
    """End it without a word, as when a roll that names it uses it up. Gives whether it was there."""
    if had := mech.has(name):
        mech.effects = tuple(effect for effect in mech.effects if effect.name != name)
    return had


def end_statuses(play: Play, mech: Mech, ends: Callable[[Status], bool]) -> None:
    if ended := {effect.name: effect.title for effect in mech.effects if ends(effect)}:
        mech.effects = tuple(effect for effect in mech.effects if not ends(effect))
        for name, title in ended.items():
            if name in STATUSES and not mech.has(name):
                play.tell(StatusEnded(mech.name, title))


def tick_timers(play: Play, mech: Mech) -> None:
    """At the start of the unit's turn."""
    if any(effect.turns is not None for effect in mech.effects):
        mech.effects = tuple(structs.replace(e, turns=e.turns - 1) if e.turns else e for e in mech.effects)
        end_statuses(play, mech, lambda effect: effect.early and effect.turns == 0)


def expire_timers(play: Play, mech: Mech) -> None:
    """At the end of the unit's turn."""
    end_statuses(play, mech, lambda effect: effect.turns == 0)
