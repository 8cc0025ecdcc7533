"""The page's panel for files, builds and packs. It shows and asks; the JSON API makes every change."""

from itertools import groupby
from typing import Any

from litestar import MediaType, get, post
from litestar.params import JSONBody

from scramline.compcon import words
from scramline.compcon.content import Content
from scramline.compcon.files import FILE_BYTES
from scramline.compcon.npcs import features_of
from scramline.compcon.packs import Shelf
from scramline.compcon.tables import FIGURES
from scramline.web.access import CallerOf
from scramline.web.importing.uploads import UPLOAD_BYTES, Delivery, Uploads, check_game
from scramline.web.pages.templating import render


@get("/tables/{table_id:str}/import", media_type=MediaType.HTML, include_in_schema=False)
async def panel(caller: CallerOf) -> str:
    check_game(caller)
    builder = _builder(Content(Shelf().packs())) if caller.is_gm else {}
    return str(render("importing/panel.html", is_gm=caller.is_gm, file_bytes=FILE_BYTES, **builder))


@post(
    "/tables/{table_id:str}/import",
    media_type=MediaType.HTML,
    status_code=200,
    include_in_schema=False,
    request_max_body_size=UPLOAD_BYTES,
)
async def review(caller: CallerOf, data: JSONBody[Uploads]) -> str:
    preview = (await Delivery.open(caller, data, Shelf())).preview()
    groups = [list(offers) for _, offers in groupby(preview.offers, key=lambda offer: offer.group)]
    return str(render("importing/review.html", is_gm=caller.is_gm, preview=preview, groups=groups, figures=FIGURES))


def _builder(content: Content) -> dict[str, Any]:
    def named(kind: str) -> list[tuple[str, str]]:
        return sorted(
            ((item.id, words.name(item["name"].text)) for item in content.all(kind)), key=lambda pair: pair[1]
        )

    def origins(kind: str) -> list[tuple[str, str, list[tuple[str, str, bool]]]]:
        """Each class or template, with the features that it may add and whether each is a weapon."""
        return [
            (origin, name, [(data.id, data["name"].text, data["type"].text == "Weapon") for data in options if data])
            for origin, name in named(kind)
            for ids in [features_of(content.get(kind, origin), content, base=False)]
            for options in [[content.get("npc_features", each) for each in ids]]
        ]

    talents = [f"{name} {rank}" for name in content.names(["talents"]) for rank in (1, 2, 3)]
    return {
        "frames": named("frames"),
        "weapons": content.names(["weapons"]),
        "gear": content.names(["systems", "core_bonuses"]) + talents,
        "classes": origins("npc_classes"),
        "templates": origins("npc_templates"),
        "packs": content.packs,
    }


ROUTES = [panel, review]
