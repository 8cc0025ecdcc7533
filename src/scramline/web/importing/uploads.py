"""Uploaded files as units on offer, and the chosen ones as a change to a table."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from anyio import to_thread
from msgspec import Meta, Struct

from scramline import limits
from scramline.compcon import words
from scramline.compcon.content import Content
from scramline.compcon.files import FILES, File
from scramline.compcon.packs import Shelf
from scramline.compcon.tables import FIGURES, Found, Imported, Table, read_files, refit_keys
from scramline.compcon.typed import adapt
from scramline.errors import InputError, at
from scramline.game import Unit
from scramline.game.values import read_keys
from scramline.lancer import GAME
from scramline.scenario.games import AnyWorld
from scramline.scenario.roster import add_unit, edit_unit
from scramline.table import Caller, seats

UPLOAD_BYTES = 30_000_000  # of one request, in which base64 makes files a third larger


class Upload(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=255, description="For messages")] = "the file"
    content: Annotated[bytes, Meta(description="The file, in base64")] = b""
    save: Annotated[dict[str, Any] | None, Meta(description="Instead of `content`: a save's own JSON")] = None

    def file(self) -> File:
        return File(words.line(self.name), self.content if self.save is None else msgspec.json.encode(self.save))


class Choice(Struct, forbid_unknown_fields=True):
    offer: Annotated[int, Meta(ge=0, description="An offer's `number`")]
    copies: Annotated[int, Meta(ge=1, le=limits.UNITS)] = 1
    fields: Annotated[dict[str, Any], Meta(description="The figures of an offer that is not `complete`")] = {}


class Uploads(Struct, forbid_unknown_fields=True):
    files: Annotated[list[Upload], Meta(min_length=1, max_length=FILES)]
    choices: Annotated[
        Annotated[list[Choice], Meta(max_length=limits.UNITS)] | None,
        Meta(description="Without it, every offer that is `proposed` and `complete`"),
    ] = None


class Offer(Struct):
    number: int
    name: str
    kind: str
    frame: str
    pilot: Annotated[str, Meta(description="The callsign")]
    group: Annotated[int, Meta(description="The mechs of one pilot share it")]
    proposed: Annotated[bool, Meta(description="An NPC, or the first of its pilot's mechs")]
    complete: Annotated[bool, Meta(description="False while its frame or class is unknown")]
    updates: Annotated[str, Meta(description="The unit that takes this build and keeps its damage")]
    max_hp: int | None
    heat_cap: int | None
    notes: list[str]


class Preview(Struct):
    offers: list[Offer]
    packs: list[str]
    notes: list[str]


@dataclass
class Delivery:
    """What one seat has uploaded."""

    caller: Caller
    imported: Imported
    content: Content

    @classmethod
    async def open(cls, caller: Caller, uploads: Uploads, shelf: Shelf) -> "Delivery":
        check_game(caller)
        caller.need_voice()

        def read() -> Delivery:
            packs = shelf.packs()
            imported = read_files([upload.file() for upload in uploads.files], packs)
            return cls(caller, imported, Content([*packs, *imported.packs]))

        delivery = await to_thread.run_sync(read)  # the table goes on meanwhile
        if not caller.is_gm and any(found.build.kind != "mech" for found in delivery.imported.units):
            raise InputError("only the GM brings NPCs: upload your pilot", field="files")
        return delivery

    def preview(self) -> Preview:
        groups: dict[object, list[tuple[int, Found]]] = {}
        for number, found in enumerate(self.imported.units):
            groups.setdefault(found.build.pilot or number, []).append((number, found))
        offers = [
            self._offer(number, found, group, proposed=place == 0)
            for group, members in enumerate(groups.values())
            for place, (number, found) in enumerate(sorted(members, key=lambda pair: not pair[1].build.active))
        ]
        return Preview(offers, [f"{pack.name} ({pack.summary})" for pack in self.imported.packs], self.imported.notes)

    def _offer(self, number: int, found: Found, group: int, proposed: bool) -> Offer:
        build, table, known = found.build, found.table or {}, self._known(self.caller.table.world, found)
        return Offer(
            number=number,
            name=build.name,
            kind=build.kind,
            frame=words.name(build.label, ""),
            pilot=build.callsign,
            group=group,
            proposed=proposed,
            complete=bool(table),
            updates=known.name if known else "",
            max_hp=table.get("max_hp"),
            heat_cap=table.get("heat_cap"),
            notes=found.notes + ([] if known else self._claimable(found)),
        )

    def _claimable(self, found: Found) -> list[str]:
        free = () if self.caller.is_gm else seats.free_units(self.caller.table)
        return [
            f"{unit.name} is here already: claim it first, or this adds a second one"
            for unit in free
            if unit.sheet.source == found.build.source
        ]

    def _known(self, world: AnyWorld, found: Found) -> Unit | None:
        """The mech as it was imported before, if this seat may change it. An NPC's file always makes another."""
        same = (unit for unit in world.units if unit.part_of is None and unit.sheet.source == found.build.source)
        mine = (unit for unit in same if self.caller.holds(unit))
        return next(mine, None) if found.build.kind == "mech" else None

    def apply(self, world: AnyWorld, choices: list[Choice] | None) -> tuple[AnyWorld, list[str]]:
        notes = list(self.imported.notes)
        if choices is None:
            proposed = [offer for offer in self.preview().offers if offer.proposed]
            choices = [Choice(offer.number) for offer in proposed if offer.complete]
            notes += [f"{offer.name} is not imported: {offer.notes[0]}" for offer in proposed if not offer.complete]
        if not choices and not (self.imported.packs and self.caller.is_gm):
            raise InputError(f"nothing to import: {'; '.join(notes) or 'choose a unit'}", field="files")
        for choice in choices:
            if choice.offer >= len(self.imported.units):
                raise InputError(f"there is no offer {choice.offer} in these files: see the preview", field="choices")
            found = self.imported.units[choice.offer]
            with at(found.name):
                table, remarks = self._table(found, choice)
                world = self._enlist(world, found, table, choice.copies)
            notes += [f"{found.name}: {remark}" for remark in remarks]
        return world, notes

    def _table(self, found: Found, choice: Choice) -> tuple[Table, list[str]]:
        if found.table and not choice.fields:
            return found.table, found.notes
        return adapt(found.build, read_keys(choice.fields, FIGURES), self.content)

    def _enlist(self, world: AnyWorld, found: Found, table: Table, copies: int) -> AnyWorld:
        game = self.caller.game
        if known := self._known(world, found):
            return edit_unit(game, world, known.name, refit_keys(table))
        for _ in range(copies if self.caller.is_gm else 1):
            name = words.Names(unit.name for unit in world.units).claim(found.build.name)
            world, _notes = add_unit(game, world, name, table, first_id=self.caller.table.next_id)
        return world


def check_game(caller: Caller) -> None:
    if caller.game is not GAME:
        raise InputError("COMP/CON's files are for Lancer, and this table plays another game")
