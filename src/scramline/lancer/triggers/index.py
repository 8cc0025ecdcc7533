"""Each sheet's answers by trigger, so that a unit with no such gear costs one lookup."""

from functools import lru_cache
from typing import NamedTuple

from scramline.lancer.model.sheet import Sheet
from scramline.lancer.triggers.kinds import Trigger
from scramline.lancer.triggers.rules import INNATE_RULES, Answer, GearRule, rules_of


class Heard(NamedTuple):
    """One sheet's answers to one kind of trigger."""

    as_source: tuple[Answer, ...]
    as_target: tuple[Answer, ...]
    of_others: tuple[Answer, ...]


UNHEARD = Heard((), (), ())


class Index(dict[type[Trigger], Heard]):
    def __init__(self, sheet: Sheet) -> None:
        rules = (*rules_of(sheet), *(rule() for rule in INNATE_RULES if rule.held_by(sheet)))
        self.answers = [answer for rule in rules for answer in rule.answers()]
        self.everywhere = {rule for rule in rules if isinstance(rule, GearRule) and rule.everywhere}
        self.shuns = {rule.name: rule.shuns for rule in rules_of(sheet) if rule.shuns}
        self.outlives = any(rule.outlives for rule in rules)
        self.kinds = tuple({answer.hearing.kind for answer in self.answers})
        self.hears_others = any(answer.hearing.whose != "self" for answer in self.answers)

    def __missing__(self, kind: type[Trigger]) -> Heard:
        heard = UNHEARD
        if issubclass(kind, self.kinds):
            answers = [answer for answer in self.answers if issubclass(kind, answer.hearing.kind)]
            own = [answer for answer in answers if answer.hearing.whose in ("self", "any")]
            heard = Heard(
                tuple(answer for answer in own if answer.hearing.role == "source"),
                tuple(answer for answer in own if answer.hearing.role == "target"),
                tuple(answer for answer in answers if answer.hearing.whose != "self"),
            )
        self[kind] = heard
        return heard


index_of = lru_cache(maxsize=1024)(Index)
