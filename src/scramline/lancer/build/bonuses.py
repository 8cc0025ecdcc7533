"""What gear adds to a figure, and how several such bonuses stack."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

# A bonus's target is a field of the sheet (`max_hp`), a field of what the unit brings (`pilot armor`, `drone max_hp`,
# `deployable size`), or one of these.
LIMITED_USES = "limited uses"
WEAPON_ATTACK, WEAPON_ACCURACY = "weapon attacks", "weapon Accuracy"
WEAPON_DAMAGE, WEAPON_RANGE = "weapon damage", "weapon range"
WEAPON_TARGETS = (WEAPON_ATTACK, WEAPON_ACCURACY, WEAPON_DAMAGE, WEAPON_RANGE)
# These raise what a build may have, and change nothing in a fight.
ARMOR_CAP, SYSTEM_POINTS, AI_CAP = "armor cap", "SP", "AI systems"
SKILL_POINTS, TALENT_RANKS, LICENCE_RANKS, CORE_BONUSES = (
    "skill points",
    "talent ranks",
    "licence ranks",
    "core bonuses",
)
ALLOWANCES = (ARMOR_CAP, SYSTEM_POINTS, AI_CAP, SKILL_POINTS, TALENT_RANKS, LICENCE_RANKS, CORE_BONUSES)


class WeaponFilter(NamedTuple):
    """The weapons that a bonus is for. An empty set allows all."""

    types: frozenset[str] = frozenset()
    sizes: frozenset[str] = frozenset()
    damage_types: frozenset[str] = frozenset()
    range_types: frozenset[str] = frozenset()


class Bonus(NamedTuple):
    target: str
    amount: float
    mode: Literal["add", "replace", "overwrite"] = "add"
    only: WeaponFilter = WeaponFilter()

    def __str__(self) -> str:
        what = self.target.replace(" max_hp", " HP")
        return f"{what} {self.amount:+g}" if self.mode == "add" else f"{what} = {self.amount:g}"


class Bonuses:
    """All the bonuses of one unit."""

    def __init__(self, bonuses: Iterable[Bonus]) -> None:
        self._by_target: dict[str, list[Bonus]] = defaultdict(list)
        for bonus in bonuses:
            self._by_target[bonus.target].append(bonus)

    def to(self, *targets: str) -> list[Bonus]:
        return [bonus for target in targets for bonus in self._by_target.get(target, ())]

    def total(self, target: str, base: float = 0) -> float:
        """The highest `overwrite` wins. Otherwise the `replace` amounts become the base, and the rest are added."""
        overwrite, replace, add = (
            [bonus.amount for bonus in self.to(target) if bonus.mode == mode]
            for mode in ("overwrite", "replace", "add")
        )
        if overwrite:
            return max(overwrite)
        base = sum(replace) if replace else base
        if target.endswith("size") and base < 1 <= sum(add):  # sizes run 1/2, 1, 2
            return sum(add)
        return base + sum(add)
