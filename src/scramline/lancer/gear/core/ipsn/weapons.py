"""Weapons of IPS-N."""

from scramline.lancer.effects.playing import written

written(
    "A critical hit forces a Hull save against Stunned.",
    "on crit: target save hull gain stunned turns 1",
    ids=("mw_catalytic_hammer",),
)
