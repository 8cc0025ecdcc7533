"""The obvious, slow way to odds: play each line with every sequence of faces."""

from collections import Counter, defaultdict
from fractions import Fraction

import msgspec

from scramline.scenario.running import Run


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


def after(game, worlds, act):
    chances, kept = defaultdict(Fraction), {}
    for world, weight in worlds:
        for dice in EveryFace():
            run = Run(game, world.draft(), dice)
            act(run)
            key = msgspec.json.encode(run.world)
            kept[key] = run.world
            chances[key] += weight * dice.chance
    return [(kept[key], chance) for key, chance in chances.items()]


def endings(scenario):
    """Each world that the scenario can end in, with its chance."""
    game = scenario.game
    acts = [lambda run, line=line: run.line(line) for line in scenario.script]
    acts.append(lambda run: run.step(game.close_script))
    for number in range(1, scenario.plan_rounds + 1):
        acts.append(lambda run, number=number: setattr(run.world, "plan_round", number))
        acts.append(lambda run: run.step(game.open_round))
        acts += [lambda run, line=line: run.line(line, planned=True) for line in scenario.plan]
        acts.append(lambda run: run.step(game.close_round))
    worlds = [(scenario.world, Fraction(1))]
    for act in acts:
        worlds = after(game, worlds, act)
    return worlds


def chances_of(game, worlds, unit, field):
    found = Counter()
    for world, chance in worlds:
        found[game.field(field).get(world.unit(unit))] += chance
    return dict(found)
