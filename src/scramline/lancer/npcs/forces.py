"""Enemy forces for a party, from the weakest up. Which of them suits is found by playing them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from statistics import mean

from msgspec import structs

from scramline.game import fold, quote
from scramline.game.balance import Force, Ladder
from scramline.game.words import key
from scramline.game.world import ENEMIES
from scramline.lancer.model.state import Mech
from scramline.lancer.npcs.adding import MOST_AT_ONCE
from scramline.lancer.npcs.archetypes import TIERS, Npc, names

FIGHTING = ("line", "long range", "area fire", "melee", "skirmisher", "air", "stealth")  # roles that deal damage
LEVELS_A_TIER = 4
BODIES_A_MECH = 2  # past this a force gets veterans before it gets more units, as each unit costs the GM time
MOST_A_MECH = 5


def ladder(fighters: Sequence[Mech], party: str, seed: int, tier: int | None) -> Ladder:
    """The enemies that are there come first, so a weaker force leaves some out and a stronger one adds to them."""
    ours = [unit for unit in fighters if fold(unit.side) == party]
    theirs = sorted((unit for unit in fighters if fold(unit.side) != party), key=_staying_power)
    there = [unit.name for unit in theirs]
    forces = [Force(", ".join(there[:kept]), without=tuple(there[kept:])) for kept in range(1, len(there) + 1)]
    side = f" side {quote(theirs[0].side)}" if theirs and fold(theirs[0].side) != ENEMIES else ""
    recruits = _recruits(theirs, tier or _usual_tier(ours, theirs), Random(seed))
    sizes = list(range(1, len(there) + 1))
    most = min(MOST_AT_ONCE, MOST_A_MECH * len(ours))
    for added in _growing(recruits, max(0, min(most, BODIES_A_MECH * len(ours) - len(there))), most):
        squads = [npc.counted(count) for npc, count in Counter(added).items()]
        forces.append(Force(", ".join([*there, *squads]), tuple(f"add {squad}{side}" for squad in squads)))
        sizes.append(len(there) + sum(npc.variant != "grunt" for npc in added))
    even = next((index for index, size in enumerate(sizes) if size >= 1.5 * len(ours)), len(sizes) - 1)
    return Ladder(forces, even)


def _staying_power(unit: Mech) -> tuple[int, str]:
    """The toughest are the last to be left out, as the fight was most likely built round them."""
    return -unit.toughness[0], unit.name


def _usual_tier(ours: Sequence[Mech], theirs: Sequence[Mech]) -> int:
    """That of the NPCs in the fight, or else 1 up to licence level 4, 2 up to 8, and then 3."""
    if tiers := [unit.sheet.tier for unit in theirs if unit.sheet.tier]:
        return max(tiers)
    level = round(mean(unit.sheet.level for unit in ours))
    return TIERS[max(0, level - 1) // LEVELS_A_TIER]


def _recruits(theirs: Sequence[Mech], tier: int, random: Random) -> Iterator[Npc]:
    """Two that deal damage for each one that helps or hinders, of four archetypes. Those in the fight are preferred."""
    sources = {unit.sheet.source for unit in theirs}
    npcs = [Npc(name, tier) for name in random.sample(names(), len(names()))]
    npcs.sort(key=lambda npc: f"scramline.{key(npc.archetype)}" not in sources)
    first, second, *_ = (npc for npc in npcs if npc.role in FIGHTING)
    third, fourth, *_ = (npc for npc in npcs if npc.role not in FIGHTING)
    return cycle((first, second, third, first, second, fourth))


def _growing(recruits: Iterator[Npc], standard: int, most: int) -> Iterator[list[Npc]]:
    """Grunts are the steps between one NPC and the next. Then each becomes a veteran, and then more veterans come."""
    line = list(islice(recruits, most))
    grunt = structs.replace(line[0], variant="grunt")
    veterans = [structs.replace(npc, variant="veteran") for npc in line]
    for count in range(standard):
        yield from ([*line[:count], *more] for more in ([grunt], [grunt, grunt], [line[count]]))
    for count in range(1, standard + 1):
        yield [*veterans[:count], *line[count:standard]]
    for count in range(standard, most):
        yield from ([*veterans[:count], more] for more in (grunt, line[count], veterans[count]))
