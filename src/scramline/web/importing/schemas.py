"""The bodies of an import's requests and answers."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scramline import limits
from scramline.compcon import names
from scramline.compcon.importing import FILES
from scramline.compcon.saves.files import File
from scramline.errors import InputError

UPLOAD_BYTES = 30_000_000  # of all the files of one import
REQUEST_BYTES = UPLOAD_BYTES * 4 // 3 + limits.FILE_BYTES  # base64 makes files a third larger

Side = Annotated[
    str, Meta(max_length=limits.NAME_LENGTH, description="The GM's choice of side, in place of the file's")
]
Hidden = Annotated[bool, Meta(description="The GM brings it in hidden, so that players never learn of it")]


class Upload(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=255, description="For messages")] = "the file"
    content: Annotated[bytes, Meta(description="The file, in base64")] = b""
    save: Annotated[dict[str, Any] | None, Meta(description="Instead of `content`: a save's own JSON")] = None

    def file(self) -> File:
        return File(names.line(self.name), self.content if self.save is None else msgspec.json.encode(self.save))


class Choice(Struct, forbid_unknown_fields=True):
    offer: Annotated[int, Meta(ge=0, description="An offer's `number`")]
    copies: Annotated[int, Meta(ge=1, le=limits.UNITS)] = 1
    fields: Annotated[dict[str, Any], Meta(description="The figures of an offer that is not `complete`")] = {}
    side: Side = ""
    hidden: Hidden = False


class Uploads(Struct, forbid_unknown_fields=True):
    """`side` and `hidden` hold for every unit. A choice's own side wins."""

    files: Annotated[list[Upload], Meta(min_length=1, max_length=FILES)]
    choices: Annotated[
        Annotated[list[Choice], Meta(max_length=limits.UNITS)] | None,
        Meta(description="Without it, every offer that is `proposed` and `complete`"),
    ] = None
    side: Side = ""
    hidden: Hidden = False

    def read(self) -> list[File]:
        files = [upload.file() for upload in self.files]
        if sum(len(file.content) for file in files) > UPLOAD_BYTES:
            cause = f"too large: the files of one import may have {UPLOAD_BYTES // 10**6} MB, so import fewer at a time"
            raise InputError(cause, field="files")
        return files


class Offer(Struct):
    number: int
    key: Annotated[str, Meta(description="It stays the same when other files are added")]
    name: str
    kind: str
    frame: str
    side: Annotated[str, Meta(description="Its side, unless another is chosen")]
    pilot: Annotated[str, Meta(description="The callsign")]
    group: Annotated[int, Meta(description="The mechs of one pilot share it")]
    proposed: Annotated[bool, Meta(description="An NPC, or the first of its pilot's mechs")]
    complete: Annotated[bool, Meta(description="False while its frame or class is unknown")]
    updates: Annotated[str, Meta(description="The unit that takes this build and keeps its damage")]
    max_hp: int | None
    heat_cap: int | None
    figures: Annotated[
        dict[str, float], Meta(description="If it is not `complete`: those of the unit that it updates, which stay")
    ]
    notes: list[str]


class Preview(Struct):
    offers: list[Offer]
    packs: list[str]
    notes: list[str]
