"""Where a mech's build breaks the rules for its licence level. It is played as it is all the same."""

from collections import Counter
from collections.abc import Iterator

from scramline.lancer.build.bonuses import (
    AI_CAP,
    CORE_BONUSES,
    LICENCE_RANKS,
    SKILL_POINTS,
    SYSTEM_POINTS,
    TALENT_RANKS,
    Bonuses,
)
from scramline.lancer.build.model import SKILLS, Build
from scramline.lancer.build.stats import NAMES, base_stats
from scramline.lancer.build.weapons import matches
from scramline.lancer.model.equipment import Gear, Weapon

MAX_SKILL = 6


def faults(build: Build, *, licences: bool) -> list[str]:
    """Each fault as a phrase. With `licences`, the frame and the gear must also be within the pilot's reach."""
    return [*_overspending(build, licences), *_ranks(build), *_misfits(build)]


def _overspending(build: Build, licences: bool) -> Iterator[str]:
    items, level, stats = build.items_and_mods, build.level, base_stats(build)
    gear = [item.printed for item in items if isinstance(item.printed, Gear)]
    bought = [item for item in items if not item.printed.integrated]
    budgets: dict[str, tuple[float, float]] = {
        SKILL_POINTS: (sum(max(0, stats[skill]) for skill in SKILLS), level + 2),
        TALENT_RANKS: (sum(each.rank for each in gear if each.kind == "talent"), level + 3),
        CORE_BONUSES: (sum(each.kind == "core bonus" for each in gear), level // 3),
        AI_CAP: (sum(each.ai and not each.integrated for each in gear), 1),
    }
    if build.frame.sp is not None:
        budgets[SYSTEM_POINTS] = sum(item.sp for item in bought), build.frame.sp + stats["grit"] + stats["systems"] // 2
    if licences:
        highest_ranks = dict(sorted([build.frame.licence, *(item.licence for item in bought)]))
        budgets[LICENCE_RANKS] = sum(highest_ranks.values()), level
    bonuses = Bonuses(bonus for item in items for bonus in item.bonuses)
    for what, (spent, base) in budgets.items():
        if spent > (allowed := bonuses.total(what, base)):
            yield f"{what} come to {spent:g}, and the limit is {allowed:g}"


def _ranks(build: Build) -> Iterator[str]:
    for skill in SKILLS:
        if not 0 <= (value := build.stats.get(skill, 0)) <= MAX_SKILL:
            yield f"{NAMES[skill]} is {value:g}, and a skill runs from 0 to {MAX_SKILL}"
    for item in build.items:
        if isinstance(item.printed, Gear) and item.printed.rank > build.level + 1:
            yield f"rank {item.printed.rank} of {item.printed.name} needs licence level {item.printed.rank - 1}"


def _misfits(build: Build) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for item in build.items_and_mods:
        printed = item.printed
        seen[printed.id] += 1
        once_only = item.unique or (isinstance(printed, Gear) and printed.kind in ("talent", "core bonus"))
        if once_only and seen[printed.id] == 2:
            yield f"{printed.name} repeats an item that may be taken only once"
        if not item.mod or not isinstance(printed, Weapon) or printed.unknown:
            continue
        if not matches(item.mod.fits, printed, item.weapon_types):
            yield f"{item.mod.printed.name} does not fit {printed.name}"
