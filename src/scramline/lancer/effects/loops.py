"""Finding, before it is played, an effect that is sure to set itself off again."""

from scramline.errors import EndlessError
from scramline.lancer.effects.deeds import Effect
from scramline.lancer.effects.happenings import Gaining, Happening, Harm
from scramline.lancer.effects.vocabulary import Moment
from scramline.lancer.triggers import kinds as k


def check_it_ends(effect: Effect) -> None:
    """A chain of several effects, or one that a test or a save may end, is found only when a command starts it."""
    if effect.once_a or effect.offer or effect.price or effect.tests or effect.whose in ("ally", "enemy"):
        return
    for moment in effect.moments:
        if any(isinstance(deed, Happening) and _brings(deed, moment) for deed in effect.deeds):
            raise EndlessError("this effect would set itself off without end: give it a limit, such as `once a turn`")


def _brings(deed: Happening, moment: Moment) -> bool:
    if moment.role == "target" and deed.whom not in ("self", "actor", "target"):
        return False
    if isinstance(deed, Gaining):
        return moment.kind is k.AfterStatus and moment.name in ("", *deed.statuses)
    if isinstance(deed, Harm) and not deed.skill:
        heats = {term.type == "heat" for term in deed.damage}
        return (moment.kind is k.AfterHeat and True in heats) or (moment.kind is k.AfterDamage and False in heats)
    return False
