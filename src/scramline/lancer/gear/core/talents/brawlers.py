"""Talents for melee, and for any attack."""

from scramline.lancer.effects.playing import written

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
