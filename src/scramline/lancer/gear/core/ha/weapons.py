"""Weapons of Harrison Armory."""

from scramline.lancer.effects.playing import written

written(
    "A hit is followed by an attack on each unit next to the target, for no heat and no bonus damage.",
    "on hit: all within 1 of target attack no bonus",
    ids=("mw_annihilator",),
)
