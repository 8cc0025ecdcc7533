"""The Drake, and the gear of its licence."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Refusal
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.core.ipsn.shared import Holding, in_profile, marked_by, may_be_near
from scramline.lancer.map.areas import end_areas, place_area
from scramline.lancer.map.bodies import body_of, hostile
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Body, Terrain
from scramline.lancer.map.placing import free_cells, pick_cell
from scramline.lancer.model.equipment import Counter, ItemAction, Weapon
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.areas import is_within
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.drones import drones_of
from scramline.lancer.rules.harm import take_hit, without_heat
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import is_marked, put_mark, remove_mark
from scramline.lancer.rules.sizes import size_for
from scramline.lancer.triggers.kinds import (
    After,
    AfterDeploy,
    AfterMove,
    AfterPush,
    AfterUse,
    AttackOver,
    Before,
    BeforeAttackRoll,
    BeforeDamage,
    BeforePush,
    BeforeStatus,
    CoverQuery,
    ExemptionQuery,
    TurnStart,
    WeaponQuery,
)
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on, preference


class HeavyFrame(GearRule):
    """Smaller units cannot push it, pull it or knock it Prone."""

    traits = ("heavy_frame",)
    toppled, shoved = Switch("rammed by its match"), Switch("hit by its match")

    @on(BeforeAttackRoll, to="self")
    def weigh(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        """Some gear counts as larger in an attack."""
        if (foe := roll.source) and foe.sheet.size < mech.sheet.size:
            if roll.shot.name == "Ram" and size_for(foe, "ram", mech) >= mech.sheet.size:
                self.toppled.turn_on(play, mech)
            if size_for(foe, "knockback", mech) >= mech.sheet.size:
                self.shoved.turn_on(play, mech)
        return roll

    @on(AttackOver, by="any")
    def settle(self, play: Play, mech: Mech, over: AttackOver) -> None:
        self.toppled.turn_off(mech)
        self.shoved.turn_off(mech)

    @on(BeforePush, BeforeStatus)
    def stand(self, play: Play, mech: Mech, force: BeforePush | BeforeStatus) -> Before:
        if isinstance(force, BeforeStatus) and force.status.name != "prone":
            return force
        matched = self.toppled.is_on(mech) or (isinstance(force, BeforePush) and self.shoved.is_on(mech))
        if matched or not force.source or force.source.sheet.size >= mech.sheet.size:
            return force
        self.sign(play, mech, "does not budge")
        return force.avert()


def _blast_plated(landing: BeforeDamage, name: str) -> BeforeDamage:
    is_area = landing.shot and landing.shot.area
    return structs.replace(landing, hit=structs.replace(landing.hit, resisted_by=name)) if is_area else landing


class BlastPlating(GearRule):
    """Damage, burn and heat from a Blast, Burst, Line or Cone attack are halved."""

    traits = ("blast_plating",)

    @on(BeforeDamage)
    def resist(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        return _blast_plated(landing, self.name)


written(
    "It is hard cover for an adjacent ally. With no map, call that cover on the attack's line.", traits=("guardian",)
)


class Fortress(Holding):
    """It is Immobilized and in hard cover, unfolds two walls of 2, and keeps a full action after a Brace. It, allies
    beside it and anyone beside a wall cannot be moved or knocked Prone, and halve area attacks."""

    ids = ("mf_drake.core",)
    actions = (ItemAction(name="End Fortress", activation="protocol"),)

    @on(AfterUse)
    def switch(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if use.action == "End Fortress":
            mech.core_active = False
            remove_mark(play, mech, mech, self)
            end_areas(play, lambda area: (area.owner, area.item) == (mech.id, self.name))
        else:
            put_mark(play, mech, mech, self, status="immobilized")
            play.then(self._unfold, mech)
            play.then(self._unfold, mech)

    def _unfold(self, play: Play, mech: Mech) -> None:
        world, wall = play.world, Area(name="fortress wall", item=self.name, terrain=Terrain(height=1, ground=True))
        if not (world.map and mech.at):
            place_area(play, mech, wall)
            return
        ground = ground_of(world)
        free = [cell for cell in free_cells(world, mech, 2) if not ground[cell].height]
        beside = [cell for cell in free if ground.grid.gap([cell], body_of(ground, mech).cells) == 1]
        if first := pick_cell(play, mech, "Where does a wall start?", beside):
            ends = [cell for cell in free if cell in ground.grid.neighbours(first)]
            place_area(play, mech, wall, {first, pick_cell(play, mech, "Where does it end?", ends) or first})

    def _shelters(self, play: Play, mech: Mech, unit: Mech) -> bool:
        world = play.world
        if not mech.core_active or unit is mech:
            return mech.core_active
        if not (world.map and unit.at):
            return not hostile(mech, unit) and is_within(play, mech, unit, 1)
        ground = ground_of(world)
        walls = [cell for area in world.areas if (area.owner, area.item) == (mech.id, self.name) for cell in area.cells]
        walled = bool(walls) and unit.sheet.size <= 1 and ground.grid.gap(walls, body_of(ground, unit).cells) == 1
        return walled or (not hostile(mech, unit) and may_be_near(world, mech, unit))

    @on(CoverQuery)
    def cover(self, mech: Mech, query: CoverQuery) -> str | None:
        return "hard" if mech.core_active else None

    @on(ExemptionQuery)
    def allow(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "brace limits" and mech.core_active

    @on(BeforePush, BeforeStatus, to="any")
    def anchor(self, play: Play, mech: Mech, force: BeforePush | BeforeStatus) -> Before:
        if (isinstance(force, BeforePush) or force.status.name == "prone") and self._shelters(play, mech, force.target):
            self.sign(play, mech, f"holds {force.target.name} firm")
            return force.avert()
        return force

    @on(BeforeDamage, to="any")
    def plate(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        sheltered = landing.shot and landing.shot.area and self._shelters(play, mech, landing.target)
        return _blast_plated(landing, self.name) if sheltered else landing


class SpinningCannon(Holding):
    """A quick action spins it up, and a protocol stops it. While it spins it has its Spin-Up profile, and the mech is
    Slowed."""

    ids = ("mw_assault_cannon", "mw_leviathan_heavy_assault_cannon")
    order = -1
    actions = (ItemAction(name="Spin Up"), ItemAction(name="Cease Spin-Up", activation="protocol"))

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if (spinning := is_marked(owner, owner, self, "spinning")) == (use.action == "Spin Up"):
            yield Refusal(f"{self.name} is {'already' if spinning else 'not'} spinning")

    @on(AfterUse)
    def spin(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if use.action == "Spin Up":
            put_mark(play, mech, mech, self, name="spinning", status="slowed")
        elif use.action:
            remove_mark(play, mech, mech, self, "spinning")

    @on(WeaponQuery)
    def shape(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        if query.weapon.name != self.name:
            return None
        return in_profile(query.weapon, "Spin-Up Mode" if is_marked(mech, mech, self, "spinning") else "Standard")


written(
    "A hit forces a Hull save against Impaired, until the target's next turn ends.",
    "on hit: target save hull gain impaired turns 1",
    ids=("mw_concussion_missiles",),
)


class ArgonautShield(GearRule):
    """An adjacent unit resists all damage until the two are parted, and the shield's owner takes half of each hit."""

    ids = ("ms_argonaut_shield",)
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 1")}
    sharing = Switch("sharing a hit")  # so that two who shield each other do not pass one hit back and forth

    @on(AfterUse)
    def raise_it(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for unit in marked_by(play, mech, self):
            remove_mark(play, unit, mech, self)
        put_mark(play, use.targets[0], mech, self)

    @on(AfterMove, AfterPush, to="any")
    def part(self, play: Play, mech: Mech, move: After) -> None:
        for unit in marked_by(play, mech, self):
            if (move.target is mech or move.target is unit) and not is_within(play, mech, unit, 1):
                remove_mark(play, unit, mech, self)
                self.sign(play, mech, f"no longer covers {unit.name}")

    @on(BeforeDamage, to="any")
    def cover(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        unit, damage = landing.target, without_heat(landing.hit)
        if not (is_marked(unit, mech, self) and damage.parts and may_be_near(play.world, mech, unit)):
            return landing
        if not self.sharing.is_on(mech):
            self.sign(play, mech, f"takes half of the hit on {unit.name}")
            self.sharing.turn_on(play, mech)
            play.then(take_hit, mech, structs.replace(damage.half(), resisted_by="", damage_resisted_by=""))
            play.then(self._shared, mech)
        return structs.replace(landing, hit=structs.replace(landing.hit, damage_resisted_by=self.name))

    def _shared(self, play: Play, mech: Mech) -> None:
        self.sharing.turn_off(mech)


class AegisGenerator(GearRule):
    """Its generator has three d6s. As a reaction, one is taken off damage to a friend or an object within 1 of it."""

    ids = ("ms_aegis_shield_generator",)
    usually = "ask"
    counters = (Counter(name="Aegis dice", max=3, resets="fight"),)

    @on(AfterDeploy)
    def charge(self, play: Play, mech: Mech, deployed: AfterDeploy) -> None:
        if deployed.target.role.startswith("Aegis Shield Generator"):
            set_counter(play, mech, "Aegis dice", 3)

    @on(BeforeDamage, to="any")
    def absorb(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        unit, hit, dice = landing.target, landing.hit, find_counter(mech, "Aegis dice")[1]
        if not dice or hostile(mech, unit) or hit.irreducible or not without_heat(hit).parts:
            return landing
        if preference(mech, self) == "never" or any(reaction_refusals(play.world, mech, self.name)):
            return landing
        found = (part for role, part in drones_of(play.world, mech).items() if role.startswith("Aegis Shield Gen"))
        standing = (part for part in found if part.present and not part.destroyed)
        if not any(part is unit or is_within(play, part, unit, 1) for part in standing):
            return landing
        if not agrees(play, mech, self, f"take 1d6 off the {hit} to {unit.name}", default=True):
            return landing
        set_counter(play, mech, "Aegis dice", dice - 1)
        take_reaction(play, mech, self.name)
        return structs.replace(landing, hit=hit.less(play.total(mech, self.name, Amount(1))))


written(
    "A bunker of 4 by 4 that unfolds as its next turn starts. Those wholly inside have hard cover from attacks from "
    "outside, and halve the damage of such area attacks.",
    ids=("ms_portable_bunker",),
    deployed={"Portable Bunker": {"kind": "flat"}},
)


class Bunker(GearRule):
    """Once it has unfolded, it shelters those who are wholly inside."""

    ids = ("ms_portable_bunker/Portable Bunker",)
    unfolded = Switch("unfolded")

    @on(TurnStart, to="ally")
    def unfold(self, play: Play, bunker: Mech, start: TurnStart) -> None:
        if start.target.id == bunker.part_of and not self.unfolded.is_on(bunker):
            self.unfolded.turn_on(play, bunker)
            self.sign(play, bunker, "unfolds")

    def _shelters(self, play: Play, bunker: Mech, unit: Mech, foe: Mech | None, origin: Body | None = None) -> bool:
        if unit is bunker or foe is None or not self.unfolded.is_on(bunker):
            return False
        if not (play.world.map and bunker.at and unit.at and foe.at):
            return ask_gm(play, unit, f"Is {unit.name} inside {bunker.name}, and the attack from outside?")
        ground = ground_of(play.world)
        inside = set(body_of(ground, bunker).cells)
        within, outside = body_of(ground, unit), origin or body_of(ground, foe)
        return inside.issuperset(within.cells) and not unit.altitude and not inside.issuperset(outside.cells)

    @on(CoverQuery, to="any")
    def cover(self, bunker: Mech, query: CoverQuery) -> str | None:
        return "hard" if query.play and self._shelters(query.play, bunker, query.target, query.source) else None

    @on(BeforeDamage, to="any")
    def shield(self, play: Play, bunker: Mech, landing: BeforeDamage) -> BeforeDamage:
        shot = landing.shot
        if shot and shot.area and self._shelters(play, bunker, landing.target, landing.source, shot.origin):
            return structs.replace(landing, hit=structs.replace(landing.hit, damage_resisted_by=self.name))
        return landing

    @on(BeforePush)
    def stay(self, play: Play, bunker: Mech, force: BeforePush) -> BeforePush:
        return force.avert()
