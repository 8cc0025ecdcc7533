"""House Guard, Pankrati and Spaceborn."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Refusal
from scramline.grid.shapes import line
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.talents.common import NO, Talent, choose, friends_of
from scramline.lancer.map.attacks.cover import Screen, cover
from scramline.lancer.map.bodies import body_of, hostile, is_revealed
from scramline.lancer.map.movement.mobility import BOOST
from scramline.lancer.map.movement.moves import begin, can_go, move_freely
from scramline.lancer.map.movement.planning import route_of
from scramline.lancer.map.movement.pushes import slide
from scramline.lancer.map.movement.routes import Order
from scramline.lancer.map.placing import free_cells, pick_cell
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.combat.areas import caught_in, distance, is_within
from scramline.lancer.rules.heat import heat_self
from scramline.lancer.rules.items.marks import THIS_TURN, Timer, bearers, is_marked, put_mark, remove_mark
from scramline.lancer.rules.items.uses import actions_of, aim_of
from scramline.lancer.triggers.dispatch import added_by_gear
from scramline.lancer.triggers.kinds import (
    ActionQuery,
    AfterProtecting,
    AfterStatusEnd,
    AfterUse,
    BeforeCheck,
    BeforeDamageRoll,
    BeforePush,
    BeforeUse,
    CoverQuery,
    FigureQuery,
)
from scramline.lancer.triggers.rules import Aim, on, preference

CHARGE = "Valiant Charge"


class FrontRank(Talent):
    """Allies within 2 count as adjacent, for its gear that asks whether one is, or is aimed at one."""

    ids = ("t_house_guard",)
    rank = 1
    by_hand = "gear that covers all adjacent allies at once, or that an adjacent ally takes from it"

    @on(FigureQuery)
    def stretch(self, mech: Mech, query: FigureQuery) -> int:
        return int(query.field == "adjacency")

    @on(ActionQuery)
    def reach_out(self, mech: Mech, query: ActionQuery) -> ItemAction | None:
        action = query.action
        items = (item for item in mech.sheet.items if action in actions_of(item) or action.name == item.name)
        aims = (aim_of(item, action.name) for item in items)
        helps = action.range == "range 1" and any(aim and aim.at.startswith("ally") for aim in aims)
        return structs.replace(action, range="range 2") if helps else None


class GreaterGuardian(Talent):
    """Adjacent allies have soft cover, and hard cover where it stands between them and the attacker. With no map, call
    the hard cover on the attack's line."""

    ids = ("t_house_guard",)
    rank = 2

    @on(CoverQuery, to="ally")
    def shelter(self, mech: Mech, query: CoverQuery) -> str | None:
        play, ally, foe = query.play, query.target, query.source
        if not (play and is_within(play, mech, ally, 1)):
            return None
        if not ((ground := play.world.map) and foe and foe.at and mech.at and ally.at):
            return "soft"
        screen = Screen(body_of(ground, mech), guardian=True, what="Guardian")
        return cover(ground, body_of(ground, foe), body_of(ground, ally), (screen,)).kind or "soft"


class ShieldOfTheLegion(Talent):
    """Once a round, when its gear lessens a hit on an ally or foils the attack, the attacker takes 2 and is Prone."""

    ids = ("t_house_guard",)
    rank = 3
    usually = "always"
    by_hand = "striking back when what lessens the hit is a lasting resistance, or Armor, that it gave earlier"

    @on(AfterProtecting)
    def avenge(self, play: Play, mech: Mech, guarded: AfterProtecting) -> None:
        foe = guarded.attacker
        if hostile(mech, foe) and not hostile(mech, guarded.target) and self.takes(play, mech, "strike back"):
            self.sign(play, mech, f"strikes {foe.name}")
            self.do(play, mech, "damage 2 energy", foe)
            self.do(play, mech, "gain prone", foe)


written(
    "+1 Accuracy on melee attacks against an Immobilized or Slowed target.",
    "on attack if melee and target immobilized or slowed: accuracy 1",
    ids=("t_pankrati",),
    rank=1,
)


def _charges(world: LancerWorld, mech: Mech, foe: Mech) -> list[Order]:
    """Each straight run that ends next to the foe, the shortest first."""
    if not (world.map and mech.at and foe.at):
        return []
    grid, orders = world.map.grid, []
    for cell in sorted(free_cells(world, foe, 1, mech.sheet.size), key=partial(grid.distance, mech.at)):
        via = line(grid, mech.at, cell)[:-1]
        order = Order(name=CHARGE, spaces=2 * mech.stat("speed"), to=cell, granted=("ignore difficult",))
        order = structs.replace(order, gait="fly") if mech.altitude else structs.replace(order, via=via)
        if (route := route_of(world, mech, order)) and len(route.way.legs()) <= len(via) + 1:
            orders.append(order)
    return orders


class Vidi(Talent):
    """Once a fight, for free: it charges an enemy in a straight line, up to twice its Speed and through difficult
    ground. All enemies then adjacent are Slowed. It may not start next to one."""

    ids = ("t_pankrati",)
    rank = 2
    aims: Mapping[str, Aim] = {CHARGE: Aim("enemy")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        foes = (unit for unit in world.present() if hostile(owner, unit) and is_revealed(world, unit))
        if owner.has("engaged") or any(distance(world, owner, foe) == 1 and not foe.destroyed for foe in foes):
            yield Refusal(f"{owner.name} is next to an enemy")
        if not can_go(owner, CHARGE):
            yield Refusal(f"{owner.name} cannot make an extra move now")
        if world.map and use.targets and not _charges(world, owner, use.targets[0]):
            yield Refusal(f"{owner.name} has no straight run to {use.targets[0].name}, within twice its Speed")

    @on(AfterUse)
    def charge(self, play: Play, mech: Mech, use: AfterUse) -> None:
        orders = {order.to: order for order in _charges(play.world, mech, use.targets[0]) if order.to}
        if cell := pick_cell(play, mech, "Where does the charge end?", list(orders)):
            play.then(begin, mech, orders[cell])
        else:
            self.sign(play, mech, f"takes it next to {use.targets[0].name}")
        play.then(self._arrive, mech, use.targets[0])

    def _arrive(self, play: Play, mech: Mech, foe: Mech) -> None:
        known = [] if play.world.map else [foe]
        others = caught_in(play, mech, 1, "the charge", among=lambda unit: hostile(mech, unit) and unit not in known)
        self.do(play, mech, "gain slowed turns 1", *known, *others)


class Vici(Talent):
    """Allies that were adjacent as its charge began may then Boost, as a reaction."""

    ids = ("t_pankrati",)
    rank = 3

    @on(BeforeUse)
    def rally(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        for ally in friends_of(play, mech) if use.action == CHARGE else ():
            if ally.sheet.activations and is_within(play, mech, ally, 1):
                put_mark(play, ally, mech, self, THIS_TURN, "Rallied")
        return use

    @on(AfterUse)
    def follow(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for ally in bearers(play.world, mech, self, "Rallied"):
            remove_mark(play, ally, mech, self, "Rallied")
            if any(reaction_refusals(play.world, ally, BOOST)) or not can_go(ally, BOOST):
                continue
            if choose(play, ally, f"Boost after {mech.name}'s charge, as a reaction?", (NO, "boost")) != NO:
                play.then(move_freely, ally, ally.stat("speed") + added_by_gear(ally, "boost"), BOOST)
                take_reaction(play, ally, BOOST)


written("It has the Spaceborn EVA.", ids=("t_spaceborn",), rank=1)


class Eva(Talent):
    """Quick: it flies 3 and lands, for heat equal to its Size + 1. Water and zero gravity give no penalty."""

    ids = ("ms_spaceborn_1",)
    effects = ("on use: fly 3",)

    @on(AfterUse)
    def warm(self, play: Play, mech: Mech, use: AfterUse) -> None:
        heat_self(play, mech, Amount(bonus=ceil(mech.sheet.size) + 1))


class SeaLegs(Talent):
    """Once a round, it picks the direction in which an attack or a failed save moves it. That is offered at any unit's
    push or pull, so decline one that came another way. On clearing Prone it may move 2 freely."""

    ids = ("t_spaceborn",)
    rank = 2
    usually = "ask"
    script_accepts = False

    @on(BeforePush)
    def steer(self, play: Play, mech: Mech, force: BeforePush) -> BeforePush:
        question = "if an attack or a failed save moves it, pick the direction"
        if force.source is None or force.source is mech or not self.takes(play, mech, question):
            return force
        self.sign(play, mech, "picks the direction")
        play.then(slide, mech, force.spaces, force.source, mech)
        return force.avert()

    @on(AfterStatusEnd)
    def spring_up(self, play: Play, mech: Mech, end: AfterStatusEnd) -> None:
        if end.name == "prone" and preference(mech, self) != "never":
            self.do(play, mech, "move 2 freely", mech)


class Scrapper(Talent):
    """Once a round, a melee hit gives the target +1 Difficulty against knockback, Prone, Slowed and Immobilized, until
    the end of the scrapper's next turn."""

    ids = ("t_spaceborn",)
    rank = 3

    @on(BeforeDamageRoll)
    def unbalance(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        if roll.shot.kind == "melee" and not self.has_acted(mech) and preference(mech, self) != "never":
            self.note_acted(play, mech)
            self.sign(play, mech, f"throws {roll.target.name} off balance")
            put_mark(play, roll.target, mech, self, Timer(1, clock="owner"), "Off balance")
        return roll

    @on(BeforeCheck, to="any")
    def hinder(self, play: Play, mech: Mech, roll: BeforeCheck) -> BeforeCheck:
        at_stake = not {"knockback", "prone", "slowed", "immobilized"}.isdisjoint(roll.against)
        return roll.with_edge(-1, self.name) if at_stake and is_marked(roll.target, mech, self, "Off balance") else roll
