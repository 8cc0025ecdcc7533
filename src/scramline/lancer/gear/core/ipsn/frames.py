"""Frames of IPS-N."""

from scramline.lancer.effects.playing import written

written("+1 Accuracy on attacks that are reactions.", "on attack if reaction: accuracy 1", traits=("sentinel",))
written(
    "An attacker within 3 first takes 1 AP kinetic, or 3 while the core power runs.",
    "on being targeted if not core active and attacker within 3: attacker damage 1 kinetic ap",
    "on being targeted if core active and attacker within 3: attacker damage 3 kinetic ap",
    ids=("mf_vlad.shrike_armor",),
    signs="pricks the attacker",
)
