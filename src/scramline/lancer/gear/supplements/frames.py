"""Frames of the supplements."""

from scramline.lancer.effects.playing import written

written(
    "Until the end of its next turn, allies in sight resist all damage and heat, with +1 Accuracy on checks and saves.",
    "on use: allies within sight resist damage heat your turns 1; "
    "allies within sight accuracy 1 on check save your turns 1",
    ids=("mf_sagarmatha.core",),
    signs="rallies its allies",
)
