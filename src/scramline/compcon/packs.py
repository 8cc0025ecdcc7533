"""Content packs: reading an .lcp, and remembering it in the data folder."""

import hashlib
import io
import os
import re
import tempfile
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from platformdirs import user_data_path

from scramline.compcon import words
from scramline.compcon.node import Node, parse
from scramline.errors import InputError, StorageError, at, unknown

UNPACKED_BYTES = 20_000_000
MEMBERS = 2_000
ITEMS = 10_000
PACKS = 100
MANIFEST = "lcp_manifest.json"

# Each kind of item, and the letters in an id that COMP/CON makes for one that has none.
KINDS = {
    "frames": "mf",
    "weapons": "mw",
    "systems": "ms",
    "mods": "wm",
    "core_bonuses": "cb",
    "talents": "t",
    "pilot_gear": "pg",
    "npc_classes": "npcc",
    "npc_templates": "npct",
    "npc_features": "npcf",
}


@dataclass
class Pack:
    name: str
    author: str = ""
    version: str = ""
    items: dict[str, dict[str, Node]] = field(default_factory=lambda: defaultdict(dict))  # by kind, then id
    archive: bytes = b""

    @property
    def id(self) -> str:
        """As in COMP/CON, a newer version of a pack takes the place of the older."""
        return hashlib.sha256(f"{self.author}/{self.name}".encode()).hexdigest()[:16]

    @property
    def summary(self) -> str:
        counts = [(kind.replace("_", " ").replace("npc", "NPC"), len(self.items[kind])) for kind in KINDS]
        return ", ".join(f"{kind}: {count}" for kind, count in counts if count) or "nothing for a fight"


def read_pack(archive: bytes) -> Pack:
    files = _unzip(archive)
    manifest = files.pop(MANIFEST)
    if not manifest["name"].text:
        raise InputError(f"{MANIFEST} gives the pack no name: ask its author for a mended pack")
    name, author, version = (manifest[part].text[:100] for part in ("name", "author", "version"))
    pack = Pack(name, author, version, archive=archive)
    if sum(len(entries.value) for entries in files.values() if isinstance(entries.value, list)) > ITEMS:
        raise InputError(f"the pack has more than {ITEMS:,} items, which is the limit")
    for filename, entries in files.items():
        owner = ""
        with at(filename):
            listed = [(_kind(filename, entry), entry) for entry in entries.entries(ITEMS) if entry["name"].text]
        for kind, entry in sorted(listed, key=lambda pair: pair[0] == "npc_features"):
            made = f"{manifest['item_prefix'].text}__{KINDS[kind]}_{words.slug(entry['name'].text)}"
            entry.value["id"] = entry.id or made[:200]
            if kind != "npc_features":
                owner = entry.id
            elif owner:  # a feature belongs to the class or template in whose file it lies
                entry.value["origin"] = owner
            pack.items[kind][entry.id] = Node(entry.value, words.name(entry["name"].text))
    return pack


def _kind(filename: str, entry: Node) -> str:
    stem = filename.removesuffix(".json")
    if stem in KINDS or stem == "core_bonus":
        return stem if stem in KINDS else "core_bonuses"
    if stem.startswith("license_"):
        if "mechtype" in entry:
            return "frames"
        if "mount" in entry or entry["data_type"].text == "weapon":
            return "weapons"
        return "mods" if "allowed_types" in entry or entry["data_type"].text == "mod" else "systems"
    if stem.startswith("npcc_") and entry["role"]:
        return "npc_classes"
    return "npc_templates" if stem.startswith("npct_") and entry["template"] else "npc_features"


def _unzip(archive: bytes) -> dict[str, Node]:
    """The lists that lie beside the manifest, by file name. Nothing is written to disk."""
    wanted = re.compile(rf"(lcp_manifest|core_bonus|{'|'.join(KINDS)}|(license|npc[ct]?)_[^/]*)\.json")
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            members = _checked(zipped.infolist())
            # A pack zipped together with its folder has its files one level down.
            root = min((path.removesuffix(MANIFEST) for path in members if _is_manifest(path)), key=len, default=None)
            if root is None:
                raise InputError(f"this zip has no {MANIFEST}, so it is not a content pack")
            files = {}
            for path, member in members.items():
                if path.startswith(root) and wanted.fullmatch(filename := path.removeprefix(root)):
                    with at(words.line(filename)), zipped.open(member) as file:
                        # Asking for a size bounds the memory even if the header lies.
                        content = file.read(member.file_size + 1)
                        files[filename] = parse(content) if content.strip() else Node()
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise InputError("this zip is damaged or cut short: download the pack again") from None


def _is_manifest(path: str) -> bool:
    return path.rpartition("/")[2] == MANIFEST


def _checked(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    if len(members) > MEMBERS:
        raise InputError(f"this zip holds {len(members):,} files, and the limit is {MEMBERS:,}")
    if sum(member.file_size for member in members) > UNPACKED_BYTES:
        raise InputError(f"this zip swells past the limit of {UNPACKED_BYTES // 10**6} MB when it is unpacked")
    for member in members:
        path = PureWindowsPath(member.filename)  # reads both kinds of slash, and drives
        if path.anchor or ".." in path.parts:
            raise InputError(f"this zip has a path outside itself, {member.filename[:80]!r}: do not trust it")
        if member.flag_bits & 1:
            raise InputError("this zip is locked with a password: zip the pack again without one")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("this zip uses a compression that packs do not: zip it again with Deflate")
    return {member.filename.replace("\\", "/").lower(): member for member in members}


_remembered = lru_cache(maxsize=PACKS)(read_pack)  # each unit of a scenario looks at the shelf


def data_folder() -> Path:
    if chosen := os.environ.get("SCRAMLINE_DATA"):
        return Path(chosen)
    return user_data_path("scramline", appauthor=False)


class Shelf:
    """The remembered packs. Each is kept as the file that it came in, so that any later release can read it."""

    def __init__(self, data: Path | None = None) -> None:
        self.folder = (data or data_folder()) / "packs"

    def packs(self, notes: list[str] | None = None) -> list[Pack]:
        """One damaged pack does not stop the others."""
        found = []
        for path in sorted(self.folder.glob("*.lcp")):
            try:
                found.append(_remembered(path.read_bytes()))
            except (InputError, OSError) as error:
                if notes is not None:
                    notes.append(f"The remembered pack {path} was left out: {error}")
        return sorted(found, key=lambda pack: pack.name.casefold())

    def remember(self, pack: Pack) -> None:
        path = self.folder / f"{pack.id}.lcp"
        if not path.exists() and len(list(self.folder.glob("*.lcp"))) >= PACKS:
            raise InputError(f"{PACKS} packs are remembered, which is the limit: forget one first")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                with (whole := Path(scratch, "pack")).open("wb") as file:
                    file.write(pack.archive)
                    file.flush()
                    os.fsync(file.fileno())
                whole.replace(path)
        except OSError as error:
            raise StorageError(f"the pack cannot be saved in {self.folder}: {error.strerror}") from None

    def forget(self, name_or_id: str) -> Pack:
        packs = self.packs()
        for pack in packs:
            if name_or_id == pack.id or name_or_id.casefold() == pack.name.casefold():
                try:
                    (self.folder / f"{pack.id}.lcp").unlink()
                except OSError as error:
                    raise StorageError(f"the pack cannot be removed from {self.folder}: {error.strerror}") from None
                return pack
        raise unknown("remembered pack", name_or_id, [pack.name for pack in packs])
