"""The rule of an item whose effects are written out, and the answers that each effect becomes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from msgspec import structs

from scramline.lancer.effects.deeds import Boon, Effect, Happening
from scramline.lancer.effects.reading import read_effect
from scramline.lancer.effects.vocabulary import Area, Moment, party_in
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.actions import pay, reaction_refusals
from scramline.lancer.rules.areas import caught_in, is_within
from scramline.lancer.rules.conditions import reveal
from scramline.lancer.rules.item_state import Switch, is_spent, mark_spent
from scramline.lancer.triggers.dispatch import follow_up
from scramline.lancer.triggers.kinds import (
    After,
    AfterAttack,
    AfterUse,
    BeforeAttackRoll,
    BeforeDamageRoll,
    Query,
    Trigger,
)
from scramline.lancer.triggers.rules import Answer, GearRule, Hearing, agrees


class WrittenRule(GearRule):
    effects: Sequence[str] = ()
    signs: ClassVar[str] = "takes effect"  # what the log says when it acts

    def __init__(self, item: Weapon | Gear) -> None:
        super().__init__(item)
        self.played = [PlayedEffect(self, read_effect(text), number) for number, text in enumerate(self.effects, 1)]
        effects = [played.effect for played in self.played]
        self.usable = any(moment.kind is AfterUse for effect in effects for moment in effect.moments)
        happenings = (deed for effect in effects for deed in effect.deeds if isinstance(deed, Happening))
        self.burst = any(isinstance(deed.whom, Area) for deed in happenings)

    def answers(self) -> Iterator[Answer]:
        for played in self.played:
            yield from played.answers()
        yield from super().answers()


def written(description: str, *effects: str, **more: Any) -> None:
    """Declares an official item that the vocabulary covers. `more` has its `ids` or `traits`, and so on."""
    type("Written", (WrittenRule,), {"__doc__": description, "effects": effects, **more})


class OwnEffects(WrittenRule):
    """The effects that a scenario gives an item."""

    def __init__(self, item: Weapon | Gear) -> None:
        self.effects = item.effects
        super().__init__(item)

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return bool(item.effects)

    @property
    def description(self) -> str:
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in self.effects)


class PlayedEffect:
    """One effect of one item."""

    def __init__(self, rule: WrittenRule, effect: Effect, number: int) -> None:
        self.rule, self.effect = rule, effect
        self.name = rule.name if number == 1 else f"{rule.name} ({number})"  # under which its uses are counted
        self.switches = {
            deed: Switch(f"{self.name}, part {part}" if part > 1 else self.name, deed.turns, deed.early, rule.name)
            for part, deed in enumerate(effect.deeds, 1)
            if isinstance(deed, Boon) and deed.turns is not None
        }

    def answers(self) -> Iterator[Answer]:
        effect = self.effect
        for deed in effect.deeds:
            if isinstance(deed, Boon) and (deed in self.switches or not effect.moments):
                yield Answer(self.rule, Hearing(deed.query, "target", deed.whose), partial(self._say, deed))
        # An effect that changes an attack has to act before its moment is over.
        if effect.bonus:
            yield Answer(self.rule, Hearing(BeforeDamageRoll, "source", effect.whose), self._add_damage)
            return
        for moment in effect.moments:
            if effect.roll_edge:
                yield Answer(
                    self.rule, Hearing(BeforeAttackRoll, moment.role, effect.whose), partial(self._aim, moment)
                )
            else:
                yield Answer(self.rule, Hearing(moment.kind, moment.role, effect.whose), partial(self._follow, moment))

    def _say(self, boon: Boon, owner: Mech, query: Query[Any]) -> int:
        if not (said := boon.answer(query)):
            return 0
        switch = self.switches.get(boon)
        holds = switch.is_on(owner) if switch else all(test.holds(owner, query) for test in self.effect.tests)
        return said if holds else 0

    def _follow(self, moment: Moment, play: Play, owner: Mech, trigger: After) -> None:
        if self._applies(moment, owner, trigger) and self._acts(play, owner, trigger.unit(moment.role)):
            self.rule.sign(play, owner, self.rule.signs)
            self._perform(play, owner, trigger)

    def _aim(self, moment: Moment, play: Play, owner: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        if not (self._applies(moment, owner, roll) and self._acts(play, owner, roll.unit(moment.role))):
            return roll
        self._perform_later(play, owner, roll)
        return roll.with_edge(self.effect.roll_edge, self.rule.name)

    def _add_damage(self, play: Play, owner: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        moments = self.effect.moments
        hits = [h for h in roll.hits if any(isinstance(h, m.kind) and self._applies(m, owner, h) for m in moments)]
        only = () if len(hits) == len(roll.hits) else tuple(hit.target.id for hit in hits)
        shot = roll.shot.with_bonus(*(structs.replace(term, only=only) for term in self.effect.bonus))
        if not hits or shot == roll.shot or not self._acts(play, owner, roll.source):
            return roll
        self.rule.sign(play, owner, f"adds {' and '.join(map(str, shot.damage[len(roll.shot.damage) :]))}")
        self._perform_later(play, owner, hits[0])
        return structs.replace(roll, shot=shot)

    def _applies(self, moment: Moment, owner: Mech, trigger: Trigger) -> bool:
        """What a weapon or a mod does on its owner's attack, it does only on an attack with that weapon."""
        item = self.rule.item
        if trigger.source is owner and moment.role == "source" and (isinstance(item, Weapon) or item.kind == "mod"):
            assert isinstance(trigger, AfterAttack | BeforeAttackRoll), "only an attack's moment listens to a source"
            if not self.rule.is_weapon_of(owner, trigger.shot):
                return False
        return all(test.holds(owner, trigger) for test in self.effect.tests)

    def _acts(self, play: Play, owner: Mech, other: Mech | None) -> bool:
        """Whether it is ready, in reach and wanted; in which case it is paid for."""
        effect, item = self.effect, self.rule.name
        if effect.once_a and is_spent(owner, self.name, effect.once_a, item):
            return False
        if effect.offer == "reaction" and any(reaction_refusals(play.world, owner, self.name)):
            return False
        if effect.within and other and not is_within(play, owner, other, effect.within):
            return False
        question = f"react with “{effect.does}”" if effect.offer == "reaction" else f"use “{effect.does}”"
        if effect.offer and not agrees(play, owner, self.rule, question, default=True):
            return False
        if effect.offer == "reaction":
            pay(play.world, owner, "reaction", self.name)
            reveal(play, owner)
        if effect.once_a:
            mark_spent(play, owner, self.name, effect.once_a, item)
        return True

    def _perform_later(self, play: Play, owner: Mech, trigger: Trigger) -> None:
        if self.switches or any(isinstance(deed, Happening) for deed in self.effect.deeds):
            follow_up(play, self.rule, self._perform, owner, trigger)

    def _perform(self, play: Play, owner: Mech, trigger: Trigger) -> None:
        for switch in self.switches.values():
            switch.turn_on(play, owner)
        for deed in self.effect.deeds:
            if not isinstance(deed, Happening):
                continue
            if isinstance(deed.whom, Area):
                play.then(self._spread, owner, deed, deed.whom)
            elif (unit := party_in(deed.whom, owner, trigger)) is not None:
                play.then(deed.perform, owner, (unit,))

    def _spread(self, play: Play, owner: Mech, deed: Happening, area: Area) -> None:
        caught = caught_in(play, owner, area.radius, f"its {self.rule.name}", among=partial(area.takes_in, owner))
        if caught:
            deed.perform(play, owner, tuple(caught))
