"""The sets of weapons that one attack could fire."""

from collections.abc import Iterator
from itertools import combinations

from scramline.lancer.model.equipment import Profile, Weapon, by_mount
from scramline.lancer.model.state import Mech
from scramline.lancer.rules.weapons import item_refusals

MOST_PAIRINGS = 60  # of mounts: more than any legal build has

Volley = tuple[tuple[Weapon, ...], ...]  # for each mount that fires: its weapon, and any Auxiliary that it adds


def ready_weapons(mech: Mech) -> list[Weapon]:
    return [weapon for weapon in mech.sheet.weapons if not any(item_refusals(mech, weapon))]


def volleys(mech: Mech, mounts: int) -> Iterator[tuple[Volley, str]]:
    """What an attack with so many mounts could fire, with each profile that it could name."""
    ready = ready_weapons(mech)
    shots: list[tuple[Weapon, ...]] = [(weapon,) for weapon in ready]
    for mount in by_mount(ready):
        shots += [
            (a, b) if b.size == "auxiliary" else (b, a)
            for a, b in combinations(mount, 2)
            if "auxiliary" in (a.size, b.size)
        ]
    found: list[Volley] = [(shot,) for shot in shots if mounts == 1 or shot[0].size == "superheavy"]
    if mounts > 1:
        light = [shot for shot in shots if shot[0].size != "superheavy"]
        pairs = [(one, other) for one, other in combinations(light, 2) if set(one).isdisjoint(other)]
        found += pairs[:MOST_PAIRINGS] or [(shot,) for shot in light]
    for volley in found:
        others = (way.name for shot in volley for w in shot for way in w.profiles if not _is_in_use(w, way))
        yield from ((volley, profile) for profile in dict.fromkeys(["", *others]))


def _is_in_use(weapon: Weapon, profile: Profile) -> bool:
    figures = (name for name in Profile.__struct_fields__ if name not in ("name", "text"))
    return all(getattr(weapon, name) == getattr(profile, name) for name in figures)
