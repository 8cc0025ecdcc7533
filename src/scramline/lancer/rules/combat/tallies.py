"""Counts of a unit's hits, which no rule reads: they are there for questions and conditions."""

from scramline.game import only_changes
from scramline.lancer.model.attack_dice import AttackResult
from scramline.lancer.model.state import Mech, Play


def score(play: Play, attacker: Mech, result: AttackResult) -> None:
    """Count an attack roll that has hit."""
    play.then(_count_hit, attacker)
    if result == AttackResult.CRITICAL:
        play.then(_count_crit, attacker)


@only_changes("hits_scored", silent=True)
def _count_hit(play: Play, attacker: Mech) -> None:
    attacker.hits_scored += 1


@only_changes("crits_scored", silent=True)
def _count_crit(play: Play, attacker: Mech) -> None:
    attacker.crits_scored += 1
