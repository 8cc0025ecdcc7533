"""Each thing that a unit could do from where it stands, with its worth."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from scramline.lancer.commands.combat.attacks import Barrage, Skirmish
from scramline.lancer.commands.combat.clauses import Aim
from scramline.lancer.commands.items.systems import CorePower, Deploy, Use
from scramline.lancer.commands.maneuvers import Search
from scramline.lancer.commands.reactor import Stabilize
from scramline.lancer.map.attacks import firing, items
from scramline.lancer.map.attacks.cover import cover_from
from scramline.lancer.map.attacks.targeting import finds
from scramline.lancer.map.bodies import body_of, distance, hostile
from scramline.lancer.map.engagement import engaged_with
from scramline.lancer.map.ground import ground_of
from scramline.lancer.model.state import Mech
from scramline.lancer.rules.actions import Action, Cost
from scramline.lancer.rules.combat import areas
from scramline.lancer.rules.combat.weapons import can_skirmish
from scramline.lancer.rules.items.drones import deployables_of
from scramline.lancer.sitreps.actions import Scout
from scramline.lancer.tactics import worth
from scramline.lancer.tactics.means import Means
from scramline.lancer.tactics.situation import Blow, Situation

LEAST = 0.1  # what is worth less is not done
FRIENDLY_FIRE = 1.5
DRONE, SEARCH, SCOUTING = 2.0, 1.0, 12.0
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
    """All that is worth doing from the unit's present cell."""

    def __init__(self, seen: Situation, moved: bool, incoming: float) -> None:
        self.seen, self.world, self.mech = seen, seen.world, seen.mech
        self.incoming = incoming
        self.engaged = bool(self.world.map and engaged_with(self.world, self.mech))
        self.covers: dict[int, str] = {}
        usable = (m for m in seen.attacks if not (moved and m.weapon and m.weapon.tagged("ordnance")))
        self.blows = {means: blows for means in usable if (blows := self._blows(means))}
        found = [*self._volleys(), *self._tricks(), *self._aids(), *self._upkeep()]
        self.all = sorted((deed for deed in found if deed.worth > LEAST), key=lambda deed: -deed.worth)

    def more_strain(self, deed: Deed, heat: float) -> float:
        """What a deed's heat costs the more for coming on top of this much."""
        changes = [blow.appraisal.user for blow in deed.blows] if heat else []
        return sum(self.seen.heat_price(each, heat) - self.seen.heat_price(each) for each in changes)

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
            total += gain - self.more_strain(alone, heat)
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


def _name(blow: Blow) -> str:
    return blow.target.name if blow.target else ""
