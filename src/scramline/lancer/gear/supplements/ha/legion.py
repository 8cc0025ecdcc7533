"""The weapons, charges and drones of the Gilgamesh's license."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec import structs

from scramline.chance import Amount, Modifier
from scramline.game import Refusal
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.core.ha.charges import gap_to, standing_in
from scramline.lancer.gear.core.ha.shared import (
    aimed_cell,
    cells_around,
    deployed_by,
    may_be_within,
    rolled_hit,
    save_for_half,
    world_of,
)
from scramline.lancer.gear.doing import pick
from scramline.lancer.gear.laying import Laid, MineLayer
from scramline.lancer.map.attacks.cover import Screen, cover
from scramline.lancer.map.bodies import body_of, cells_of, hostile, is_revealed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.movement.moves import move_freely
from scramline.lancer.map.movement.pushes import push, slide
from scramline.lancer.model.equipment import Deployable, ItemAction
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.shots import Term
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import is_within
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import IMPAIRED_FOR_A_TURN, inflict
from scramline.lancer.rules.drones import deploy, free_role
from scramline.lancer.rules.heat import heat_self
from scramline.lancer.rules.item_state import is_spent, mark_spent
from scramline.lancer.rules.marks import THIS_TURN, Timer, is_marked, put_mark, remove_mark
from scramline.lancer.rules.weapons import spend
from scramline.lancer.triggers.kinds import (
    AfterAction,
    AfterHit,
    AfterMove,
    AfterStep,
    AfterUse,
    BeforeAttack,
    BeforeAttackRoll,
    BeforeCheck,
    BeforeDamageRoll,
    CoverQuery,
    RefusalQuery,
    TargetQuery,
    TurnStart,
)
from scramline.lancer.triggers.rules import GearRule, agrees, on

COMMAND, LEGION_DRONE = "Command Legion Drones", "Legion Drone"


class OptionalCharges(WrittenRule):
    """A weapon whose plain attack spends none of its charges."""

    figures: ClassVar[Mapping[str, Any]] = {"limited": 0}
    usually = "ask"


class BattleRifle(OptionalCharges):
    """An attack may spend up to 3 charges, each for +2 Reliable or for 1 space of push, any way, on a hit."""

    ids = ("mw_legionnaire_battle_rifle",)

    @on(BeforeAttack)
    def load(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        shot, most = attack.shot, min(3, mech.uses_left(self.item) or 0)
        if not (self.is_weapon_of(mech, shot) and most and agrees(play, mech, self, "spend charges", default=False)):
            return attack
        splits = {
            f"Reliable +{2 * (all_ - pushes)}, push {pushes}": (all_, pushes)
            for all_ in range(1, most + 1)
            for pushes in range(all_ + 1)
        }
        charges, pushes = splits[pick(play, mech, f"{self.name}: spend them on what?", splits)]
        spend(mech, self.item, charges)
        self.sign(play, mech, f"spends {charges} of its charges")
        notes = (*shot.notes, *[(mech.id, self.name)] * pushes)
        return structs.replace(
            attack, shot=structs.replace(shot, reliable=shot.reliable + 2 * (charges - pushes), notes=notes)
        )

    @on(AfterHit)
    def shove(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        if spaces := hit.shot.notes.count((mech.id, self.name)):
            slide(play, hit.target, spaces, mech, mech)


class SuperthermalBlade(OptionalCharges):
    """Once a round, a hit may spend a charge for +3 heat. Outside the Danger Zone, that costs its user 3 heat."""

    ids = ("mw_superthermal_blade",)

    @on(BeforeDamageRoll)
    def superheat(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        if not (self.is_weapon_of(mech, roll.shot) and mech.uses_left(self.item)) or is_spent(mech, self.name, "round"):
            return roll
        price = "a charge" if mech.danger_zone else "a charge and take 3 heat"
        if not agrees(play, mech, self, f"spend {price}, to deal +3 heat", default=False):
            return roll
        spend(mech, self.item)
        mark_spent(play, mech, self.name, "round")
        heat_self(play, mech, Amount(bonus=0 if mech.danger_zone else 3))
        self.sign(play, mech, "adds 3 heat")
        return structs.replace(roll, shot=roll.shot.with_bonus(Term(Amount(bonus=3), "heat")))


class LegionNexus(OptionalCharges):
    """Once a round after an attack, a charge deploys a drone; each adds 2 damage, up to 6. A protocol moves each drone
    3, to suppress an enemy within 5 or to assault one beside it."""

    ids = ("mw_legion_nexus",)
    actions = (ItemAction(name=COMMAND, activation="protocol", cost=0),)

    def fields(self, sheet: Sheet) -> tuple[Deployable, ...]:
        return self.item.deployables

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if not deployed_by(world, owner, self.item):
            yield Refusal(f"{owner.name} has no {LEGION_DRONE} out")

    @on(RefusalQuery)
    def refuse_recall(self, mech: Mech, query: RefusalQuery) -> str | None:
        return f"cannot recall a {LEGION_DRONE}" if query.action.startswith(f"Recall {LEGION_DRONE}") else None

    @on(AfterUse)
    def use(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world = play.world
        if use.action == COMMAND:
            for drone in deployed_by(world, mech, self.item):
                play.then(move_freely, drone, 3, self.name)
                play.then(self._order, mech, drone)
            return
        role = free_role(world, mech, self.item, self.item.deployables[0])
        ready = role and mech.uses_left(self.item) and not (mech.destroyed or is_spent(mech, self.name, "round"))
        if ready and agrees(play, mech, self, "spend a charge on a drone", default=False):
            spend(mech, self.item)
            mark_spent(play, mech, self.name, "round")
            play.then(deploy, mech, role)

    def _order(self, play: Play, mech: Mech, drone: Mech) -> None:
        if drone.destroyed:
            return
        orders = {
            f"{order} {unit.name}": (order, unit)
            for order, spaces in (("suppress", 5), ("assault", 1))
            for unit in may_be_within(play.world, drone, spaces)
            if hostile(mech, unit)
        }
        picked = pick(play, mech, f"What does {drone.name} do?", (*orders, "take position", "nothing"))
        order, unit = orders.get(picked, (picked, None))
        if order in ("assault", "take position"):
            put_mark(play, drone, mech, self, Timer(1, early=True, clock="owner"), "in position")
        if unit and order == "suppress":
            put_mark(play, unit, mech, self, Timer(1), "suppressed")
            if not save(play, unit, "agility", mech, ("impaired",)):
                inflict(play, unit, IMPAIRED_FOR_A_TURN, mech)
        elif unit and not save(play, unit, "hull", mech, ("knockback", "prone")):
            play.then(push, unit, 1, mech, cells_of(play.world, drone))
            play.then(inflict, unit, Status("prone"), mech)

    @on(BeforeAttackRoll)
    def aim(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        helped = self.is_weapon_of(mech, roll.shot) and is_marked(roll.target, mech, self, "suppressed")
        return roll.with_edge(1, self.name) if helped else roll

    @on(BeforeDamageRoll)
    def swarm(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        shot = roll.shot
        if not (self.is_weapon_of(mech, shot) and (more := min(6, 2 * len(deployed_by(play.world, mech, self.item))))):
            return roll
        self.sign(play, mech, f"adds {more} for its drones")
        return structs.replace(
            roll, shot=structs.replace(shot, damage=(*shot.damage, Term(Amount(bonus=more), shot.damage[0].type)))
        )

    @on(CoverQuery, to="any")
    def shelter(self, mech: Mech, query: CoverQuery) -> str | None:
        world, unit, attacker, play = world_of(query), query.target, query.source, query.play
        for drone in deployed_by(world, mech, self.item) if attacker and not hostile(mech, unit) else ():
            if drone is unit or unit.sheet.size > 1 or not is_marked(drone, mech, self, "in position"):
                continue
            if world.map and attacker and attacker.at and unit.at and drone.at:
                ground = ground_of(world)
                screen = Screen(body_of(ground, drone)._replace(size=1), guardian=True)
                ends = body_of(ground, attacker), body_of(ground, unit)
                if cover(ground, *ends, (screen,)).kind == "hard":
                    return "hard"
            elif play and ask_gm(play, unit, f"Is {unit.name} in cover behind {drone.name}?"):
                return "hard"
        return None


class SpearCharges(MineLayer):
    """A rocket for 6 AP explosive within 10. Or a mine that strikes an enemy which moves 2 spaces within 2 of it, for
    2d6 AP and the end of its move. An Agility save leaves half the damage."""

    ids = ("ms_spear_charges",)
    bursts = False
    effects = ('on use "Anti-Armor Rocket" at unit within 10: target save agility damage 6 explosive ap half',)
    deployed: ClassVar[Mapping[str, Mapping[str, Any]]] = {"Loitering Payload": {"range": 3, "burst": 2}}
    mine: ClassVar[Mapping[str, Any]] = {"remote": True}

    def heeds(self, mech: Mech, unit: Mech) -> bool:
        return hostile(mech, unit) and not is_marked(unit, mech, self, "struck")

    @on(TargetQuery, by="self")
    def keep_clear(self, mech: Mech, query: TargetQuery) -> str | None:
        if not (query.name == "Loitering Payload" and query.cell):
            return None
        world = world_of(query)
        near = standing_in(world, cells_around(world, [query.cell], 2))
        return (
            "its area may not start with an enemy in it"
            if any(hostile(mech, u) and is_revealed(world, u) for u in near)
            else None
        )

    def senses(self, play: Play, mine: Laid, move: AfterStep | AfterMove | TurnStart) -> bool:
        world, unit = play.world, move.target
        if isinstance(mine, Mech):
            return ask_gm(play, unit, f"Does {unit.name} move 2 spaces or more within 2 of {mine.name}?")
        second = mine.owner is not None and is_marked(unit, world.by_id(mine.owner), self, "stirring")
        return second and _stirs(world, mine, move)

    @on(AfterStep, to="enemy")
    def note_first_space(self, play: Play, mech: Mech, step: AfterStep) -> None:
        """It answers after `feel`, which so never counts the same step."""
        if any(_stirs(play.world, mine, step) for mine in self.armed(play.world, mech)):
            put_mark(play, step.target, mech, self, THIS_TURN, "stirring")

    def explode(self, play: Play, mech: Mech, unit: Mech, mine: Laid) -> None:
        if gap_to(play.world, mine, unit) > 2:
            return
        put_mark(play, unit, mech, self, THIS_TURN, "struck")
        if (
            save_for_half(play, unit, mech, "agility", rolled_hit(play, mech, "2d6 explosive", ap=True))
            and play.world.map
        ):
            put_mark(play, unit, mech, self, THIS_TURN, "stopped", status="immobilized")

    @on(AfterMove, to="enemy")
    def release(self, play: Play, mech: Mech, move: AfterMove) -> None:
        """Immobilized has ended the move, and what was left of it is lost."""
        if is_marked(move.target, mech, self, "stopped"):
            remove_mark(play, move.target, mech, self, "stopped")
            play.world.actions = structs.replace(play.world.actions, strides=())


def _stirs(world: LancerWorld, mine: Laid, move: AfterStep | AfterMove | TurnStart) -> bool:
    unit = move.target
    return isinstance(move, AfterStep) and move.voluntary and unit.altitude <= 10 and gap_to(world, mine, unit) <= 2


class UtilityDrone(GearRule):
    """One action deploys one or two. Within 2 of any, allies have +1 Accuracy on checks and saves, and enemies +1
    Difficulty. It can be sent to another cell, but not taken back."""

    ids = ("ms_utility_drone",)
    unrecallable = True
    usually = "ask"

    @on(AfterAction)
    def offer_another(self, play: Play, mech: Mech, done: AfterAction) -> None:
        world = play.world
        if done.action != self.name or not (role := free_role(world, mech, self.item, self.item.deployables[0])):
            return
        if mech.uses_left(self.item) and agrees(play, mech, self, "spend a charge on a second drone", default=False):
            spend(mech, self.item)
            deploy(play, mech, role, aimed_cell(play, mech, AfterUse(mech, action=self.name), mech.stat("sensors")))

    @on(BeforeCheck, to="any")
    def assist(self, play: Play, mech: Mech, check: BeforeCheck) -> BeforeCheck:
        unit, edge = check.target, -1 if hostile(mech, check.target) else 1
        if Modifier(edge, self.name) in check.edges:
            return check
        near = any(
            drone is not unit and is_within(play, drone, unit, 2) for drone in deployed_by(play.world, mech, self.item)
        )
        return check.with_edge(edge, self.name) if near else check
