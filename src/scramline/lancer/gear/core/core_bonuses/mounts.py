"""Core bonuses that are picked for a mount or a weapon."""

from scramline.lancer.effects.playing import written

written("+1 Accuracy for the weapons of one mount, which is in their figures.", ids=("cb_auto_stabilizing_hardpoints",))
written(
    "Once a round, a hit with one weapon adds 1d6 bonus damage.",
    "once a round, may, on hit if this weapon: bonus 1d6",
    ids=("cb_overpower_caliber",),
    usually="always",
)
