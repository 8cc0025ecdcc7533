"""Talents for melee, and for any attack."""

from scramline.lancer.effects.playing import WrittenRule, written
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.counters import find_counter
from scramline.lancer.triggers.kinds import BeforeAttackRoll
from scramline.lancer.triggers.rules import on

written(
    "A critical hit on a natural 20 deals its most damage.",
    "on crit if natural 20: maximum damage",
    ids=("t_brutal",),
    rank=1,
    order=2,
)
written("Critical hits knock back 1.", "on crit: knockback 1", ids=("t_brutal",), rank=2)
written(
    "Once a round, a hit with a Heavy or Superheavy melee weapon swings at another enemy in Threat, for half damage.",
    "once a round, may, on hit if melee and heavy or superheavy: one other enemy within threat attack half",
    ids=("t_executioner",),
    rank=1,
    usually="always",
)


class Relentless(WrittenRule):
    """Each miss adds +1 Accuracy to its next attack rolls, until one hits."""

    ids = ("t_brutal",)
    rank = 3
    signs = "keeps count"
    effects = ('on miss: counter "Brutal Die"', 'on hit if counter "Brutal Die" 1: counter "Brutal Die" to 0')

    @on(BeforeAttackRoll)
    def press_on(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        _, misses = find_counter(mech, "Brutal Die")
        return roll.with_edge(misses, self.name) if misses else roll
