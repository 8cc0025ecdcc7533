"""A pilot's save, of v2 or v3, as one build for each mech."""

from collections.abc import Iterator

from scramline.compcon import words
from scramline.compcon.assembly import talent
from scramline.compcon.build import SKILLS, Build, Item
from scramline.compcon.content import Content
from scramline.compcon.node import Node
from scramline.compcon.wear import mech_wear, saved_item
from scramline.errors import InputError
from scramline.lancer.sheet import ITEMS

# Every loadout has these mounts, and may hold a forgotten weapon in one that the pilot has no right to.
_EARNED_MOUNTS = {
    "improved_armament": "cb_improved_armament",
    "integratedWeapon": "cb_integrated_weapon",
    "superheavy_mounting": "cb_superheavy_mounting",
}


def read_mech(pilot: Node, mech: Node, content: Content) -> Build:
    if not (frame_id := mech["frame"].id or mech["frameData"].id):
        raise InputError(f"{mech.path} has no frame: export the pilot again")
    if "level" not in pilot or len(list(pilot["mechSkills"])) != len(SKILLS):
        raise InputError("the pilot needs a level and four mechSkills: export it from COMP/CON again")
    level = pilot["level"].whole()
    if not 0 <= level <= 12:
        raise InputError(f"{pilot['level'].path} is {level}, but a licence level runs from 0 to 12")
    frame = content.behind("frames", Node({"id": frame_id, "data": mech["frameData"].value}, mech.path))
    if "hp" not in frame["stats"] or frame_id == "missing_frame":
        frame = Node()
    label = frame["name"].text or words.name_from_id(frame_id)
    gear = _Loadouts(pilot, content)
    wear = mech_wear(mech)
    return Build(
        name=words.name(mech["name"].text, words.name(label)),
        source=(mech.id or f"{pilot.id}/{mech['name'].text}")[:200],
        frame=frame,
        frame_id=frame_id,
        label=label,
        level=level,
        stats={skill: value.whole() for skill, value in zip(SKILLS, pilot["mechSkills"], strict=True)},
        items=[*gear.of_mech(mech["loadouts"].pick(mech["active_loadout_index"].whole())), *gear.of_pilot()],
        pilot=pilot,
        callsign=words.name(pilot["callsign"].text or pilot["name"].text, ""),
        pilot_gear=list(gear.on_foot()),
        active=bool(mech.id) and mech.id == (pilot["favorite_mech"].id or pilot["state"]["active_mech_id"].id),
        wear=wear,
        packs=content.lacking(pilot["brews"]),
    )


def _written_by_v3(pilot: Node) -> bool:
    """v3 can export in v2's form. It leaves these marks, which v2 never does."""
    dates = {pilot[key].text for key in ("lastModified", "lastSync", "lastUpdate_cloud")}
    unpadded = pilot["loadout"]["extendedGear"].value == [] and len(dates) == 1 and dates != {""}
    return unpadded or any(licence["stub"] for licence in pilot["licenses"])


class _Loadouts:
    def __init__(self, pilot: Node, content: Content) -> None:
        self.pilot = pilot
        self.content = content
        self.uses_are_spent = _written_by_v3(pilot)

    def of_pilot(self) -> Iterator[Item]:
        for saved in _few(self.pilot["talents"]):
            yield talent(self.content.behind("talents", saved), saved.id, saved["rank"].whole(1))
        for saved in _few(self.pilot["core_bonuses"]):
            yield Item("core bonus", saved.id, self.content.behind("core_bonuses", saved))

    def on_foot(self) -> Iterator[Item]:
        loadout = self.pilot["loadout"] or self.pilot["loadouts"].pick(self.pilot["active_index"].whole())
        for key in ("armor", "weapons", "extendedWeapons"):
            for saved in _few(loadout[key]):
                data = self.content.behind("pilot_gear", saved)
                yield saved_item("system" if key == "armor" else "weapon", saved, data, self.uses_are_spent)

    def of_mech(self, loadout: Node) -> Iterator[Item]:
        earned = {bonus.id for bonus in self.pilot["core_bonuses"]}
        mounts = [*_few(loadout["mounts"]), *_few(loadout["extraMounts"])]
        mounts += [loadout[key] for key, bonus in _EARNED_MOUNTS.items() if bonus in earned]
        integrated = [*_few(loadout["integratedMounts"]), *_few(loadout["extraIntegratedMounts"])]
        for number, mount in enumerate([*mounts, *integrated], 1):
            if mount["lock"]:  # it braces a Superheavy weapon
                continue
            for slot in (mount, *_few(mount["slots"]), *_few(mount["extra"])):
                if slot["weapon"].id:
                    weapon = self._weapon(slot["weapon"])
                    weapon.mount, weapon.slot, weapon.integrated = number, slot["size"].text, number > len(mounts)
                    weapon.mount_bonuses = tuple(bonus.id for bonus in mount["bonus_effects"] if bonus.id in earned)
                    yield weapon
        for key in ("systems", "integratedSystems"):
            for saved in _few(loadout[key]):
                system = saved_item("system", saved, self.content.behind("systems", saved), self.uses_are_spent)
                system.integrated = key != "systems"
                yield system

    def _weapon(self, saved: Node) -> Item:
        weapon = saved_item("weapon", saved, self.content.behind("weapons", saved), self.uses_are_spent)
        if (mod := saved["mod"]).id:
            weapon.mod = saved_item("mod", mod, self.content.behind("mods", mod), self.uses_are_spent)
        return weapon


def _few(entries: Node) -> list[Node]:
    found = [entry for entry in entries if entry]
    if len(found) > ITEMS:
        raise InputError(f"{entries.path} has more than {ITEMS} entries, which is the limit")
    return found
