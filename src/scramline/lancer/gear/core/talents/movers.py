"""Talents for moving: Ace and Juggernaut."""

from collections.abc import Iterator, Mapping

from scramline.chance import Amount
from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.grid.shapes import line
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.talents.common import Talent, foes_of, friends_of, table_names, table_says
from scramline.lancer.map.attacks import objects
from scramline.lancer.map.bodies import body_at, body_of
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.movement.mobility import BOOST, MOVE, mobility_of
from scramline.lancer.map.movement.moves import begin, can_go
from scramline.lancer.map.movement.planning import route_of
from scramline.lancer.map.movement.routes import Order
from scramline.lancer.map.placing import free_cells, nearest_room, pick_cell, relocate
from scramline.lancer.model.dice import half
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.actions import cost_refusals, pay, take_reaction
from scramline.lancer.rules.areas import standing_around
from scramline.lancer.rules.conditions import reveal
from scramline.lancer.rules.heat import take_heat
from scramline.lancer.rules.marks import THIS_TURN, Timer, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.kinds import (
    AfterAction,
    AfterHit,
    AfterMiss,
    AfterMove,
    AfterPush,
    AfterUse,
    BeforeCheck,
    BeforeDamageRoll,
    TurnEnd,
)
from scramline.lancer.triggers.rules import Aim, agrees, on, preference

RAMMED = "Rammed"


def _is_flying(play: Play, mech: Mech) -> bool:
    """With no map, the table is asked about a unit that can fly."""
    if mech.altitude or play.world.map:
        return mech.altitude > 0
    return _can_fly(play, mech) and table_says(play, mech, f"Is {mech.name} flying?", default=True)


def _can_fly(play: Play, mech: Mech, move: str = MOVE) -> bool:
    return not (mobility_of(play.world, mech, move).isdisjoint(("fly", "hover")) or mech.has("prone"))


class Acrobatics(Talent):
    """In flight: +1 Accuracy on Agility checks and saves, and it may react to a miss by flying 2."""

    ids = ("t_ace",)
    rank = 1
    usually = "ask"
    script_accepts = False
    automatic = ("Acrobatics",)

    @on(BeforeCheck)
    def bank(self, play: Play, mech: Mech, roll: BeforeCheck) -> BeforeCheck:
        return roll.with_edge(1, self.name) if roll.skill == "agility" and _is_flying(play, mech) else roll

    @on(AfterMiss, to="self")
    def dodge(self, play: Play, mech: Mech, miss: AfterMiss) -> None:
        if not (self.can_react(play, mech, "Acrobatics") and can_go(mech, self.name) and _is_flying(play, mech)):
            return
        if agrees(play, mech, self, "react by flying 2", default=False):
            self.do(play, mech, "fly 2", mech)
            take_reaction(play, mech, "Acrobatics")


class Afterburners(Talent):
    """A Boost in flight may go 1d6 further, for half that in heat."""

    ids = ("t_ace",)
    rank = 2
    usually = "ask"

    @on(AfterAction)
    def burn(self, play: Play, mech: Mech, action: AfterAction) -> None:
        if action.action != BOOST or not can_go(mech, BOOST) or preference(mech, self) == "never":
            return
        flies = _can_fly(play, mech, BOOST) or _is_flying(play, mech)  # a Boost may skim the ground
        if flies and agrees(play, mech, self, "if the Boost was flown, fly 1d6 more, for half that in heat", False):
            spaces = play.total(mech, "Afterburners", Amount(1))
            self.do(play, mech, f"fly {spaces}", mech)
            play.then(take_heat, mech, half(spaces), True)


class Supersonic(Talent):
    """It spins up, and ends its turn in flight by naming a unit within its Speed. As that unit's turn ends, it may
    react by flying freely to its side, however far."""

    ids = ("t_ace",)
    rank = 3
    usually = "ask"
    automatic = ("Supersonic",)
    effects = ('on use "Spin Up Thrusters": mark "Spun up" this turn',)

    @on(TurnEnd, to="any")
    def pursue(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        unit = end.target
        if unit is not mech:
            if is_marked(unit, mech, self, "Quarry") and not unit.destroyed:
                self._close_in(play, mech, unit)
        elif is_marked(mech, mech, self, "Spun up") and _is_flying(play, mech):
            units = (*foes_of(play, mech), *friends_of(play, mech))
            if quarry := self.pick(play, mech, "whom does it follow", units, mech.stat("speed")):
                self.unmark_all(play, mech, "Quarry")
                put_mark(play, quarry, mech, self, Timer(1, clock="owner"), "Quarry")

    def _close_in(self, play: Play, mech: Mech, quarry: Mech) -> None:
        world = play.world
        if not (self.can_react(play, mech, "Supersonic") and can_go(mech, self.name)):
            return
        cells = free_cells(world, quarry, 1, mech.sheet.size) if world.map and quarry.at else []
        cells = [cell for cell in cells if not ground_of(world)[cell].sealed]
        if (world.map and not cells) or not agrees(play, mech, self, f"fly to {quarry.name}'s side", default=True):
            return
        if cell := pick_cell(play, mech, f"Where does {mech.name} fly to?", cells):
            mech.altitude = quarry.altitude
            relocate(world, mech, nearest_room(world, mech, cell) or cell, quarry.altitude)
            announce(play, AfterMove(mech))
        self.sign(play, mech, f"takes it to {quarry.name}'s side")
        take_reaction(play, mech, "Supersonic", once_a_round=True)


written(
    "After a Boost, its next Ram before its next turn has +1 Accuracy, and pushes 2 further.",
    'on boost: mark "Momentum" turns 1 start',
    'on attack if ram and marked "Momentum": accuracy 1; knockback 2; unmark "Momentum"',
    ids=("t_juggernaut",),
    rank=1,
    signs="gathers momentum",
)


class KineticMassTransfer(Talent):
    """Once a round, a target Rammed into terrain takes 1d6, or a unit that it hits saves with Hull or is Prone."""

    ids = ("t_juggernaut",)
    rank = 2

    @on(BeforeDamageRoll)
    def note_ram(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        if roll.shot.name == "Ram" and not (roll.shot.weapon or self.has_acted(mech)):
            put_mark(play, roll.target, mech, self, THIS_TURN, RAMMED)
        return roll

    @on(AfterPush, by="self")
    def collide(self, play: Play, mech: Mech, pushed: AfterPush) -> None:
        if pushed.collided and is_marked(pushed.target, mech, self, RAMMED):
            self._crash(play, mech, pushed.target, pushed.into)

    @on(AfterHit)
    def finish(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        target = hit.target
        if not is_marked(target, mech, self, RAMMED):
            return
        remove_mark(play, target, mech, self, RAMMED)
        if not play.world.map:
            names = [unit.name for unit in standing_around(play, target) if unit is not mech]
            title, options = f"What is {target.name} Rammed into?", ("nothing", "terrain", *names)
            into = play.choose(Choice(unit=mech.name, title=title, options=options, default=options[:1], by_gm=True))
            if into != "nothing":
                self._crash(play, mech, target, play.world.unit(into) if into in names else None)

    def _crash(self, play: Play, mech: Mech, target: Mech, into: Mech | None) -> None:
        self.note_acted(play, mech)
        self.sign(play, mech, "makes it a crash")
        if into and not into.sheet.solid:
            self.do(play, mech, "save hull gain prone", into)
        else:
            self.do(play, mech, "damage 1d6 kinetic", target)


class UnstoppableForce(Talent):
    """Once a round, `use` it at a cell to Boost its full Speed that way, freely, for 1d3+3 heat. It deals 20 AP to
    solids in its path, and units no larger that it runs through save with Hull or are Prone."""

    ids = ("t_juggernaut",)
    rank = 3
    actions = (ItemAction(name="Unstoppable Force", activation="free", frequency="1/round", heat="1d3+3"),)
    aims: Mapping[str, Aim] = {"": Aim("cell")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        yield from cost_refusals(world, owner, "quick", BOOST)
        if not can_go(owner, BOOST):
            yield Refusal(f"{owner.name} cannot Boost now")
        if world.map and not (owner.at and use.cell and use.cell != owner.at):
            yield Refusal("name a cell to charge toward, after `at`", firm=True)

    @on(AfterUse)
    def charge(self, play: Play, mech: Mech, use: AfterUse) -> None:
        pay(play.world, mech, "quick", BOOST)
        if play.world.map and mech.at and use.cell:
            run_down = self._run(play, mech, line(play.world.map.grid, mech.at, use.cell, mech.stat("speed")))
        else:
            self.do(play, mech, "move speed freely", mech)
            small = (unit for unit in standing_around(play, mech) if unit.sheet.size <= mech.sheet.size)
            run_down = table_names(play, mech, f"Whom does {mech.name} run through?", small)
        self.do(play, mech, "save hull gain prone", *run_down)
        announce(play, AfterAction(mech, action=BOOST))
        reveal(play, mech)

    def _run(self, play: Play, mech: Mech, cells: tuple[Cell, ...]) -> list[Mech]:
        """Gives those whom it passes through."""
        world, path, met = play.world, [], []
        floor = body_of(ground_of(world), mech).z
        for cell in cells:
            filled = body_at(ground_of(world), cell, mech.sheet.size, mech.flipped).cells
            if not all(each in ground_of(world) for each in filled):
                break
            for wall in (each for each in filled if ground_of(world)[each].height > floor):
                objects.damage(play, mech, wall, Hit(ap=True).plus("kinetic", 20))
            ground = ground_of(world)
            there = [u for u in standing_around(play, mech) if u.at and set(filled) & set(body_of(ground, u).cells)]
            there = [unit for unit in there if body_of(ground, unit).z < floor + mech.sheet.size]
            solids = [unit for unit in there if unit.sheet.solid]
            self.do(play, mech, "damage 20 kinetic ap", *solids)
            stands = any(unit.hp > 20 if unit in solids else unit.sheet.size > mech.sheet.size for unit in there)
            if stands or any(ground[each].height > floor for each in filled):
                break
            path.append(cell)
            met.append([unit for unit in there if unit not in solids])
        granted: tuple[Mobility, ...] = ("pass through", "ignore difficult", "ignore engagement", "ignore reactions")
        for end in range(len(path), 0, -1):
            order = Order(name=self.name, spaces=end, via=tuple(path[: end - 1]), to=path[end - 1], granted=granted)
            if route_of(world, mech, order):
                play.then(begin, mech, order)
                return list({unit.id: unit for units in met[:end] for unit in units}.values())
        return []
