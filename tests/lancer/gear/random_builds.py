"""Random mechs of official gear, each a legal build at licence level 12."""

import json
import re
from importlib.resources import files

from scramline.compcon import expand

CATALOGUE = json.loads(files("scramline.compcon").joinpath("catalogue.json").read_text("utf-8"))
FRAMES = [frame for frame in CATALOGUE["frames"] if frame.get("source")]
PILOT_WEAPONS = {item["id"] for item in CATALOGUE["pilot_gear"] if item.get("type") == "Weapon"}
BROUGHT = {
    key
    for bringer in (
        *(frame["core_system"] for frame in FRAMES),
        *(rank for talent in CATALOGUE["talents"] for rank in talent["ranks"]),
    )
    for key in bringer.get("integrated", ())
}


def legal_build(random):
    """A frame and two more licences, with as much of a random wish list as the rules allow."""
    frame, *others = random.sample(FRAMES, 3)
    licences = [each.get("license_id") for each in (frame, *others)]

    def some(kind, count):
        """Mostly from its licences. The rest is open to all, or exotic."""
        stock = [item for item in CATALOGUE[kind] if item["id"] not in BROUGHT and not item.get("talent_item")]
        licensed = [item["id"] for item in stock if item.get("license_level") and item.get("license_id") in licences]
        free = [item["id"] for item in stock if not item.get("license_level")]
        pool = licensed + random.sample(free, min(len(free), count))
        return random.sample(pool, min(len(pool), count))

    skills = dict(zip(("hull", "agility", "systems", "engineering"), random.sample((1, 2, 5, 6), 4), strict=True))
    talents = [f"{key} {random.randint(1, 3)}" for key in some("talents", 4)]
    build = {"frame": frame["id"], "level": 12, **skills, "weapons": []}
    build["gear"] = [*talents, *some("core_bonuses", 3)]
    for key in some("pilot_gear", 4):
        build["weapons" if key in PILOT_WEAPONS else "gear"].append(key)
    weapons, mods = some("weapons", 3), some("mods", 1)
    wishes = [("weapons", f"{weapons[0]} with {mod}") for mod in mods]
    for key, item in (*wishes, *(("weapons", w) for w in weapons), *(("gear", s) for s in some("systems", 6))):
        if not faults(wished := build | {key: [*build[key], item]}):
            build = wished
    return build


def faults(build):
    return [note for note in expand(build, None)[1] if re.search("legal build|free mount|second mount", note)]
