"""Who decides next in Traveller. A round is simultaneous, so everyone does, and the referee says when it ends."""

from scramline.game import Game
from scramline.game.decisions import Decision
from scramline.game.legality import legal_commands, refusal_of
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.rules.cautions import TravellerCommand
from scramline.traveller.rules.rounds import EndRound


def decisions(game: Game[TravellerWorld, Combatant], world: TravellerWorld) -> list[Decision]:
    """A unit may also do nothing, which takes no command."""
    found = []
    for unit in world.present():
        usual = (command for command in legal_commands(game, world, unit) if isinstance(command, TravellerCommand))
        forms = (form for command in usual for form in command.variants(world))
        if options := tuple(form for form in forms if not refusal_of(form, world)):
            found.append(Decision(unit.side, (unit.name,), options))
    if EndRound.offered(world, None):
        found.append(Decision("", (), (EndRound(),)))
    return found
