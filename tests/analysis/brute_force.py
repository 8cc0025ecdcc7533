"""The obvious, slow way to odds: play each line with every sequence of faces.

On the way it checks the two promises that the fast way relies on: `lasting` and `only_changes`.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from unittest.mock import patch

import msgspec

from scramline.game import Play, Unit
from scramline.scenario.running import Run
from scramline.scenario.schedule import schedule_of


class EveryFace:
    """Stands in for `Random`, and counts through every sequence of faces like an odometer."""

    def __init__(self):
        self.dice = []  # [face, sides]

    def __iter__(self):
        while True:
            self.used, self.chance = 0, Fraction(1)
            yield self
            while self.dice and self.dice[-1][0] == self.dice[-1][1]:
                self.dice.pop()
            if not self.dice:
                return
            self.dice[-1][0] += 1

    def randint(self, low, sides):
        if self.used == len(self.dice):
            self.dice.append([low, sides])
        self.used += 1
        self.chance /= sides
        return self.dice[self.used - 1][0]


def parts_of(world):
    owners = {None: world} | {unit.id: unit for unit in world.units}
    return {
        (key, name): value for key, owner in owners.items() for name, value in vars(owner).items() if name != "units"
    }


def held_to_its_parts(step):
    def checked(play, *args, **named):
        before = parts_of(play.world)
        told = len(play.events)
        step(play, *args, **named)
        assert not step.silent or len(play.events) == told, f"{step.__name__} is not silent"
        owner = args[0].id if args and isinstance(args[0], Unit) else None
        changed = {key for key, value in parts_of(play.world).items() if value != before.get(key)}
        assert changed <= {(owner, part) for part in step.only_changes}, f"{step.__name__} changed {changed}"
        assert not play.next_steps, f"{step.__name__} called `then`"

    return checked


def checked_then(play, step, /, *args, _then=Play.then, **named):
    _then(play, held_to_its_parts(step) if hasattr(step, "only_changes") else step, *args, **named)


def lasting_truths(game, world):
    fields = [field for field in game.fields.values() if field.lasting]
    return {(unit.name, f.name) for unit in world.units for f in fields if f.applies(unit) and f.get(unit)}


@patch.object(Play, "then", checked_then)
def after(game, worlds, act, restores=False):
    chances, kept = defaultdict(Fraction), {}
    for world, weight in worlds:
        lasting = set() if restores or game.has_item_rules(world) else lasting_truths(game, world)
        for dice in EveryFace():
            run = Run(game, world.draft(), dice)
            act(run)
            assert not lasting or lasting <= lasting_truths(game, run.world), f"one of {lasting} did not last"
            key = msgspec.json.encode(run.world)
            kept[key] = run.world
            chances[key] += weight * dice.chance
    return [(kept[key], chance) for key, chance in chances.items()]


def endings(scenario):
    """Each world that the scenario can end in, with its chance."""
    game = scenario.game
    worlds = [(scenario.world, Fraction(1))]
    for scheduled in schedule_of(scenario):
        restores = bool(scheduled.line and scheduled.line.command.restores)
        worlds = after(game, worlds, lambda run, scheduled=scheduled: run.follow(scheduled), restores)
    return worlds


def chances_of(game, worlds, unit, field):
    found = Counter()
    for world, chance in worlds:
        found[game.field(field).get(world.unit(unit))] += chance
    return dict(found)
