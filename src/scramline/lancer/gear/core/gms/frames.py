"""Frames of GMS."""

from scramline.lancer.effects.playing import written

EVEREST = "mf_standard_pattern_i_everest"
written(
    "Using it makes the next quick action free, once in a fight.",
    "once a fight, on use: free action",
    ids=(f"{EVEREST}.initiative",),
    signs="makes its next quick action free",
)
written(
    "While it runs, +1 Accuracy on attacks, checks and saves, and one Boost in each of its turns is free.",
    "always if core_active: accuracy 1",
    "on use or turn start if core active: free boost",
    ids=(f"{EVEREST}.core",),
    signs="makes a Boost free",
)
