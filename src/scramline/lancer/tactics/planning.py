"""A unit's turn: where it goes, what it does, and in which order."""

from collections.abc import Collection
from typing import Any, NamedTuple

from scramline.game import Command
from scramline.game.legality import refusal_of
from scramline.grid import Cell
from scramline.lancer.commands.moves import Boost, Move
from scramline.lancer.commands.reactor import Boot, Overcharge, Retry
from scramline.lancer.map.movement.routes import Mover, Route
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.rules.actions import Action, deeds, pay, unit_refusals
from scramline.lancer.rules.combat.overwatch import threatening
from scramline.lancer.sitreps.actions import ExtractObjective
from scramline.lancer.sitreps.zones import cells_of, is_inside, is_player
from scramline.lancer.tactics.deeds import Deed, Deeds
from scramline.lancer.tactics.ground import Ground, Stance
from scramline.lancer.tactics.objectives import objective_for
from scramline.lancer.tactics.picking import Picker
from scramline.lancer.tactics.situation import Situation
from scramline.tactics.tempers import LEANINGS

OVERWATCH_GAP = 3  # few weapons threaten further


class Going(NamedTuple):
    """A move or a Boost."""

    command: Move
    route: Route
    end: Stance


class Planner:
    """Plans what is left of the open turn, in a draft of its own in which it moves the unit about."""

    def __init__(self, world: LancerWorld, mech: Mech, temper: str, avoid: Collection[Command[Any]] = ()) -> None:
        self.world, self.mech, self.avoid, self.start = world, mech, avoid, mech.at
        self.seen = Situation(world, mech, LEANINGS[temper or mech.sheet.temper])
        self.objective = objective_for(world, mech) if world.map else None
        self.commands: list[Action] = []
        self.deeds: list[Deed] = []
        self.path: list[Cell] = []
        self.acts_from = mech.at
        self.fled = False  # from a blast
        self._plan()

    def _plan(self) -> None:
        world, mech = self.world, self.mech
        if mech.has("shut down"):
            self._try(Boot(unit=mech.name))
        if any(unit_refusals(world, mech)) or (world.map and mech.at is None):
            return
        if mech.retry_countdown is not None:
            self._try(Retry(unit=mech.name))
        if world.escort == mech.id and self._try(ExtractObjective(unit=mech.name)):
            return
        if mech.has("prone"):
            self._try(Move(unit=mech.name))
        if world.map:
            self._on_a_map()
        else:
            options = self._deeds(self.seen.share * sum(foe.danger for foe in self.seen.foes))
            self._act(options.protocol(moving=False), options.best(world.actions.quick))
        exits = cells_of(world, world.sitrep.extraction) if world.sitrep and is_player(world, mech) else frozenset()
        if (
            world.escort == mech.id
            and is_inside(world, mech, exits)
            and ExtractObjective(unit=mech.name) not in self.avoid
        ):
            self.commands.append(ExtractObjective(unit=mech.name))

    def _try(self, command: Action) -> bool:
        if command in self.avoid or refusal_of(command, self.world):
            return False
        self._commit(command)
        return True

    def _commit(self, command: Action) -> None:
        self.commands.append(command)
        pay(self.world, self.mech, *command.bill(self.world))

    def _deeds(self, incoming: float, moving: bool = False) -> Picker:
        return Picker(Deeds(self.seen, moving or bool(deeds(self.world)), incoming), self.avoid)

    def _act(self, protocol: list[Deed], chosen: list[Deed]) -> None:
        self.commands[:0] = [deed.command for deed in protocol]
        self.commands += [deed.command for deed in chosen]
        self.deeds += protocol + chosen
        self.acts_from = self.mech.at

    def _on_a_map(self) -> None:
        """It moves and then acts, or acts and then moves. It Boosts if that is better than what it could do instead."""
        world, mech = self.world, self.mech
        assert mech.at
        ground = Ground(self.seen, self.objective, min(2, world.actions.quick + world.actions.granted))
        here = ground.judge(mech.at)
        self.fled = ground.in_a_blast(mech.at)
        first, last = self._moves(Move, ground, here)
        if first and last and here.offence + last.end.safety >= first.end.worth - 0.05 and here.offence:
            first = None  # its best is to be done from here
        elif first and self._has_ordnance(here, first.end):
            first = None
        stance = first.end if first else here
        if first:
            mech.at, last = stance.cell, None
        options = self._deeds(stance.incoming, moving=bool(first))
        chosen = options.best(world.actions.quick)
        onward = None if last else self._boost(stance, chosen)
        if onward:
            self._go(first)
            self._go(onward)
            self._act([], self._deeds(onward.end.incoming).best(world.actions.quick))
            return
        protocol = options.protocol(moving=bool(first or last))  # the rules allow one only before the move is paid for
        self._go(first)
        self._act(protocol, chosen)
        self._go(last)

    def _has_ordnance(self, here: Stance, there: Stance) -> bool:
        """Whether it has a weapon that fires only before it moves, and a shot from here."""
        ordnance = any(means.weapon and means.weapon.tagged("ordnance") for means in self.seen.weapons)
        return ordnance and here.offence >= 0.6 * there.offence > 0 and not (self.fled or deeds(self.world))

    def _go(self, move: Going | None) -> None:
        if move:
            self.commands.append(move.command)
            pay(self.world, self.mech, move.command.cost, move.command.title())
            self.path += [step.at for step in move.route.way.legs()]
            self.mech.at = move.end.cell

    def _boost(self, stance: Stance, chosen: list[Deed]) -> Going | None:
        world, mech = self.world, self.mech
        if not world.actions.quick:
            return None
        ground = Ground(self.seen, self.objective, world.actions.quick - 1)
        far = self.objective and self.objective.spaces[stance.cell] > 0
        short = not self.objective and not any(deed.fires for deed in chosen)
        if world.escort == mech.id or not (far or short or ground.in_a_blast(stance.cell)):
            return None
        stay = ground.judge(stance.cell)
        onward, _ = self._moves(Boost, ground, stay)
        extra = next((n for n, deed in enumerate(chosen) if isinstance(deed.command, Overcharge)), len(chosen))
        instead = sum(deed.worth for deed in chosen[:extra] if deed.cost != "free")
        return onward if onward and (not instead or onward.end.worth > stay.safety + instead) else None

    def _moves(self, kind: type[Move], ground: Ground, here: Stance) -> tuple[Going | None, Going | None]:
        """The move to make before acting, and the one to make after, where either is better than staying."""
        world, mech, seen = self.world, self.mech, self.seen
        stays = not (seen.leanings.moves or ground.in_a_blast(here.cell))
        if stays or any(kind.general_refusals(world, mech)) or any(type(command) is kind for command in self.avoid):
            return None, None
        if not (seen.foes or self.objective or ground.blasts):
            return None, None
        order = kind(unit=mech.name).orders(world)[0]
        reach = max((means.reach for means in seen.weapons or seen.attacks), default=1)
        hunting = not (self.objective or ground.blasts)
        if hunting and all(gaps[here.cell] > reach + order.spaces for gaps in ground.gaps.values()):
            return self._approach(kind, ground), None
        if not (routes := Mover(world, mech, order).everywhere()):
            return None, None
        close = [foe for foe, gaps in ground.gaps.items() if gaps[here.cell] <= OVERWATCH_GAP]
        toll = sum(foe.threats[0][0] for foe in close if foe.threats and threatening(world, foe.unit, mech))
        acting, ending = ground.best(routes, toll * min(1, 2 * seen.leanings.caution))
        if hunting and not (acting.offence or here.offence):
            return self._approach(kind, ground), None

        def move(stance: Stance) -> Going:
            return Going(kind(unit=mech.name, x=stance.cell[0], y=stance.cell[1]), routes[stance.cell], stance)

        # A flyer that stays still falls.
        restless = mech.altitude and "hover" not in mech.sheet.mobility and not world.actions.moved and kind is Move
        before = move(acting) if acting.worth > here.worth or restless else None
        return before, move(ending) if ending.safety > here.safety and (here.offence or not before) else None

    def _approach(self, kind: type[Move], ground: Ground) -> Going | None:
        """With no shot to be had, it takes the rules' own way round whatever lies between."""
        nearest = min(ground.gaps, key=lambda foe: ground.gaps[foe][self.mech.at or (0, 0)])
        within = 1 if nearest.unit.has("hidden") else ground.range
        command = kind(unit=self.mech.name, toward=nearest.unit.name, within=within)
        if not (planned := command.planned(self.world)):
            return None
        return Going(command, planned[1], ground.judge(planned[1].way.leg.at))
