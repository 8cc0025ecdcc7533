"""Where authority.py finds the state."""

from scramline.traveller.model.state import Combatant, TravellerWorld

Fight = TravellerWorld
__all__ = ["Combatant", "Fight"]
