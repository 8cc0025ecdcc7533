"""Every Lancer command, in the order in which a card and the reference list them."""

from typing import Any

from scramline.game import Command
from scramline.lancer.commands import harm, reactor, turns

COMMANDS: tuple[type[Command[Any]], ...] = (
    turns.Turn, turns.EndTurn,
    harm.Damage, harm.Heat,
    reactor.Retry, reactor.Overcharge, reactor.Stabilize, reactor.ShutDown, reactor.Boot,
    reactor.Eject, reactor.Dismount, reactor.Mount, reactor.SelfDestruct,
    harm.Gain, harm.Clear, harm.Overshield, harm.Counter, harm.Meltdown,
    turns.EndFight, turns.Rest, turns.Repair, turns.FullRepair,
)  # fmt: skip
