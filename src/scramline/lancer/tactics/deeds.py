"""Filling a turn's actions, from where the unit stands."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec import structs

from scramline.game import Command
from scramline.game.legality import refusal_of
from scramline.lancer.commands.attacks import Barrage, Skirmish
from scramline.lancer.commands.clauses import Aim
from scramline.lancer.commands.maneuvers import Search
from scramline.lancer.commands.reactor import Overcharge, Stabilize
from scramline.lancer.commands.systems import CorePower, Deploy, Use
from scramline.lancer.map.attacks import firing, items
from scramline.lancer.map.attacks.cover import cover_from
from scramline.lancer.map.attacks.targeting import finds
from scramline.lancer.map.bodies import body_of, distance, hostile
from scramline.lancer.map.engagement import engaged_with
from scramline.lancer.map.ground import ground_of
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.rules import areas
from scramline.lancer.rules.actions import FULL, QUICK, Action, Cost
from scramline.lancer.rules.drones import deployables_of
from scramline.lancer.rules.weapons import can_skirmish
from scramline.lancer.sitreps.actions import Scout
from scramline.lancer.tactics import worth
from scramline.lancer.tactics.appraisal import USER, StandIn, appraise
from scramline.lancer.tactics.means import Means
from scramline.lancer.tactics.situation import Blow, Situation

LEAST = 0.1  # what is worth less is not done
FRIENDLY_FIRE = 1.5
DRONE, SEARCH, SCOUTING = 2.0, 1.0, 12.0
NEXT_OVERCHARGE = 0.7  # each makes the next one hotter
MOST_AIMS = 3  # of one area
MOST_HELPED = 6


class Deed(NamedTuple):
    worth: float
    command: Action
    cost: Cost
    blows: tuple[Blow, ...] = ()

    @property
    def heat(self) -> float:
        return sum(amount * chance for blow in self.blows for amount, chance in blow.appraisal.user.heat)

    @property
    def fires(self) -> bool:
        return isinstance(self.command, Skirmish | Barrage)

    @property
    def is_ordnance(self) -> bool:
        return any(blow.means.weapon and blow.means.weapon.tagged("ordnance") for blow in self.blows)


class Deeds:
    """All that is worth doing from the unit's present cell. `avoid` has the commands that it must not give."""

    def __init__(self, seen: Situation, avoid: Collection[Command[LancerWorld]], moved: bool, incoming: float) -> None:
        self.seen, self.world, self.mech, self.avoid = seen, seen.world, seen.mech, avoid
        self.incoming = incoming
        self.engaged = bool(self.world.map and engaged_with(self.world, self.mech))
        self.covers: dict[int, str] = {}
        usable = (m for m in seen.attacks if not (moved and m.weapon and m.weapon.tagged("ordnance")))
        self.blows = {means: blows for means in usable if (blows := self._blows(means))}
        found = [*self._volleys(), *self._tricks(), *self._aids(), *self._upkeep()]
        self.all = sorted((deed for deed in found if deed.worth > LEAST), key=lambda deed: -deed.worth)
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
        for deed in self.all:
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
        return sum(deed.worth for deed in deeds) - (self._more_strain(deeds[1], deeds[0].heat) if deeds[1:] else 0)

    def _more_strain(self, deed: Deed, heat: float) -> float:
        """What a deed's heat costs the more for coming on top of this much."""
        changes = [blow.appraisal.user for blow in deed.blows] if heat else []
        return sum(self.seen.heat_price(each, heat) - self.seen.heat_price(each) for each in changes)

    def _extra(self, chosen: list[Deed]) -> list[Deed]:
        """Quick actions that could follow these, as a free one may repeat another."""
        spent = {blow.means for deed in chosen for blow in deed.blows if blow.means.scarce or not blow.means.weapon}
        quicks = (deed for deed in self.all if deed.cost in QUICK and deed.blows and not (chosen and deed.is_ordnance))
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
        if mech.sheet.kind != "mech" or not self.blows or not self._allowed(command):
            return []
        user = StandIn(mech.sheet, overcharge=mech.overcharge)
        change = appraise(self.world.options, (Overcharge(unit=USER),), user, StandIn(mech.sheet), 1).user
        cools = any(isinstance(deed.command, Stabilize) and not deed.command.repair for deed in chosen)
        heat = -mech.heat if cools else sum(deed.heat for deed in chosen)
        price = self.seen.heat_price(change, heat) + self.seen.thrift * NEXT_OVERCHARGE
        heat += sum(amount * chance for amount, chance in change.heat)
        rated = [(extra.worth - self._more_strain(extra, heat), extra) for extra in self._extra(chosen)]
        gain, extra = max(rated, key=lambda pair: pair[0], default=(0, None))
        return [Deed(-price, command, "once"), extra] if extra and gain > price else []

    def _blows(self, means: Means) -> list[Blow]:
        """On each enemy that it reaches, the best first."""
        blows = []
        for foe in self.seen.targets:
            if self._reaches(means, foe.unit):
                cover = self._cover(foe.unit) if means.minds_cover else ""
                blows.append(self.seen.blow(means, foe, cover, self.engaged))
        blows.sort(key=lambda blow: -blow.worth)
        if means.area and self.world.map:
            blows = sorted(map(self._with_bystanders, blows[:MOST_AIMS]), key=lambda blow: -blow.worth)
        return [blow for blow in blows if blow.worth > 0]

    def _reaches(self, means: Means, unit: Mech) -> bool:
        if not self.world.map:
            return True
        ground = ground_of(self.world)
        own, body = body_of(ground, self.mech), body_of(ground, unit)
        least = 2 if means.weapon and means.weapon.tagged("ordnance") else 0
        return least <= distance(ground, own, body) <= means.reach and finds(ground, own, body, means.indirect)

    def _cover(self, unit: Mech) -> str:
        if self.world.map and unit.id not in self.covers:
            self.covers[unit.id] = cover_from(self.world, body_of(ground_of(self.world), self.mech), unit).kind
        return self.covers.get(unit.id, "")

    def _with_bystanders(self, blow: Blow) -> Blow:
        world, mech, means, aiming = self.world, self.mech, blow.means, firing.Aiming()
        assert blow.target
        if means.weapon:
            caught = firing.in_area(world, mech, means.weapon, means.weapon, [blow.target], aiming)
        else:
            assert isinstance(means.form, Use | CorePower)
            caught = items.in_area(world, mech, means.form.chosen(mech)[1], [blow.target], aiming)
        more = 0.0
        for unit in caught:
            if unit is not blow.target and not unit.destroyed:
                weight = (0.3 if unit.beaten else 1) if hostile(mech, unit) else -FRIENDLY_FIRE
                more += weight * self.seen.harm(unit, blow.appraisal)
        return blow._replace(worth=blow.worth + more)

    def _volleys(self) -> Iterator[Deed]:
        """A Skirmish with each mount, and a Barrage with the best two or with a Superheavy."""
        armed = [(means.weapon, means) for means in self.blows if means.weapon]
        armed.sort(key=lambda pair: -self.blows[pair[1]][0].worth)
        mounts: list[list[Means]] = []
        for weapon, means in armed:
            if weapon.size == "superheavy":
                yield self._attack(Barrage, [means])
            if not can_skirmish(weapon, weapon) or any(means in mount for mount in mounts):
                continue
            beside = (m for w, m in armed if m is not means and w.mount and w.mount == weapon.mount)
            spare = [m for m in beside if m.weapon and "auxiliary" in (m.weapon.size, weapon.size)]
            mounts.append([means, *spare[:1]])
        skirmishes = sorted(((self._attack(Skirmish, mount), mount) for mount in mounts), key=lambda p: -p[0].worth)
        yield from (deed for deed, _ in skirmishes[:3])
        light = [mount for _, mount in skirmishes if mount[0].weapon and mount[0].weapon.size != "superheavy"]
        for one, other in combinations(light[:3], 2):
            yield self._attack(Barrage, one + other)

    def _attack(self, kind: type[Skirmish | Barrage], weapons: list[Means]) -> Deed:
        """Each weapon takes the best target that the ones before it are likely to leave."""
        blows: list[Blow] = []
        left: dict[str, float] = {}  # the chance that a target still stands
        total = heat = 0.0
        for means in weapons:
            rated = ((blow.worth * left.get(_name(blow), 1), blow) for blow in self.blows[means][:3])
            gain, blow = max(rated, key=lambda pair: pair[0])
            assert blow.target
            left[_name(blow)] = left.get(_name(blow), 1) * (
                1 - worth.chance_to_destroy(blow.target, blow.appraisal.target)
            )
            alone = Deed(gain, means.form, "quick", (blow,))
            total += gain - self._more_strain(alone, heat)
            heat += alone.heat
            blows.append(blow)
        also = tuple(Aim(blow.means.name, (_name(blow),)) for blow in blows[1:])
        command = kind(unit=self.mech.name, targets=(_name(blows[0]),), weapons=(weapons[0].name,), also=also)
        return Deed(total, command, kind.cost, tuple(blows))

    def _tricks(self) -> Iterator[Deed]:
        for means, blows in self.blows.items():
            yield from map(self._deed, [] if means.weapon else blows[:2])

    def _deed(self, blow: Blow) -> Deed:
        return Deed(blow.worth, blow.means.aimed(self.mech, blow.target), blow.means.cost, (blow,))

    def _aids(self) -> Iterator[Deed]:
        """They are kept until the sides are in contact."""
        seen, mech = self.seen, self.mech
        if not (self.blows or self.incoming):
            return
        for means in seen.aids:
            if means.at == "nobody":
                yield self._deed(seen.aid(means, None))
                continue
            near = [ally for ally in seen.allies if self._reaches(means, ally)]
            near = sorted(near, key=lambda ally: ally.hp - ally.sheet.max_hp)[:MOST_HELPED]
            blows = [seen.aid(means, ally) for ally in near + ([mech] if means.at == "ally or self" else [])]
            yield from map(self._deed, sorted(blows, key=lambda blow: -blow.worth)[:2])
        for item in mech.sheet.gear:
            for drone in deployables_of(item) if item.deployables else ():
                if drone.kind == "drone" and drone.effects:
                    yield Deed(DRONE, Deploy(unit=mech.name, what=drone.name), drone.activation)

    def _upkeep(self) -> Iterator[Deed]:
        world, mech, thrift = self.world, self.mech, self.seen.thrift
        clear = "burn" if mech.burn and not (mech.unloaded or mech.is_npc) else ""
        besides = mech.burn if clear else (worth.USUAL_DANGER if self.seen.weapons else 12) * bool(mech.unloaded)
        cooling = thrift * worth.strain(mech, mech.heat) + (
            1 + 2.6 * self.seen.leanings.caution * self.incoming if mech.exposed else 0
        )
        yield Deed(cooling + besides, Stabilize(unit=mech.name, clear=clear), "full")
        if mech.repairs and not mech.is_npc and 2 * mech.hp < mech.sheet.max_hp:
            mending = (0.1 + self.seen.leanings.caution) * (mech.sheet.max_hp - mech.hp)
            yield Deed(mending + besides, Stabilize(unit=mech.name, repair=True, clear=clear), "full")
        for foe in self.seen.foes:
            if foe.unit.has("hidden") and (areas.distance(world, mech, foe.unit) or 0) <= mech.sheet.sensors:
                yield Deed(SEARCH, Search(unit=mech.name, target=foe.unit.name), "quick")
        if world.sitrep and Scout.offered(world, mech):
            yield Deed(SCOUTING, Scout(unit=mech.name), "full")


def _needs_to_stay(blow: Blow) -> bool:
    return bool(blow.target) or any(name in ("immobilized", "slowed") for name, _ in blow.appraisal.user.statuses)


def _name(blow: Blow) -> str:
    return blow.target.name if blow.target else ""
