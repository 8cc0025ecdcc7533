"""Who decides next in Traveller. A round is simultaneous, so everyone does, and the referee says when it ends."""

from scramline.game import Game
from scramline.game.decisions import Decision
from scramline.game.legality import legal_commands
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.rules.cautions import TravellerCommand
from scramline.traveller.rules.rounds import EndRound


def decisions(game: Game[TravellerWorld, Combatant], world: TravellerWorld) -> list[Decision]:
    """A unit may also do nothing, which takes no command."""
    found = []
    for unit in world.present():
        commands = legal_commands(game, world, unit)
        if options := tuple(command for command in commands if isinstance(command, TravellerCommand)):
            found.append(Decision(unit.side, (unit.name,), options))
    if EndRound.offered(world, None):
        found.append(Decision("", (), (EndRound(),)))
    return found
