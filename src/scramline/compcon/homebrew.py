"""The effects that a GM has given to published items, remembered by id in the data folder."""

from functools import lru_cache
from pathlib import Path

import msgspec

from scramline.compcon.packs.store import data_folder, write_whole
from scramline.errors import InputError, StorageError, at, unknown
from scramline.lancer.commands.homebrew import checked_effect
from scramline.lancer.model.equipment import Effects, Id, Word
from scramline.lancer.model.homebrew import all_items, edited, with_effects
from scramline.lancer.model.sheet import Sheet


class Brewed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One item's table in the file, under its id."""

    name: Word = ""  # only for people to read
    effects: Effects = ()


class HomebrewStore:
    def __init__(self, data: Path | None = None) -> None:
        self.path = (data or data_folder()) / "homebrew.toml"

    def items(self) -> dict[str, Brewed]:
        try:
            with at(str(self.path)):
                return dict(_read(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise StorageError(f"{self.path} cannot be read: {error.strerror}") from None

    def applied_to(self, sheet: Sheet, notes: list[str]) -> Sheet:
        """A file that cannot be read is left out, with a note, so that it stops no import."""
        try:
            kept = self.items()
        except (InputError, StorageError) as error:
            notes.append(f"your homebrew effects were left out: {error}")
            return sheet
        if not (names := [item.name for item in all_items(sheet) if item.id in kept]):
            return sheet
        notes.append(f"with the GM's remembered homebrew effects on {', '.join(names)}")
        return with_effects(sheet, {item_id: item.effects for item_id, item in kept.items()})

    def edit(self, item_id: str, name: str, old: str, new: str) -> None:
        kept = self.items()
        kept[item_id] = Brewed(name, edited(kept.get(item_id, Brewed()).effects, old, new))
        self._write(kept)

    def forget(self, item_id: str) -> Brewed:
        kept = self.items()
        if item_id not in kept:
            raise unknown("remembered item", item_id, kept)
        forgotten = kept.pop(item_id)
        self._write(kept)
        return forgotten

    def _write(self, kept: dict[str, Brewed]) -> None:
        written = msgspec.toml.encode({item_id: item for item_id, item in sorted(kept.items()) if item.effects})
        _read(written)  # what would not read back must not replace what does
        try:
            write_whole(self.path, written)
        except OSError as error:
            raise StorageError(f"{self.path} cannot be saved: {error.strerror}") from None


@lru_cache(maxsize=4)
def _read(written: bytes) -> dict[str, Brewed]:
    try:
        kept = msgspec.toml.decode(written.decode("utf-8-sig"), type=dict[Id, Brewed])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"it is not a list of homebrew effects ({error}): mend it, or move it away") from None
    for item_id, item in kept.items():
        with at(item_id):
            kept[item_id] = Brewed(item.name, tuple(map(checked_effect, item.effects)))
    return {item_id: item for item_id, item in kept.items() if item_id}
