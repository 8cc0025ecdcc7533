"""Filling a turn's actions with the best deeds that the rules allow."""

from collections.abc import Collection
from itertools import combinations

from msgspec import structs

from scramline.game import Command
from scramline.game.legality import refusal_of
from scramline.lancer.commands.reactor import Overcharge, Stabilize
from scramline.lancer.model.state import LancerWorld
from scramline.lancer.rules.actions import FULL, QUICK, Action
from scramline.lancer.tactics.appraisal import USER, StandIn, appraise
from scramline.lancer.tactics.deeds import Deed, Deeds
from scramline.lancer.tactics.situation import Blow

NEXT_OVERCHARGE = 0.7  # each makes the next one hotter


class Picker:
    """`avoid` has the commands that it must not give."""

    def __init__(self, deeds: Deeds, avoid: Collection[Command[LancerWorld]]) -> None:
        self.deeds, self.avoid = deeds, avoid
        self.seen, self.world, self.mech = deeds.seen, deeds.world, deeds.mech
        self._legal: dict[Action, bool] = {}

    def best(self, quick: int) -> list[Deed]:
        """In the order to play them, given so many quick actions."""
        quicks = self._first(3, QUICK) if quick or self.world.actions.granted else []
        sets = [[deed] for deed in quicks[:1] if quick] + [[deed] for deed in self._first(1, FULL) if quick > 1]
        pairs = combinations(quicks if quick > 1 else [], 2)
        sets += [[one, other] for one, other in pairs if self._name(one) != self._name(other)]
        chosen = max(sets, key=self._together, default=[])
        chosen.sort(key=lambda deed: (not deed.is_ordnance, deed.fires))  # tech first, for the Lock On
        if self.world.actions.granted:  # the first quick action spends it, so it is played first
            chosen = self._extra(chosen)[:1] + chosen
        else:
            chosen += self._overcharged(chosen)
        return self._first(1, ("free",)) + chosen

    def protocol(self, moving: bool) -> list[Deed]:
        """One at most. It comes before any move, so for a unit that moves it must need no aim, and not hinder it."""
        found = self._first(3, ("protocol",))
        return [deed for deed in found if not moving or not any(map(_needs_to_stay, deed.blows))][:1]

    def _first(self, count: int, costs: tuple[str, ...]) -> list[Deed]:
        """The best that the rules allow."""
        found: list[Deed] = []
        for deed in self.deeds.all:
            if len(found) < count and deed.cost in costs and self._allowed(deed.command):
                found.append(deed)
        return found

    def _allowed(self, command: Action) -> bool:
        if command not in self._legal:
            self._legal[command] = command not in self.avoid and not refusal_of(command, self.world)
        return self._legal[command]

    def _name(self, deed: Deed) -> str:
        return deed.command.bill(self.world)[1]

    def _together(self, deeds: list[Deed]) -> float:
        return sum(deed.worth for deed in deeds) - (self.deeds.more_strain(deeds[1], deeds[0].heat) if deeds[1:] else 0)

    def _extra(self, chosen: list[Deed]) -> list[Deed]:
        """Quick actions that could follow these, as a free one may repeat another."""
        spent = {blow.means for deed in chosen for blow in deed.blows if blow.means.scarce or not blow.means.weapon}
        quicks = (
            deed for deed in self.deeds.all if deed.cost in QUICK and deed.blows and not (chosen and deed.is_ordnance)
        )
        fresh = [deed for deed in quicks if spent.isdisjoint(blow.means for blow in deed.blows)]
        return [deed for deed in fresh[:2] if self._free_to(deed.command)]

    def _free_to(self, command: Action) -> bool:
        """Whether it would be allowed as a free action."""
        actions = self.world.actions
        self.world.actions = structs.replace(actions, granted=1)
        refused = command in self.avoid or refusal_of(command, self.world)
        self.world.actions = actions
        return not refused

    def _overcharged(self, chosen: list[Deed]) -> list[Deed]:
        mech, command = self.mech, Overcharge(unit=self.mech.name)
        if mech.sheet.kind != "mech" or not self.deeds.blows or not self._allowed(command):
            return []
        user = StandIn(mech.sheet, overcharge=mech.overcharge)
        change = appraise(self.world.options, (Overcharge(unit=USER),), user, StandIn(mech.sheet), 1).user
        cools = any(isinstance(deed.command, Stabilize) and not deed.command.repair for deed in chosen)
        heat = -mech.heat if cools else sum(deed.heat for deed in chosen)
        price = self.seen.heat_price(change, heat) + self.seen.thrift * NEXT_OVERCHARGE
        heat += sum(amount * chance for amount, chance in change.heat)
        rated = [(extra.worth - self.deeds.more_strain(extra, heat), extra) for extra in self._extra(chosen)]
        gain, extra = max(rated, key=lambda pair: pair[0], default=(0, None))
        return [Deed(-price, command, "once"), extra] if extra and gain > price else []


def _needs_to_stay(blow: Blow) -> bool:
    return bool(blow.target) or any(name in ("immobilized", "slowed") for name, _ in blow.appraisal.user.statuses)
