"""Every Lancer command, in the order in which a card and the reference list them."""

from typing import Any

from scramline.game import Command
from scramline.lancer.commands import (
    calls,
    harm,
    holds,
    maneuvers,
    marking,
    mines,
    moves,
    on_foot,
    reactor,
    staging,
    turns,
)
from scramline.lancer.commands.combat import attacks, brawls, saved, tech
from scramline.lancer.commands.items import homebrew, lent, recall, systems

COMMANDS: tuple[type[Command[Any]], ...] = (
    turns.Turn, turns.EndTurn,
    harm.Damage, harm.Heat,
    reactor.Retry, reactor.Overcharge, reactor.Stabilize, reactor.ShutDown, reactor.Boot,
    saved.Attack, attacks.Skirmish, attacks.Barrage, attacks.Overwatch,
    tech.Invade, tech.LockOn, tech.Bolster, tech.Scan, tech.FullTech,
    systems.Use, systems.CorePower, systems.Deploy, recall.Recall, lent.Take,
    moves.Move, moves.Boost, brawls.Ram, brawls.Grapple, brawls.Improvise, maneuvers.Hide, maneuvers.Search,
    maneuvers.Prepare, maneuvers.Disengage, on_foot.Reload, on_foot.Jockey, maneuvers.Free, maneuvers.Act,
    holds.Release, holds.BreakFree, holds.Wrestle, mines.FindMines, mines.Disarm,
    systems.Prefer, saved.Remember, saved.Forget, calls.Check, calls.Save,
    reactor.Eject, reactor.Dismount, reactor.Mount, reactor.SelfDestruct,
    harm.Gain, harm.Clear, harm.Overshield, harm.Counter, harm.Meltdown,
    marking.PutMark, marking.Resist, marking.Unmark,
    homebrew.WriteEffect, homebrew.Equip, homebrew.Unequip,
    turns.EndFight, turns.Rest, turns.Repair, turns.FullRepair,
    staging.Place, staging.LayMine, staging.LayArea, staging.TakeAway,
)  # fmt: skip
