"""The rules of Lancer."""

from scramline.lancer.game import Lancer

GAME = Lancer()

__all__ = ["GAME"]
