"""The Barbarossa, and the gear of its license."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec import structs

from scramline.game import Refusal
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.auras import Source
from scramline.lancer.gear.core.ha.shared import (
    Anchoring,
    deployed_by,
    force_to_land,
    harm,
    is_too_close,
    lengthened,
    reload_one,
    world_of,
)
from scramline.lancer.gear.core.ha.zones import Zoned
from scramline.lancer.map.attacks import objects
from scramline.lancer.map.model import Terrain
from scramline.lancer.model.equipment import Gear, ItemAction, Weapon
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import distance
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.counters import set_counter
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.item_state import Gauge, Switch, is_spent, mark_spent
from scramline.lancer.rules.marks import FOR_THE_FIGHT, Timer, is_marked, put_mark, remove_mark
from scramline.lancer.rules.weapons import BLOWS, armed
from scramline.lancer.triggers.kinds import (
    After,
    AfterLentAction,
    AfterMove,
    AfterPush,
    AfterStatus,
    AfterStep,
    AfterUse,
    BeforeFiring,
    BeforeTerrainDamage,
    FightEnd,
    RefusalQuery,
    TargetQuery,
    TurnStart,
    WeaponQuery,
    WeaponRefusalQuery,
)
from scramline.lancer.triggers.rules import Aim, GearRule, on

APOCALYPSE_DIE = Gauge("Apocalypse Die", 1, 4)
CLOUDS = {3: "blast cloud", 2: "burning storm", 1: "molten crater"}
OBJECT_DAMAGE = {3: 20, 2: 40, 1: 100}

written(
    "It is hard cover for an adjacent ally. With no map, call that cover on the attack's line.", traits=("colossus",)
)
written("It fires in Siege Mode, or in Direct Fire Mode if the attack picks that `profile`.", ids=("mw_siege_cannon",))


class ChargeRail(GearRule):
    """The Apocalypse Die starts at 4 and drops each turn. Moving, or being Stunned or Jammed, resets it. The Core
    Power comes back if the rail never fires."""

    ids = ("mf_barbarossa.core",)

    @on(AfterUse)
    def start(self, play: Play, mech: Mech, use: AfterUse) -> None:
        set_counter(play, mech, APOCALYPSE_DIE.name, 4)

    @on(TurnStart)
    def count_down(self, play: Play, mech: Mech, start: TurnStart) -> None:
        if mech.core_active:
            set_counter(play, mech, APOCALYPSE_DIE.name, APOCALYPSE_DIE.of(mech) - 1)

    @on(AfterMove, AfterStep, AfterPush, AfterStatus)
    def upset(self, play: Play, mech: Mech, event: After) -> None:
        if isinstance(event, AfterStatus) and event.status.name not in ("stunned", "shut down", "jammed"):
            return
        if mech.core_active and APOCALYPSE_DIE.of(mech) < 4 and not (isinstance(event, AfterPush) and not event.spaces):
            set_counter(play, mech, APOCALYPSE_DIE.name, 4)

    @on(FightEnd)
    def stand_down(self, play: Play, mech: Mech, end: FightEnd) -> None:
        APOCALYPSE_DIE.set(mech, 4)
        if mech.core_active and not is_spent(mech, APOCALYPSE_DIE.name, "fight"):
            mech.core_power = True
            self.sign(play, mech, "was never fired, and gives the Core Power back")


class ApocalypseRail(Zoned):
    """Once charged, a Barrage that takes the whole turn, at nothing within 5. The Apocalypse Die sets its figures,
    its conditions, its harm to objects and the cloud that it leaves."""

    ids = ("mw_barbarossa_integrated",)
    outlives = True
    zones = covering = tuple(reversed(CLOUDS.values()))  # where they overlap, the worst counts
    order = -2  # other gear adds to the profile that it picks
    spent = Switch("fired", turns=0)

    def shown(self, owner: Mech) -> Weapon | Gear:
        return armed(owner, self.name)

    @on(WeaponQuery)
    def spool(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        if (weapon := query.weapon).name != self.name or not weapon.profiles:
            return None
        way = weapon.profiles[4 - min(3, APOCALYPSE_DIE.of(mech))]
        return structs.replace(weapon, damage=way.damage, range=way.range, area=True, profiles=())

    @on(WeaponRefusalQuery)
    def refuse_uncharged(self, mech: Mech, query: WeaponRefusalQuery) -> str | None:
        if query.weapon.name == self.name and not (mech.core_active and APOCALYPSE_DIE.of(mech) < 4):
            return "fires only once Charge Rail has brought the Apocalypse Die below 4"
        return None

    @on(TargetQuery, by="self")
    def refuse_aim(self, mech: Mech, query: TargetQuery) -> str | None:
        world = world_of(query)
        if not (query.aimed and query.name == self.name):
            return None
        if world.active == mech.id and world.actions.taken:
            return f"the {self.name} takes a whole turn, and {mech.name} has acted"
        return f"the {self.name} cannot fire within 5" if is_too_close(mech, query, 5) else None

    @on(RefusalQuery)
    def refuse_more(self, mech: Mech, query: RefusalQuery) -> str | None:
        return f"has fired the {self.name}, which takes its whole turn" if self.spent.is_on(mech) else None

    @on(BeforeTerrainDamage)
    def leave_to_the_blast(self, play: Play, mech: Mech, blow: BeforeTerrainDamage) -> BeforeTerrainDamage:
        return blow.avert() if blow.shot.name == self.name and APOCALYPSE_DIE.of(mech) < 3 else blow

    @on(BeforeFiring)
    def note_charge(self, play: Play, mech: Mech, firing: BeforeFiring) -> BeforeFiring:
        """The shot keeps its conditions, as the die may be reset before they land."""
        if firing.shot.name != self.name:
            return firing
        die = APOCALYPSE_DIE.of(mech)
        names = {2: ("shredded", "impaired"), 1: ("shredded", "stunned")}.get(die, ())
        shot = structs.replace(firing.shot, inflicts=tuple(Status(name, 1) for name in names))
        solids = [unit for unit in map(play.world.by_id, firing.targets) if unit.sheet.solid or unit.sheet.flat]
        for unit in solids:
            play.then(take_hit, unit, _wrecking(mech, die))
        targets = tuple(each for each in firing.targets if all(unit.id != each for unit in solids))
        return structs.replace(firing, shot=shot, targets=targets)

    @on(AfterUse)
    def settle(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world, die = play.world, min(3, APOCALYPSE_DIE.of(mech))
        self.spent.turn_on(play, mech)
        mark_spent(play, mech, APOCALYPSE_DIE.name, "fight")
        set_counter(play, mech, APOCALYPSE_DIE.name, 4)
        things = {thing: cell for cell in sorted(use.area) if (thing := objects.thing_at(world, cell))}
        for thing, cell in things.items():
            if thing.wreck or die < 3:
                objects.damage(play, mech, cell, _wrecking(mech, die))
        timer, terrain = FOR_THE_FIGHT if die == 1 else Timer(1), Terrain(soft=True, difficult=die == 1)
        self.lay(play, mech, use.area, use.targets, timer, terrain, CLOUDS[die])

    def touch(self, play: Play, mech: Mech, zone: Source, unit: Mech) -> None:
        if zone.name != CLOUDS[3]:
            self.sign(play, mech, f"has left a {zone.name}")
            harm(play, unit, mech, "4 burn")


def _wrecking(mech: Mech, die: int) -> Hit:
    return Hit((("explosive", OBJECT_DAMAGE[die]),), ap=True, dealer=mech.id)


class SiegeStabilizers(Anchoring):
    """Each use extends or retracts them. Extended: +5 Range, Immobilized, no melee, and no shot within 5."""

    ids = ("ms_siege_stabilizers",)

    @on(AfterUse)
    def toggle(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if is_marked(mech, mech, self):
            remove_mark(play, mech, mech, self)
        else:
            put_mark(play, mech, mech, self, status="immobilized")

    @on(WeaponQuery)
    def lengthen(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        return lengthened(mech, query.weapon, 5, 0) if is_marked(mech, mech, self) else None

    @on(WeaponRefusalQuery)
    def refuse_melee(self, mech: Mech, query: WeaponRefusalQuery) -> str | None:
        return f"cannot be used with {self.name} out" if query.weapon.melee and is_marked(mech, mech, self) else None

    @on(RefusalQuery)
    def refuse_blows(self, mech: Mech, query: RefusalQuery) -> str | None:
        return f"has its {self.name} out" if query.action in BLOWS and is_marked(mech, mech, self) else None

    @on(TargetQuery, by="self")
    def refuse_near(self, mech: Mech, query: TargetQuery) -> str | None:
        if query.kind not in ("melee", "ranged") or not is_marked(mech, mech, self):
            return None
        barred = query.kind == "melee" or is_too_close(mech, query, 5)
        return f"{self.name} allow only ranged attacks, beyond 5" if barred else None


class AutoloaderDrone(GearRule):
    """Once a round, a unit next to the drone may `take Autoload`, a quick action, to reload one weapon."""

    ids = ("ms_autoloader_drone",)
    deployed: ClassVar[Mapping[str, Mapping[str, Any]]] = {"Autoloader Drone": {"range": 1}}
    lends = (ItemAction(name="Autoload"),)

    def _ready(self, world: LancerWorld, mech: Mech, unit: Mech) -> list[Mech]:
        drones = (drone for drone in deployed_by(world, mech, self.item) if (distance(world, drone, unit) or 0) <= 1)
        return [drone for drone in drones if not is_spent(drone, self.name, "round")]

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        return bool(unit.unloaded and self._ready(world, owner, unit))

    @on(AfterLentAction)
    def load(self, play: Play, mech: Mech, use: AfterLentAction) -> None:
        for drone in self._ready(play.world, mech, use.target)[:1]:
            mark_spent(play, drone, self.name, "round")
            reload_one(play, use.target)


class FlakLauncher(GearRule):
    """A flyer within 15 makes an Agility save, or lands, Slowed and Grounded until the end of its next turn."""

    ids = ("ms_flak_launcher",)
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 15")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        yield from (Refusal(f"{unit.name} is not flying") for unit in use.targets if world.map and not unit.altitude)

    @on(AfterUse)
    def fire(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for unit in use.targets:
            if not save(play, unit, "agility", mech, ("slowed",)):
                inflict(play, unit, Status("slowed", 1), mech)
                force_to_land(play, unit, mech)


class ExternalAmmoFeed(GearRule):
    """Once a round, reloads one weapon."""

    ids = ("ms_external_ammo_feed",)
    actions = (ItemAction(name="External Ammo Feed", frequency="1/round"),)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if not owner.unloaded:
            yield Refusal(f"{owner.name} has nothing to reload")

    @on(AfterUse)
    def feed(self, play: Play, mech: Mech, use: AfterUse) -> None:
        reload_one(play, mech)
