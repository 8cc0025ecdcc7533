"""Telling COMP/CON's files apart, and finding the units in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scramline import limits
from scramline.compcon import words
from scramline.compcon.build import Build
from scramline.compcon.content import Content
from scramline.compcon.node import Node, parse
from scramline.compcon.npcs import read_npc, side_of
from scramline.compcon.packs import Pack, read_pack
from scramline.compcon.pilots import read_mech
from scramline.errors import InputError, at

FILE_BYTES = 10_000_000  # a save may hold its portraits
FILES = 100
_WRAPPERS = 5


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @classmethod
    def read(cls, path: Path) -> "File":
        with at(str(path)):
            try:
                if path.exists() and not path.is_file():
                    raise InputError("this is not a file: name one that COMP/CON exported")
                with path.open("rb") as stream:
                    return cls(str(path), stream.read(FILE_BYTES + 1))
            except (FileNotFoundError, ValueError):
                raise InputError("no such file: check the path") from None
            except OSError as error:
                raise InputError(f"cannot be read ({error.strerror}): check the path") from None

    @property
    def is_pack(self) -> bool:
        return self.content.startswith(b"PK")

    def pack(self) -> Pack:
        with at(self.name):
            self._check_size()
            if not self.is_pack:
                raise InputError("this is not a zip, so it is not a content pack: choose an .lcp file")
            return read_pack(self.content)

    def builds(self, content: Content, notes: list[str]) -> list[Build]:
        with at(self.name):
            self._check_size()
            if self.is_pack:
                raise InputError("this is a zip, not a pilot or an NPC: a content pack goes under `pack`")
            found: list[Build] = []
            for build in _builds(parse(self.content), content, notes):
                found.append(build)
                if len(found) > limits.UNITS:
                    raise InputError(f"it holds more than {limits.UNITS} units, which is the limit")
            return found

    def _check_size(self) -> None:
        if len(self.content) > FILE_BYTES:
            raise InputError(f"too large: a file may have {FILE_BYTES // 10**6} MB")


def _builds(save: Node, content: Content, notes: list[str], depth: int = 0) -> Iterator[Build]:
    def inside(saves: Iterable[Node]) -> Iterator[Build]:
        if depth > _WRAPPERS:
            raise InputError("it is wrapped too many times over: export it from COMP/CON again")
        for inner in saves:
            yield from _builds(inner, content, notes, depth + 1)

    if "EXPORT_TYPE" in save and "data" in save:
        data = save["data"]
        yield from inside([parse(data.value) if isinstance(data.value, str) else data])
    elif "pilotData" in save or (isinstance(save.value, list) and save):
        yield from inside(save if isinstance(save.value, list) else save["pilotData"])
    elif "combatants" in save:
        for combatant in save["combatants"]:
            yield from (_in_encounter(build, combatant) for build in inside([combatant["actor"]]))
    elif "mechs" in save and ("callsign" in save or "mechSkills" in save):
        mechs = list(save["mechs"])
        if not mechs:
            notes.append(f"{words.name(save['callsign'].text, 'The pilot')} has no mech: build one in COMP/CON")
        yield from (read_mech(save, mech, content) for mech in mechs)
    elif save["npcType"].text not in ("", "unit"):
        notes.append(f"{words.name(save['name'].text)} is left out: it is not a unit but a {save['npcType'].text[:20]}")
    elif "npcType" in save or ("class" in save and ("items" in save or "stats" in save)):
        yield read_npc(save, content)
    else:
        raise InputError(_what_it_is(save))


def _in_encounter(build: Build, combatant: Node) -> Build:
    if build.kind != "mech":
        build.side = side_of(combatant)
        build.arriving = bool(combatant["reinforcement"])
        if (number := combatant["number"].whole()) > 1:  # which of several copies it is, not how many there are
            build.name = f"{build.name[: limits.NAME_LENGTH - 8].rstrip()} {number}"
    return build


def _what_it_is(save: Node) -> str:
    if "npcs" in save:
        return "a v2 encounter only points to its NPCs: export the NPCs themselves"
    if "frame" in save and "loadouts" in save:
        return "this is a mech without its pilot, whose skills it needs: export the pilot"
    if "item_prefix" in save or ("author" in save and "version" in save):
        return "this is only a pack's manifest: choose the whole .lcp file"
    if "filename" in save:
        return "this is a backup of all of COMP/CON: export the pilots or NPCs that you want"
    what = f"{save.path} is" if save.path else "this is JSON, but"
    return f"{what} not a COMP/CON pilot, pilot group, NPC or encounter: export one of those"
