"""Classic Traveller mechs, after "Simple Mechs for Classic Traveller" by Martin Bentley (CC BY 4.0)."""

from scramline.traveller.game import Traveller

GAME = Traveller()
