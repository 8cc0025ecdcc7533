"""A unit as COMP/CON describes it, before any sum is done. Files and typed builds both come to this."""

from dataclasses import dataclass, field
from typing import Literal

from scramline.compcon.node import Node
from scramline.lancer.equipment import GearKind
from scramline.lancer.sheet import Kind

SKILLS = ("hull", "agility", "systems", "engineering")


@dataclass
class Item:
    """Something fitted to a unit, and the state in which it was saved."""

    kind: GearKind | Literal["weapon"]
    id: str
    data: Node  # empty if no pack has it
    name: str = ""  # for an item with no data
    rank: int = 0
    integrated: bool = False

    mount: int = 0
    slot: str = ""
    mount_bonuses: tuple[str, ...] = ()
    mod: "Item | None" = None
    profile: int = 0
    damage_type: str = ""

    max_uses: int = 0  # what the player rolled, where Limited is dice
    uses_left: int | None = None
    uses_spent: int = 0
    used: bool = False  # unloaded, or waiting to recharge
    broken: bool = False


@dataclass
class Wear:
    """The state in which a unit was saved. None is as good as new."""

    hp: int | None = None
    structure: int | None = None
    stress: int | None = None
    repairs: int | None = None
    heat: int = 0
    overcharge: int = 0
    burn: int = 0
    overshield: int = 0
    core_power: bool = True
    core_active: bool = False
    destroyed: bool = False
    melted_down: bool = False
    melting: bool = False  # with or without a countdown
    countdowns: dict[str, int] = field(default_factory=dict)
    statuses: list[str] = field(default_factory=list)
    resist: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)


@dataclass
class Build:
    name: str
    kind: Kind = "mech"
    source: str = ""
    frame: Node = field(default_factory=Node)  # a mech's; empty if no pack has it
    label: str = ""  # the frame's name, or an NPC's class and templates
    frame_id: str = ""
    level: int = 0
    tier: int = 0
    stats: dict[str, float] = field(default_factory=dict)  # before bonuses: a mech's skills, or all of an NPC's
    final: dict[str, float] = field(default_factory=dict)  # figures that the file gives with bonuses counted
    items: list[Item] = field(default_factory=list)
    options: list[str] = field(default_factory=list)  # ids of the features that an NPC may add
    pilot: object = None  # the same for the mechs of one pilot
    callsign: str = ""
    pilot_gear: list[Item] = field(default_factory=list)
    side: str = ""
    arriving: bool = False  # a reinforcement
    active: bool = False
    wear: Wear = field(default_factory=Wear)
    packs: list[str] = field(default_factory=list)  # those that the file asks for and that are not here
    notes: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return bool(self.frame) or "max_hp" in self.stats | self.final
