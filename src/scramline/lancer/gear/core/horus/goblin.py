"""The Goblin, its links with allies, and its Autopod."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, ClassVar

from msgspec import structs

from scramline.game import Refusal
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.horus import common as c
from scramline.lancer.map.bodies import hostile
from scramline.lancer.map.placing import nearest_room, relocate
from scramline.lancer.model.equipment import Gear, ItemAction
from scramline.lancer.model.shots import amount_of, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play, adding
from scramline.lancer.model.statuses import CONDITIONS, Status
from scramline.lancer.rules.actions import take_reaction, used_this_round
from scramline.lancer.rules.attacks import LOCK_ON_SPENT, attack
from scramline.lancer.rules.conditions import gain
from scramline.lancer.rules.heat import heat_self, take_heat
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import is_marked, put_mark
from scramline.lancer.rules.scans import Scanned, findings
from scramline.lancer.rules.uses import actions_of, aim_of
from scramline.lancer.rules.weapons import Extras, armed, fire, item_refusals, spend, tech_shot
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.rules import Aim, GearRule, on, rules_for

INVADE_HEAT = read_damage("2 heat")

written("+1 Accuracy on tech attacks.", "always: accuracy 1 on tech", traits=("liturgicode",))


class ReactiveCode(GearRule):
    """Once a round, being hit by a tech attack offers a quick tech option at the attacker, as a reaction."""

    traits, automatic, usually = ("reactive_code",), ("Reactive Code",), "ask"

    @on(k.AfterHit, to="self")
    def retort(self, play: Play, mech: Mech, hit: k.AfterHit) -> None:
        world, foe = play.world, hit.source
        if hit.shot.kind != "tech" or not foe or not c.can_target(world, foe):
            return
        if c.in_sensors(world, mech, foe, True) and c.will_react(play, mech, self, self.name, f"hack {foe.name} back"):
            options = {action.name: (item, action) for item, action in _quick_tech(world, mech, foe)}
            name = c.pick(play, mech, f"{self.name}: which option?", ("Invade", "Lock On", "Scan", *options))
            self.sign(play, mech, f"answers with {name}")
            if name == "Invade":
                signal = (Status("impaired", 1, "tech"), Status("slowed", 1, "tech"))
                shot = structs.replace(tech_shot(mech, name), damage=INVADE_HEAT, inflicts=signal)
                play.then(attack, mech, shot, (foe.id,))
            elif name == "Lock On":
                gain(play, foe, Status("lock on", source="tech"), mech)
            elif name in options:
                play.then(_run, mech, foe, *options[name])
            else:
                for found in (Scanned(mech.name, foe.name, "stats"), *findings(mech, foe, "stats")):
                    play.tell(found)
            take_reaction(play, mech, self.name, once_a_round=True, targets=(foe,))


def _quick_tech(world: LancerWorld, mech: Mech, foe: Mech) -> Iterator[tuple[Gear, ItemAction]]:
    for item in mech.sheet.gear:
        for action in (each for each in actions_of(item) if each.activation in ("invade", "quick tech")):
            aim, use = aim_of(item, action.name), k.AfterUse(mech, action=action.name, targets=(foe,))
            refused = any(item_refusals(mech, item, action.cost)) or used_this_round(world, mech, action.name)
            refused = refused or any(any(rule.use_refusals(world, mech, use)) for rule in rules_for(item))
            if not refused and (action.attack or (aim and aim.at in ("enemy", "unit"))):
                yield item, action


def _run(play: Play, mech: Mech, foe: Mech, item: Gear, action: ItemAction) -> None:
    spend(mech, item, action.cost)
    if action.frequency == "1/round":
        mech.used_this_round = adding(mech.used_this_round, action.name)
    if action.attack:
        damage = read_damage(action.damage) + (INVADE_HEAT if action.activation == "invade" else ())
        play.then(attack, mech, structs.replace(tech_shot(mech, action.name, item), damage=damage), (foe.id,))
    announce(play, k.AfterUse(mech, action=action.name, targets=(foe,)), only=item.name)
    heat_self(play, mech, amount_of(item.heat_of(action)))


class Link(GearRule):
    """It lends an ally its better figures, and takes that ally's heat and conditions."""

    shares: ClassVar[tuple[str, ...]]
    both_ways: ClassVar[bool] = False
    echo = Switch("Passing heat on", 0)

    def link(self, play: Play, mech: Mech, ally: Mech) -> None:
        self.unlink(play, mech)
        put_mark(play, ally, mech, self)
        for field in self.shares:
            if (better := mech.stat(field) - ally.stat(field)) > 0:
                put_mark(play, ally, mech, self, name=self._loan(field), figure=(field, better))
        self.sign(play, mech, f"joins it to {ally.name}")

    def unlink(self, play: Play, mech: Mech) -> None:
        if c.marked(play.world, mech, self):
            self.sign(play, mech, "lets go")
        for name in (self.name, *map(self._loan, self.shares)):
            c.unmark_all(play, mech, self, name)

    def _loan(self, field: str) -> str:
        return f"{self.name}: {field.replace('_', ' ')}"

    def _partners(self, world: LancerWorld, mech: Mech, unit: Mech) -> list[Mech]:
        if unit is mech:
            return c.marked(world, mech, self) if self.both_ways else []
        return [mech] if is_marked(unit, mech, self) else []

    @on(k.AfterHeat, to="any")
    def share_heat(self, play: Play, mech: Mech, heat: k.AfterHeat) -> None:
        for other in () if self.echo.is_on(mech) else self._partners(play.world, mech, heat.target):
            self.sign(play, mech, "passes the heat on")
            self.echo.turn_on(play, mech)
            play.then(take_heat, other, heat.amount)
            play.then(self._quiet, mech)

    def _quiet(self, play: Play, mech: Mech) -> None:
        self.echo.turn_off(mech)

    @on(k.AfterStatus, to="any")
    def share_condition(self, play: Play, mech: Mech, gained: k.AfterStatus) -> None:
        status, unit = gained.status, gained.target
        if status.name not in CONDITIONS or status.source == "eject":
            return
        for other in self._partners(play.world, mech, unit):
            if not any(held.outlasts(status) for held in other.statuses):
                other.marks += tuple(m for m in unit.marks if m.status == status.name and m not in other.marks)
                self.sign(play, mech, f"passes {status.title} on")
                gain(play, other, status)

    @on(k.AfterWreck, to="any")
    def lose(self, play: Play, mech: Mech, wreck: k.AfterWreck) -> None:
        if wreck.target is mech or is_marked(wreck.target, mech, self):
            self.unlink(play, mech)


class Metahook(Link):
    """Links with one ally while it stays in Sensors and sight. Each takes the other's heat and conditions too.

    The ally rolls with the better Systems, and tech can be aimed from it. With no map, `Unlink` ends it.
    """

    ids, shares, both_ways = ("ms_metahook",), ("systems",), True
    actions = (ItemAction(name="Unlink", activation="free"),)
    aims = MappingProxyType({"Metahook": Aim("ally", "sensors")})

    @on(k.AfterUse)
    def hook(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        if use.action == "Unlink":
            self.unlink(play, mech)
        else:
            self.link(play, mech, use.targets[0])

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        if use.action == "Unlink" and (world.map or not c.marked(world, owner, self)):
            yield Refusal("that ends a link with no map, once the ally is out of Sensors or sight")

    @on(k.AfterStep, k.AfterMove, to="any")
    def stretch(self, play: Play, mech: Mech, move: k.After) -> None:
        for other in self._partners(play.world, mech, move.target):
            if not c.in_sensors(play.world, mech, move.target if other is mech else other, True):
                self.unlink(play, mech)

    @on(k.VantageQuery)
    def lend_eyes(self, mech: Mech, query: k.VantageQuery) -> tuple[Mech, ...]:
        return tuple(c.marked(query.world, mech, self)) if query.world and query.weapon is None else ()


class Symbiosis(Link):
    """Rides a larger adjacent ally, in hard cover, until `Detach` or until either is Stunned.

    It takes the host's heat and conditions, lends its Systems, E-Defense and Tech Attack, and cannot move or
    Overcharge. Its token keeps beside the host's.
    """

    ids, shares = ("mf_goblin.core",), ("systems", "e_defense", "tech_attack")
    actions = (ItemAction(name="Detach"),)
    aims = MappingProxyType({"Symbiosis": Aim("ally", "range 1")})
    by_hand = "acting within the host's turn and space: take the Goblin's turn straight after the host's"

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        for host in use.targets:
            if host.sheet.size <= owner.sheet.size or host.sheet.kind not in ("mech", "npc"):
                yield Refusal(f"{host.name} is not a mech that is larger than {owner.name}")
            if any(mark.item == self.name for mark in host.marks):
                yield Refusal(f"{host.name} is a host already")

    @on(k.AfterUse)
    def attach(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        if use.action == "Detach":
            self.unlink(play, mech)
        else:
            self.link(play, mech, use.targets[0])

    def unlink(self, play: Play, mech: Mech) -> None:
        if c.marked(play.world, mech, self):
            mech.core_active = False
        super().unlink(play, mech)

    @on(k.AfterStatus, to="any")
    def fall_off(self, play: Play, mech: Mech, gained: k.AfterStatus) -> None:
        if gained.target.stunned and (gained.target is mech or is_marked(gained.target, mech, self)):
            self.unlink(play, mech)

    @on(k.AfterMove, k.AfterPush, to="ally")
    def ride(self, play: Play, mech: Mech, move: k.After) -> None:
        if play.world.map and is_marked(host := move.target, mech, self) and host.at:
            relocate(play.world, mech, nearest_room(play.world, mech, host.at) or mech.at)

    @on(k.CoverQuery)
    def shelter(self, mech: Mech, query: k.CoverQuery) -> str | None:
        return "hard" if mech.core_active else None

    @on(k.RefusalQuery)
    def refuse(self, mech: Mech, query: k.RefusalQuery) -> str | None:
        barred = query.cost == "move" or query.action in ("Boost", "Overcharge")
        return "is attached to its host, and can neither move nor Overcharge" if barred and mech.core_active else None


class OwnTrigger(GearRule):
    """A weapon that only its own rule fires."""

    @on(k.WeaponRefusalQuery)
    def refuse(self, mech: Mech, query: k.WeaponRefusalQuery) -> str | None:
        return f"makes no ordinary attacks. {self.description}" if query.weapon.name == self.name else None


class Autopod(OwnTrigger):
    """Once a round, as a reaction, it hits an enemy within 15 on whom another's attack has spent Lock On."""

    ids, usually = ("mw_autopod",), "always"

    @on(k.AfterAttack, by="any")
    def assault(self, play: Play, mech: Mech, over: k.AfterAttack) -> None:
        target = over.target
        if over.source is mech or (target.id, LOCK_ON_SPENT) not in over.shot.notes or not hostile(mech, target):
            return
        ready = c.can_fire(play.world, mech, armed(mech, self.name), target)
        if ready and c.will_react(play, mech, self, self.name, f"hit {target.name}"):
            self.sign(play, mech, f"hits {target.name}")
            play.then(fire, mech, self.name, (target.id,), Extras())
            take_reaction(play, mech, self.name, once_a_round=True, targets=(target,))

    @on(k.BeforeAttack)
    def home_in(self, play: Play, mech: Mech, declared: k.BeforeAttack) -> Any:
        if not self.is_weapon_of(mech, declared.shot):
            return declared
        return structs.replace(declared, shot=structs.replace(declared.shot, sure=True))
