"""Talents for ranged weapons."""

from scramline.lancer.effects.playing import written

written(
    "Steadying its aim roots it until its next turn starts, for +1 Accuracy with Rifles.",
    'on use "Steady Aim": gain immobilized turns 1 start; mark turns 1 start',
    "on attack if marked and rifle: accuracy 1",
    ids=("t_crack_shot",),
    rank=1,
    signs="steadies its aim",
)
written(
    "+1 Accuracy with CQB weapons within 3.",
    "on attack if cqb and target within 3: accuracy 1",
    ids=("t_vanguard",),
    rank=1,
)
written(
    "CQB weapons ignore cover within 3.",
    "on attack if cqb and target within 3: ignore cover",
    ids=("t_vanguard",),
    rank=2,
)
written(
    "Once a round, a critical hit with a Nexus forces a Systems save against Impaired and Slowed.",
    "once a round, on crit if nexus: target save systems gain impaired slowed turns 1",
    ids=("t_centimane",),
    rank=1,
    replaced_at=3,
)
