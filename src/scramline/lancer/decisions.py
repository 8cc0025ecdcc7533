"""Who decides next in Lancer: the unit whose turn it is, or else the side that should pick one."""

from scramline.game import Game
from scramline.game.decisions import Decision
from scramline.game.legality import legal_commands
from scramline.lancer.commands.maneuvers import Free
from scramline.lancer.commands.turns import EndTurn, Turn
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.rules.actions import Action
from scramline.lancer.rules.turns import next_up


def decisions(game: Game[LancerWorld, Mech], world: LancerWorld) -> list[Decision]:
    """What befalls a unit, and what only keeps its books, is not among its options."""
    if mech := world.acting:
        actions = [command for command in legal_commands(game, world, mech) if isinstance(command, Action)]
        options = [action for action in actions if action.opens_turn(world) and not isinstance(action, Free)]
        return [Decision(mech.side, (mech.name,), (*options, EndTurn()))]
    if units := next_up(world):
        names = tuple(unit.name for unit in units)
        return [Decision(units[0].side, names, tuple(Turn(unit=name) for name in names))]
    return []
