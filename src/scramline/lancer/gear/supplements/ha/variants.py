"""The Enkidu, the Worldkiller and the Tagetes, which are variants of frames in the core book."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline import limits
from scramline.game import Choice, Refusal
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.core.ha.shared import (
    IN_SIGHT,
    cells_around,
    cells_of,
    foreign_conditions,
    harm,
    is_too_close,
    known_characters,
    lengthened,
    may_be_within,
    pick_option,
    world_of,
)
from scramline.lancer.gear.core.ha.zones import Zoned
from scramline.lancer.gear.doing import do
from scramline.lancer.gear.efficient import Efficient
from scramline.lancer.map import bodies
from scramline.lancer.map.areas import place_area
from scramline.lancer.map.attacks.patterns import Aiming
from scramline.lancer.map.attacks.reach import reach_of
from scramline.lancer.map.attacks.targeting import unit_refusal
from scramline.lancer.map.bodies import body_of, hostile, is_revealed
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.map.movement.mobility import BOOST, mobility_of
from scramline.lancer.model.equipment import ItemAction, Weapon
from scramline.lancer.model.state import LancerWorld, Mech, Play, without
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import grant_free, grant_more_actions, unit_refusals
from scramline.lancer.rules.areas import distance, is_within
from scramline.lancer.rules.attacks import LOCK_ON_SPENT
from scramline.lancer.rules.conditions import clear, drop, immunity, inflict
from scramline.lancer.rules.damage import clear_burn
from scramline.lancer.rules.item_state import Gauge, Switch, is_spent, mark_spent
from scramline.lancer.rules.marks import THIS_TURN, Timer, is_marked, put_mark
from scramline.lancer.rules.overwatch import can_be_watched, slips_past
from scramline.lancer.rules.reactor import reload
from scramline.lancer.rules.structure import wreck
from scramline.lancer.rules.weapons import Extras, armed, fire, item_refusals
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.kinds import (
    After,
    AfterCooling,
    AfterCorePower,
    AfterHeatCap,
    AfterHit,
    AfterLentAction,
    AfterMove,
    AfterStabilize,
    AfterStep,
    AfterUse,
    BeforeAttackRoll,
    BeforeCheck,
    BeforeDamage,
    CoverQuery,
    FightEnd,
    RefusalQuery,
    TargetQuery,
    TurnEnd,
    WeaponQuery,
    WeaponRefusalQuery,
)
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on

TALONS = "mw_tokugawa_alt_enkidu_integrated"
BIFURCATE = "Bifurcate"


class PrimalFury(GearRule):
    """After a turn that ends in the Danger Zone, the talons Immobilize, and once a turn must strike any unit, friend or
    foe, that moves into, out of or more than 1 within their Threat."""

    ids = ("mf_tokugawa_alt_enkidu.primal_fury",)
    fury = Switch("primal fury", turns=1, early=True)

    @on(TurnEnd)
    def rear_up(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if mech.danger_zone:
            self.fury.turn_on(play, mech)
            self.sign(play, mech, "takes hold")

    @on(AfterCooling, AfterHeatCap)
    def calm(self, play: Play, mech: Mech, event: After) -> None:
        self.fury.turn_off(mech)

    def _talons(self, mech: Mech) -> Weapon | None:
        """While it is in a fury."""
        name = next((weapon.name for weapon in mech.sheet.weapons if weapon.id == TALONS), "")
        return armed(mech, name) if name and self.fury.is_on(mech) and mech.danger_zone else None

    @on(AfterHit)
    def pin(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        if (talons := self._talons(mech)) and hit.shot.name == talons.name:
            inflict(play, hit.target, Status("immobilized", 1), mech)

    @on(AfterStep, AfterMove, to="any")
    def lash_out(self, play: Play, mech: Mech, move: AfterStep | AfterMove) -> None:
        world, unit = play.world, move.target
        if unit is mech or not (talons := self._talons(mech)) or is_spent(mech, self.name, "turn"):
            return
        if (
            any(unit_refusals(world, mech, reacting=True))
            or mech.has("jammed", "braced")
            or any(item_refusals(mech, talons))
        ):
            return
        if not can_be_watched(unit) or "ignore reactions" in mobility_of(world, unit) or slips_past(unit, mech):
            return
        if self._is_provoked(play, mech, move, talons.threat):
            mark_spent(play, mech, self.name, "turn")
            self.sign(play, mech, "lashes out")
            play.then(fire, mech, talons.name, (unit.id,), Extras(aiming=Aiming(forced=True)))

    def _is_provoked(self, play: Play, mech: Mech, move: AfterStep | AfterMove, threat: int) -> bool:
        world, unit = play.world, move.target
        if isinstance(move, AfterMove):
            return not world.map and ask_gm(play, unit, f"Does {unit.name} move in {mech.name}'s Threat of {threat}?")
        if not (move.voluntary and move.left and mech.at) or unit_refusal(world, mech, unit, IN_SIGHT):
            return False
        ground = ground_of(world)
        was, now = (
            bodies.distance(ground, body_of(ground, mech), each) <= threat
            for each in (move.left, body_of(ground, unit))
        )
        if was and now and not is_marked(unit, mech, self):
            put_mark(play, unit, mech, self, THIS_TURN)  # its first space within is free
            return False
        return was or now


class AllFours(WrittenRule):
    """In the Danger Zone it has +3 Speed, and makes no ranged or tech attack."""

    ids = ("mf_tokugawa_alt_enkidu.all_fours",)
    effects = ("always if danger zone: speed +3",)

    @on(TargetQuery, by="self")
    def bar(self, mech: Mech, query: TargetQuery) -> str | None:
        return f"{mech.name} is on all fours" if query.kind in ("ranged", "tech") and mech.danger_zone else None

    @on(WeaponRefusalQuery)
    def refuse_weapon(self, mech: Mech, query: WeaponRefusalQuery) -> str | None:
        return "cannot be fired on all fours" if not query.weapon.melee and mech.danger_zone else None

    @on(RefusalQuery)
    def refuse_invade(self, mech: Mech, query: RefusalQuery) -> str | None:
        return "is on all fours" if query.action == "Invade" and mech.danger_zone else None


class Bloodsense(GearRule):
    """Use it, for free, to learn who is at half HP or less."""

    ids = ("mf_tokugawa_alt_enkidu.bloodsense",)
    usable = True

    @on(AfterUse)
    def sense(self, play: Play, mech: Mech, use: AfterUse) -> None:
        hurt = [unit.name for unit in known_characters(play.world) if 2 * unit.hp <= unit.sheet.max_hp]
        self.sign(play, mech, f"finds {' and '.join(hurt) or 'nobody'} at half HP or less")


class CrushLimiter(GearRule):
    """Bifurcate, in the Danger Zone: destroys an adjacent unit at 7 HP or less on its last structure, for no action and
    a free Boost, or else deals 1. If it kills nobody, the Core Power comes back."""

    ids = ("mf_tokugawa_alt_enkidu.core",)
    actions = (ItemAction(name=BIFURCATE, activation="full"),)
    aims: Mapping[str, Aim] = {BIFURCATE: Aim("unit", "range 1")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action == BIFURCATE and not owner.danger_zone:
            yield Refusal(f"{BIFURCATE} works only in the Danger Zone")

    @on(AfterUse)
    def tear(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world = play.world
        for unit in use.targets if use.action == BIFURCATE else ():
            if (
                unit.hp > 7
                or unit.structure > 1
                or all(immunity(play, unit, kind) for kind in ("kinetic", "energy", "explosive"))
            ):
                harm(play, unit, mech, "1 kinetic")
                continue
            wreck(play, unit, by_damage=False)
            mark_spent(play, mech, f"{BIFURCATE} killed", "fight")
            world.actions = structs.replace(world.actions, taken=without(world.actions.taken, self.name))
            grant_more_actions(world, mech, 2)
            grant_free(world, mech, BOOST)

    @on(FightEnd)
    def refund(self, play: Play, mech: Mech, end: FightEnd) -> None:
        if mech.core_active and not is_spent(mech, f"{BIFURCATE} killed", "fight"):
            mech.core_power = True
            self.sign(play, mech, "has killed nobody, and gives the Core Power back")


class TbkMunitions(GearRule):
    """Resistance does nothing against the burn and heat of its attacks."""

    traits = ("tbk_munitions",)

    @on(BeforeDamage, by="self")
    def sear(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        return (
            structs.replace(landing, hit=structs.replace(landing.hit, unresisted=("burn", "heat")))
            if landing.shot
            else landing
        )


class Furiosa(GearRule):
    """In the Danger Zone it has soft cover, and others known to be within 1 cannot react."""

    ids = ("mf_genghis_alt_worldkiller_genghis_mk_i.passive",)
    everywhere = True

    @on(CoverQuery)
    def shimmer(self, mech: Mech, query: CoverQuery) -> str | None:
        return "soft" if mech.danger_zone else None

    @on(RefusalQuery, to="any")
    def stifle(self, mech: Mech, query: RefusalQuery) -> str | None:
        world, unit = query.world, query.target
        if query.cost != "reaction" or unit is mech or not (world and is_revealed(world, mech)):
            return None
        apart = distance(world, mech, unit)
        near = apart is not None and apart <= 1 + mech.core_active
        return f"is in the heat of {mech.name}, and cannot react" if near and mech.danger_zone else None


class PleasureToBurn(WrittenRule):
    """For the fight, Furiosa reaches 2 and it ignores difficult ground. Overheating deals 1d6 AP energy within 2,
    with a Hull save against Immobilized, and leaves that ground difficult."""

    ids = ("mf_genghis_alt_worldkiller_genghis_mk_i.core",)
    effects = (
        "always if core active: can ignore difficult",
        "on heat cap if core active: all within 2 damage 1d6 energy ap; "
        "all within 2 save hull gain immobilized turns 1",
    )

    @on(AfterHeatCap)
    def melt(self, play: Play, mech: Mech, overheating: AfterHeatCap) -> None:
        if mech.core_active:
            slag = Area(name="melted ground", terrain=Terrain(difficult=True))
            place_area(play, mech, slag, cells_around(play.world, cells_of(play.world, mech), 2))


class Fusilier(GearRule):
    """Between fights, use it to pick the ranged weapons that count as Rifles. They gain Overkill."""

    ids = ("mf_sherman_alt_tagetes.fusilier",)
    usable = True
    order = -1  # before what asks whether a weapon is a Rifle

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if world.last_side:
            yield Refusal("a weapon's type is changed between fights")

    @on(AfterUse)
    def refit(self, play: Play, mech: Mech, use: AfterUse) -> None:
        names = tuple(w.name for w in mech.sheet.weapons if not w.melee and "rifle" not in w.types)
        title = "Which weapons count as Rifles?"
        picked = (
            play.choose_many(Choice(unit=mech.name, title=title, options=names, default=names, many=True))
            if names
            else ()
        )
        for name in names:
            _as_rifle(name).set(mech, name in picked)

    @on(WeaponQuery)
    def rifle(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        if not _as_rifle((weapon := query.weapon).name).of(mech):
            return None
        profiles = tuple(structs.replace(way, overkill=True) for way in weapon.profiles)
        return structs.replace(weapon, types=("rifle",), overkill=True, profiles=profiles)


def _as_rifle(weapon: str) -> Gauge:
    return Gauge(f"Rifle: {weapon}"[: limits.NAME_LENGTH].strip(), 0, 1)


class RankDiscipline(GearRule):
    """+1 Accuracy on checks and saves while next to an allied mech."""

    ids = ("mf_sherman_alt_tagetes.rank_discipline",)

    @on(BeforeCheck)
    def close_ranks(self, play: Play, mech: Mech, check: BeforeCheck) -> BeforeCheck:
        allies = (
            u
            for u in may_be_within(play.world, mech, 1)
            if not hostile(mech, u) and u.sheet.kind in ("mech", "npc", "grunt")
        )
        return check.with_edge(1, self.name) if any(is_within(play, mech, ally, 1) for ally in allies) else check


class EteraneConstruction(GearRule):
    """A Stabilize also reloads, clears burn, or clears a condition from it or an adjacent ally."""

    ids = ("mf_sherman_alt_tagetes.eterane_construction",)

    @on(AfterStabilize)
    def do_more(self, play: Play, mech: Mech, stabilize: AfterStabilize) -> None:
        allies = [unit for unit in may_be_within(play.world, mech, 1) if not hostile(mech, unit)]
        cures = {
            name if u is mech else f"{name} from adjacent {u.name}": (u, name)
            for u in (mech, *allies)
            for name in foreign_conditions(u)
        }
        own = [label for label, (unit, _) in cures.items() if unit is mech]
        options = dict.fromkeys(
            [*["reload"] * bool(mech.unloaded), *["burn"] * bool(mech.burn), *own, "nothing", *cures]
        )
        match pick_option(play, mech, f"{self.name}: reload, or clear one of these?", options):
            case "reload":
                reload(play, mech)
            case "burn":
                clear_burn(play, mech)
            case label if label in cures:
                clear(play, *cures[label])


class LongScope(GearRule):
    """Rifles have +5 Range, but only at a target with Lock On, which the attack then spends."""

    ids = ("mf_sherman_alt_tagetes.passive",)

    @on(WeaponQuery)
    def lengthen(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        return lengthened(mech, query.weapon, 5, 0) if "rifle" in query.weapon.types else None

    def _is_needed(self, mech: Mech, name: str, query: TargetQuery) -> bool:
        weapon = armed(mech, name)
        if "rifle" not in weapon.types or not (spaces := reach_of(weapon).range) or not world_of(query).map:
            return False
        return not is_too_close(mech, query, spaces - 5)

    @on(TargetQuery, by="self")
    def refuse(self, mech: Mech, query: TargetQuery) -> str | None:
        if not (query.aimed and query.kind == "ranged") or (query.target.has("lock on") and not query.cell):
            return None
        return "the last 5 of a Rifle's Range need Lock On" if self._is_needed(mech, query.name, query) else None

    @on(BeforeAttackRoll)
    def spend_lock(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        shot, target = roll.shot, roll.target
        if not (
            shot.weapon and self._is_needed(mech, shot.name, TargetQuery(target, play=play)) and drop(target, "lock on")
        ):
            return roll
        return structs.replace(roll, shot=shot.noting(target.id, LOCK_ON_SPENT)).with_edge(1, "Lock On")


class Sandstorm(Zoned, Efficient):
    """Offered on a Stabilize: a Burst 2 of soft cover until the end of its next turn, in which it and its allies can
    `take Disperse Heat`, a protocol that clears 1d3+1. The Core Power comes back after the fight."""

    ids = ("mf_sherman_alt_tagetes.core",)
    zones = covering = ("sandstorm",)
    usually = "ask"
    lends = (ItemAction(name="Disperse Heat", activation="protocol"),)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        yield Refusal(f"{self.name} is offered when {owner.name} Stabilizes")

    @on(AfterStabilize)
    def offer(self, play: Play, mech: Mech, stabilize: AfterStabilize) -> None:
        if mech.core_power and agrees(play, mech, self, "spend the Core Power on a cloud of cover", default=False):
            mech.core_power, mech.core_active = False, True
            self.sign(play, mech, "spends the Core Power")
            announce(play, AfterCorePower(mech))
            play.then(self.lay_burst, mech, 2, Timer(1), Terrain(soft=True))

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        return not hostile(owner, unit) and self.holds(world, owner, unit)

    @on(AfterLentAction)
    def disperse(self, play: Play, mech: Mech, use: AfterLentAction) -> None:
        do(play, self, mech, "cool 1d3+1", use.target)
