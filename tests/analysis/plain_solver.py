"""The obvious, slow way to the best value: a recursion over whole worlds, which shares nothing with the solver."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

import msgspec

from scramline.game import fold
from scramline.game.live import LivePlay
from scramline.scenario.schedule import schedule_of
from scramline.scenario.steps import attempt


class Branching(LivePlay):
    """Takes one way through the dice, and lists the ways not taken. Dice rolled ahead show their faces at once."""

    def __init__(self, world, route, untried):
        super().__init__(world)
        self.route, self.untried, self.taken, self.chance = route, untried, (), Fraction(1)

    def pick(self, ways):
        if len(self.taken) == len(self.route):
            self.untried += [(*self.taken, other) for other in range(1, len(ways))]
            self.route += (0,)
        self.taken = self.route[: len(self.taken) + 1]
        value, chance = ways[self.taken[-1]]
        self.chance *= chance
        return value

    def roll(self, unit, roll):
        return self.pick(readings(roll))

    def draw(self, unit, roll, dice):
        return tuple(self.pick([(face + 1, Fraction(1, sides)) for face in range(sides)]) for sides in dice)

    def choose_many(self, choice):
        return choice.answered(())[0]


@cache
def readings(roll):
    ways = roll.ways()
    return [(reading, Fraction(count, ways.out_of)) for reading, count in ways.to.items() if count]


def best_value(scenario, score, side, maximize):
    schedule, worlds = list(schedule_of(scenario)), {}

    def key_of(world):
        worlds[key := msgspec.json.encode(world)] = world
        return key

    def after(key, number, step, *args):
        found, untried = defaultdict(Fraction), [()]
        while untried:
            play = Branching(worlds[key].draft(), untried.pop(), untried)
            play.world.plan_round = number
            play.run(step, *args)
            found[key_of(play.world)] += play.chance
        return found.items()

    @cache
    def before_step(place, key):
        if place == len(schedule):
            return score(worlds[key])
        step, number = schedule[place].step, schedule[place].round
        ends = after(key, number, step[0], *step[1]) if step else [(key, 1)]
        return sum(chance * before_line(place, end) for end, chance in ends)

    @cache
    def before_line(place, key):
        line, values = schedule[place].line, []
        for option in line.options if line else ():
            refusals = []
            if not option.condition or option.condition.holds(worlds[key]):
                ends = after(key, schedule[place].round, attempt, option, lambda *why, kept=refusals: kept.append(why))
                if not refusals:
                    values.append(sum(chance * before_step(place + 1, end) for end, chance in ends))
        if len(values) < 2:
            return values[0] if values else before_step(place + 1, key)
        ours = fold(worlds[key].unit(line.command.unit).side) == fold(side)
        return max(values) if ours == maximize else min(values)

    return before_step(0, key_of(scenario.world))
