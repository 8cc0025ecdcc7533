"""The Gorgon, which punishes attacks on it and on its allies."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Refusal
from scramline.lancer.gear.auras import reaches
from scramline.lancer.gear.core.horus import common as c
from scramline.lancer.gear.core.horus.goblin import OwnTrigger
from scramline.lancer.gear.core.horus.moving import cells_of
from scramline.lancer.map.bodies import hostile
from scramline.lancer.map.movement.moves import can_go, move_freely
from scramline.lancer.map.movement.routes import Mover, Order
from scramline.lancer.model.attack_dice import AttackResult
from scramline.lancer.model.equipment import Counter, ItemAction
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import TECH, reaction_refusals, take_reaction
from scramline.lancer.rules.conditions import STUNNED_FOR_A_TURN, inflict
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import Timer, is_marked, put_mark
from scramline.lancer.rules.weapons import Extras, armed, can_skirmish, fire
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on

FREELY: tuple[Mobility, ...] = ("ignore engagement", "ignore reactions")
YOUR_NEXT_TURN = Timer(1, clock="owner")
SCYLLA, STRIKE = "SCYLLA reactions", "Unleash SCYLLA Reaction"


class MetastaticParalysis(GearRule):
    """An attack on it whose d20 shows 1 or 2 misses, and Stuns the attacker until its next turn ends."""

    traits, order = ("metastatic_paralysis",), 2  # after any reroll

    @on(k.BeforeAttackResult, to="self")
    def watch(self, play: Play, mech: Mech, roll: k.BeforeAttackResult) -> k.BeforeAttackResult:
        if mech.has("invisible"):
            roll = structs.replace(roll, shot=roll.shot.noting(mech.id, self.name))
        if roll.face > 2:
            return roll
        play.then(self._stun, mech, roll.source)
        return structs.replace(roll, result=AttackResult.MISS)

    @on(k.AfterMiss, to="self")
    def roll_anyway(self, play: Play, mech: Mech, miss: k.AfterMiss) -> None:
        unrolled = mech.has("invisible") and (mech.id, self.name) not in miss.shot.notes
        if unrolled and play.total(miss.source or mech, self.name, Amount(1, 20)) <= 2:
            self._stun(play, mech, miss.source)

    def _stun(self, play: Play, mech: Mech, attacker: Mech | None) -> None:
        if attacker:
            self.sign(play, mech, "freezes the attacker")
            inflict(play, attacker, STUNNED_FOR_A_TURN, mech)


class ExtrudeBasilisk(c.Deterrent):
    """For the fight, an enemy saves on Systems before it attacks the Gorgon or an ally within 3.

    A failure Stuns it until its next turn ends, and the attack is lost. No unit is Stunned by it twice.
    """

    ids = ("mf_gorgon.core",)

    def deter(self, play: Play, owner: Mech, foe: Mech, target: Mech) -> bool:
        if not owner.core_active or hostile(owner, target) or is_marked(foe, owner, self, c.STUNNED_ONCE):
            return False
        if guarded := reaches(play, owner, target, 3):
            self.sign(play, owner, "meets the attacker's eye")
            c.stun_once(play, owner, self, foe)
        return guarded


class SentinelDrone(c.Deterrent):
    """An enemy within 2 of the drone takes 3 kinetic before each attack that it makes."""

    ids = ("ms_sentinel_drone",)

    def deter(self, play: Play, owner: Mech, foe: Mech, target: Mech) -> bool:
        if near := any(reaches(play, drone, foe, 2) for drone in c.afield(play.world, owner, "Sentinel Drone")):
            self.sign(play, owner, "fires first")
            c.harm(play, owner, foe, "3 kinetic")
        return near


class VorpalGun(OwnTrigger):
    """Once a round, as a reaction, it attacks an enemy in range that has just damaged an ally."""

    ids, usually = ("mw_vorpal_gun",), "ask"

    @on(k.AfterDamage, to="ally")
    def avenge(self, play: Play, mech: Mech, damage: k.AfterDamage) -> None:
        foe = damage.source
        if not (foe and hostile(mech, foe) and c.can_fire(play.world, mech, armed(mech, self.name), foe)):
            return
        if c.will_react(play, mech, self, self.name, f"attack {foe.name}, if it is in range"):
            self.sign(play, mech, "strikes back")
            play.then(fire, mech, self.name, (foe.id,), Extras())
            take_reaction(play, mech, self.name, once_a_round=True, targets=(foe,))


class MimicMesh(GearRule):
    """Until its next turn ends, each enemy action at the chosen ally first offers a reaction: 3 spaces towards it."""

    ids, automatic, usually = ("ms_mimic_mesh",), ("Battlefield Awareness",), "ask"
    aims = MappingProxyType({"": Aim("ally", "sensors")})

    @on(k.AfterUse)
    def watch(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        put_mark(play, use.targets[0], mech, self, YOUR_NEXT_TURN)

    @on(k.BeforeAction, to="enemy")
    def before_action(self, play: Play, mech: Mech, action: k.BeforeAction) -> k.BeforeAction:
        for ally in action.targets:
            self._close_in(play, mech, ally)
        return action

    @on(k.AfterTargeting, by="enemy")
    def before_attack(self, play: Play, mech: Mech, aim: k.AfterTargeting) -> None:
        """An area, or a reaction that was offered, names nobody in a line."""
        world = play.world
        unnamed = aim.shot.spread or (aim.source and world.active != aim.source.id)
        if unnamed and world.active is not None and mech.id not in world.actions.reacted:
            self._close_in(play, mech, aim.target)

    def _close_in(self, play: Play, mech: Mech, ally: Mech) -> None:
        world, cell = play.world, None
        if not (is_marked(ally, mech, self) and can_go(mech, self.name)):
            return
        if world.map and mech.at and (goal := cells_of(world, ally)):
            grid, routes = (
                world.map.grid,
                Mover(world, mech, Order(name=self.name, spaces=3, granted=FREELY)).everywhere(),
            )
            cell = min((mech.at, *sorted(routes, key=lambda at: routes[at].rank)), key=lambda at: grid.gap([at], goal))
        if (cell is None or cell != mech.at) and c.will_react(play, mech, self, self.name, f"move to {ally.name}"):
            move_freely(play, mech, 3, self.name, FREELY, cell)
            take_reaction(play, mech, self.name)


class Scorpion(GearRule):
    """When tech misses it or an adjacent ally, or either saves against a tech action, the hacker pays for a turn.

    The owner picks: Impaired and 2 heat, or Jammed.
    """

    ids = ("ms___scorpion_v70.1",)
    alert = Switch("Tech action under way", 0)

    @on(k.BeforeAction, to="enemy")
    def listen(self, play: Play, mech: Mech, action: k.BeforeAction) -> k.BeforeAction:
        if action.cost in TECH:
            self.alert.turn_on(play, mech)
        return action

    @on(k.AfterAction, to="enemy")
    def rest(self, play: Play, mech: Mech, action: k.AfterAction) -> None:
        self.alert.turn_off(mech)

    @on(k.AfterMiss, k.AfterPassedSave, by="enemy")
    def sting(self, play: Play, mech: Mech, event: k.AfterMiss | k.AfterPassedSave) -> None:
        tech, foe = (
            event.shot.kind == "tech" if isinstance(event, k.AfterMiss) else self.alert.is_on(mech),
            event.source,
        )
        if tech and foe and not hostile(mech, event.target) and reaches(play, mech, event.target, 1):
            self.sign(play, mech, "stings back")
            jams = (
                c.pick(play, mech, f"{self.name}: what does the attacker suffer?", ("Impaired", "Jammed")) == "Jammed"
            )
            inflict(play, foe, Status("jammed" if jams else "impaired", 1), mech)
            if not jams:
                c.harm(play, mech, foe, "2 heat")


def _skirmish_back(play: Play, mech: Mech, rule: GearRule, foe: Mech, counter: str, asks: bool = True) -> bool:
    """A Skirmish for half, which costs one from the counter. Gives whether it is made."""
    weapons = {w.name: w for w in c.reacting_weapons(play.world, mech, foe) if can_skirmish(w, w)}
    if not weapons or (asks and not agrees(play, mech, rule, f"Skirmish at {foe.name}, for half", True)):
        return False
    set_counter(play, mech, counter, find_counter(mech, counter)[1] - 1)
    first = weapons.pop(c.pick(play, mech, f"{rule.name}: which weapon?", weapons))
    rule.sign(play, mech, "strikes back")
    extras = Extras(action="Skirmish", halved=True)
    play.then(fire, mech, first.name, (foe.id,), extras)
    added = [w for w in weapons.values() if first.mount and w.mount == first.mount and w.size == "auxiliary"]
    if added and c.pick(play, mech, f"Fire the {added[0].name} too?", ("yes", "no")) == "yes":
        play.then(fire, mech, added[0].name, (foe.id,), structs.replace(extras, secondary=True))
    return True


def _has_reaction(world: LancerWorld, mech: Mech, rule: GearRule, counter: str) -> bool:
    return find_counter(mech, counter)[1] > 0 and not any(reaction_refusals(world, mech, rule.name))


class MonitorModule(GearRule):
    """1d3 charges, until its next turn ends.

    When the chosen ally is attacked while adjacent, a charge buys a Skirmish at the attacker for half, as a reaction.
    """

    ids, usually = ("ms_monitor_module",), "ask"
    aims = MappingProxyType({"": Aim("ally", "range 1")})
    counters = (Counter(name="Monitor Module", max=3, resets="fight"),)

    @on(k.AfterUse)
    def watch(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        c.unmark_all(play, mech, self)
        put_mark(play, use.targets[0], mech, self, YOUR_NEXT_TURN)
        set_counter(play, mech, "Monitor Module", play.total(mech, "Charges", Amount(1, 3)))

    @on(k.TurnEnd)
    def lapse(self, play: Play, mech: Mech, end: k.TurnEnd) -> None:
        marks = (m for ally in c.marked(play.world, mech, self) for m in ally.marks if m.item == self.name)
        if find_counter(mech, "Monitor Module")[1] and not any(mark.turns for mark in marks):
            set_counter(play, mech, "Monitor Module", 0)

    @on(k.AfterAttack, to="ally")
    def answer(self, play: Play, mech: Mech, attack: k.AfterAttack) -> None:
        foe, ally = attack.source, attack.target
        if not (foe and hostile(mech, foe) and is_marked(ally, mech, self)):
            return
        ready = _has_reaction(play.world, mech, self, "Monitor Module") and c.in_range(play.world, mech, ally, 1, False)
        if ready and _skirmish_back(play, mech, self, foe, "Monitor Module"):
            take_reaction(play, mech, self.name, targets=(foe,))


class Scylla(GearRule):
    """Until its next turn, two reactions that Skirmish for half at an enemy that attacks it or an ally within 3.

    If it guards an object instead, its player uses the reaction at whoever goes for that.
    """

    ids, usually = ("ms_scylla_class_nhp",), "ask"
    actions = (ItemAction(name=STRIKE, activation="reaction", heat="0"),)
    aims = MappingProxyType({STRIKE: Aim("enemy")})
    counters = (Counter(name=SCYLLA, max=2, resets="fight"),)
    guarding = Switch("Guarding an object")

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        if use.action == STRIKE and not (self.guarding.is_on(owner) and find_counter(owner, SCYLLA)[1]):
            yield Refusal("SCYLLA guards no object, or has no reaction left")

    @on(k.AfterUse)
    def unleash(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        if use.action == STRIKE:
            _skirmish_back(play, mech, self, use.targets[0], SCYLLA, asks=False)
            return
        set_counter(play, mech, SCYLLA, 2)
        self.guarding.turn_off(mech)
        if c.pick(play, mech, "What does SCYLLA guard?", ("allies", "object")) == "object":
            self.guarding.turn_on(play, mech)

    @on(k.TurnStart)
    def lapse(self, play: Play, mech: Mech, start: k.TurnStart) -> None:
        self.guarding.turn_off(mech)
        if find_counter(mech, SCYLLA)[1]:
            set_counter(play, mech, SCYLLA, 0)

    @on(k.AfterAttack, by="enemy")
    def answer(self, play: Play, mech: Mech, attack: k.AfterAttack) -> None:
        foe, ally = attack.source, attack.target
        if not foe or hostile(mech, ally) or self.guarding.is_on(mech):
            return
        ready = _has_reaction(play.world, mech, self, SCYLLA) and reaches(play, mech, ally, 3)
        if ready and _skirmish_back(play, mech, self, foe, SCYLLA):
            take_reaction(play, mech, self.name, targets=(foe,))
