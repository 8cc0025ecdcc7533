"""What a shot is worth, by the rules' own throw and their own damage. To beat an enemy is worth 1."""

from functools import lru_cache
from typing import Any

from msgspec import structs

from scramline.chance import Throw
from scramline.game import Play
from scramline.tactics.trials import trials
from scramline.traveller.model.ranges import range_between
from scramline.traveller.model.sheet import Options, Sheet
from scramline.traveller.model.state import RESULTS, SMALL_ARMS_PER_ROLL, Combatant, TravellerWorld
from scramline.traveller.model.weapons import MOST_DM
from scramline.traveller.rules import armoury
from scramline.traveller.rules.movement import FURTHEST
from scramline.traveller.rules.rounds import end_round
from scramline.traveller.rules.shots import Shot, throw, to_hit

RUNS = 24
WEAR = 0.7  # what all the damage short of beating a unit is worth
OTHER_HIT = 0.04  # one that brings a mech no nearer to being beaten
CONDITION = ("body", "small_arms", *(f"{result}_hits" for result in RESULTS))


def chance_to_hit(options: Options, firer: Combatant, target: Combatant, shot: Shot, neighbour: bool = False) -> float:
    """Of one throw; 0 if it cannot be made."""
    if shot.weapon.at(range_between(firer, target)) is None:
        return 0
    return _chance(to_hit(options, firer, target, shot, neighbour))


@lru_cache(maxsize=8192)
def _chance(roll: Throw) -> float:
    ways = roll.ways()
    return ways.to.get(True, 0) / ways.out_of


def worth_of_a_hit(options: Options, firer: Combatant, target: Combatant, shot: Shot) -> float:
    condition = tuple(getattr(target, part) for part in CONDITION)
    return _worth(options, firer.sheet, target.sheet, condition, structs.replace(shot, pp=0, dm=MOST_DM))


@lru_cache(maxsize=8192)
def _worth(options: Options, firer: Sheet, sheet: Sheet, condition: tuple[Any, ...], shot: Shot) -> float:
    own, target = armoury.fresh(1, "Firer", firer), armoury.fresh(2, "Target", sheet)
    for part, value in zip(CONDITION, condition, strict=True):
        setattr(target, part, value)
    while shot.weapon.at(range_between(own, target)) is None:
        target.band += 1
        if target.band > FURTHEST:  # it fires only in contact
            return 0
    world = TravellerWorld(options=options, units=(own, target), phase="fire")
    return sum(run.chance * _harm(target, run.world.units[1]) for run in trials(world, _land, shot, runs=RUNS))


def _land(play: Play[TravellerWorld], shot: Shot) -> None:
    play.then(throw, play.world.units[0], play.world.units[1], shot, False)
    play.then(end_round)


def _harm(before: Combatant, after: Combatant) -> float:
    if after.beaten:
        return 1
    wounds = 1 - sum(after.body) / sum(before.body)
    if not before.is_mech:
        return WEAR * wounds
    hits = sum(after.hits(result) - before.hits(result) for result in RESULTS)
    hits_begun = (after.small_arms - before.small_arms) / SMALL_ARMS_PER_ROLL
    return WEAR * max(wounds, 1 - after.toughness[0] / before.toughness[0]) + OTHER_HIT * (hits + max(0, hits_begun))
