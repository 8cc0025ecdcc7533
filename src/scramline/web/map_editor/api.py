"""Maps and pictures in the JSON API. All else that the editor does is a command."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec
import tomli_w
from anyio import Lock, to_thread
from litestar import Response, delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct, structs

from scramline import limits
from scramline.errors import InputError, at
from scramline.game import Event
from scramline.game.words import pick
from scramline.grid import Cell, GridName
from scramline.lancer.map import backdrops, images, pictures
from scramline.lancer.map.editing import laying
from scramline.lancer.map.file import write_map
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Map, Terrain
from scramline.lancer.model.state import LancerWorld
from scramline.table import Caller, Outcome, Table
from scramline.table.errors import ForbiddenError, MissingError
from scramline.table.library import table_name
from scramline.table.play import editing
from scramline.web.access import CallerOf, GmLibrary, SiteOf
from scramline.web.api.common import Body
from scramline.web.api.files import download
from scramline.web.map_editor import sources
from scramline.web.map_editor.shelf import Shelf
from scramline.web.site import AnyRequest

TABLE = "/api/tables/{table_id:str}"
PICTURE = f"{TABLE}/units/{{unit_id:int}}/picture"
FOR_GOOD = {"cache-control": "private, max-age=31536000, immutable"}  # a file's name is the digest of its content
_one_image_at_a_time = Lock()  # as a large one takes hundreds of MB to decode


class MapImage(Struct):
    """`file` is served under the table's `images/`. Cell 0, 0 is centred on the pixel `origin`."""

    file: str
    pixels: tuple[int, int]
    origin: tuple[float, float]
    scale: tuple[float, float]


class TableMap(Struct):
    """A map as the fight has left it. Each of its `rows` has a mark for each cell, which the `legend` explains."""

    name: str
    grid: GridName
    rows: tuple[str, ...]
    legend: dict[str, Terrain]
    zones: dict[str, tuple[Cell, ...]]
    image: MapImage | None
    pictures: Annotated[dict[str, str], Meta(description="The file of each unit that has a picture, by its name")]


class MapSource(Body):
    """One of an `example`'s name, the id of a `saved` map, or the `text` of a scenario or of rows on a `grid`."""

    example: str = ""
    saved: str = ""
    text: str = ""
    grid: GridName = "hex"


class MapToSave(Body):
    """The id of the `table` whose map it is. One that is saved under that `name` is kept, unless it says `replace`."""

    table: str
    name: str
    replace: bool = False


class SavedMap(Struct):
    id: str
    name: str
    about: str


def lancer_world(table: Table) -> LancerWorld:
    if not isinstance(table.world, LancerWorld):
        raise InputError(f"a table of {table.game.title} has no map")
    return table.world


def map_of(table: Table) -> Map:
    if not (drawn := lancer_world(table).map):
        raise MissingError("this table has no map")
    return drawn


@get(f"{TABLE}/map")
async def read_table_map(caller: CallerOf) -> TableMap:
    """The table's map, with the pictures of the units that this seat knows of."""
    map_of(caller.table)
    world = lancer_world(caller.table)
    ground, files = ground_of(world), {unit.name: pictures.picture_of(world, unit) for unit in caller.world.units}
    return TableMap(
        ground.name,
        ground.layout,
        ground.rows,
        {mark: ground.marks[mark] for mark in sorted(set().union(*ground.rows))},
        {zone.name: zone.cells for zone in ground.zones},
        msgspec.convert(ground.image, MapImage | None, from_attributes=True),
        {name: file for name, file in files.items() if file},
    )


@put(f"{TABLE}/map")
async def lay_map(caller: CallerOf, site: SiteOf, data: JSONBody[MapSource]) -> Outcome:
    """Give the table a map, in place of any other. Units keep their cells where there is room."""
    caller.need_gm("change the map")
    if sum(map(bool, (data.example, data.saved, data.text.strip()))) != 1:
        raise InputError("give one of example, saved and text", field="text")
    drawn = await to_thread.run_sync(_found, data, Shelf(site.library.folder))
    return _edit(caller, lambda world: laying.lay(world, drawn))


def _found(source: MapSource, shelf: Shelf) -> Map:
    if source.saved:
        return shelf.read(source.saved)
    with at("", field="example" if source.example else "text"):
        if source.example:
            return sources.example_maps()[pick("example with a map", source.example, sources.example_maps())]
        return sources.from_text(source.text, source.grid)


@put(f"{TABLE}/map/image", request_max_body_size=limits.IMAGE_BYTES)
async def lay_image(
    request: AnyRequest, caller: CallerOf, grid: FromQuery[GridName] = "hex", under: FromQuery[bool] = False
) -> Outcome:
    """Make a map of the image that is the request's body, or put that `under` the table's map. `map align` follows."""
    caller.need_gm("change the map")
    image = await _uploaded(request, caller, images.BACKDROP)

    def change(world: LancerWorld) -> Sequence[Event]:
        if not under:
            return laying.lay(world, backdrops.map_on(image, grid))
        world.map = backdrops.put_under(image, map_of(caller.table))
        return [laying.MapEdited("", "puts an image under the map")]

    return _edit(caller, change)


@get(f"{TABLE}/map/file", media_type="application/toml")
async def export_map(caller: CallerOf) -> Response[bytes]:
    """The map as it was drawn, with its image, as a scenario that has nothing else."""
    caller.need_gm("export the map")
    tables = {"game": caller.game.name, "map": write_map(map_of(caller.table))}
    text = await to_thread.run_sync(lambda: tomli_w.dumps(tables, multiline_strings=True))
    return download(caller, text.encode(), "map.toml", "application/toml")


@get(f"{TABLE}/images/{{file:str}}", media_type="image/webp")
async def read_image(caller: CallerOf, file: FromPath[str]) -> Response[bytes]:
    """The map's image, or the picture of a unit that this seat knows of."""
    if not (isinstance(caller.world, LancerWorld) and (content := pictures.served(caller.world, file))):
        raise MissingError("this table shows no such image")
    return Response(content, media_type="image/webp", headers=FOR_GOOD)


@put(PICTURE, request_max_body_size=limits.IMAGE_BYTES)
async def give_picture(
    request: AnyRequest, caller: CallerOf, unit_id: FromPath[int], alike: FromQuery[bool] = False
) -> Outcome:
    """Put the image that is the request's body on a unit's token; with `alike`, on those of its copies too."""
    _need_unit(caller, unit_id)
    return _set_picture(caller, unit_id, alike, await _uploaded(request, caller, images.TOKEN))


@delete(PICTURE, status_code=200)
async def remove_picture(caller: CallerOf, unit_id: FromPath[int], alike: FromQuery[bool] = False) -> Outcome:
    """Take the picture off a unit's token; with `alike`, off those of its copies too."""
    return _set_picture(caller, unit_id, alike, None)


@get("/api/maps")
async def list_maps(library: GmLibrary) -> list[SavedMap]:
    """The maps that the GM has saved, by name."""
    found = await to_thread.run_sync(lambda: [_listed(*each) for each in Shelf(library.folder).maps()])
    return sorted(found, key=lambda saved: saved.name.casefold())


@post("/api/maps")
async def save_map(library: GmLibrary, data: JSONBody[MapToSave]) -> SavedMap:
    """Save a table's map as it was drawn, with its zones and its image, for any table to use."""
    drawn = structs.replace(map_of(library.table(data.table)), name=table_name(data.name))
    return _listed(Shelf(library.folder).save(drawn, data.replace), drawn)


@delete("/api/maps/{map_id:str}")
async def delete_map(library: GmLibrary, map_id: FromPath[str]) -> None:
    """Erase a saved map. Tables that use it keep their own."""
    Shelf(library.folder).delete(map_id)


def _listed(map_id: str, drawn: Map | None) -> SavedMap:
    if not drawn:
        return SavedMap(map_id, f"{map_id}.json", "it cannot be read")
    return SavedMap(map_id, drawn.name, laying.described(drawn))


async def _uploaded(request: AnyRequest, caller: Caller, use: images.Use) -> images.Prepared:
    lancer_world(caller.table)
    with at("", field="image"):
        images.check_bytes(request.content_length or 0)
        given = await request.body()
        async with _one_image_at_a_time:
            return await to_thread.run_sync(images.prepare, given, use)


def _need_unit(caller: Caller, unit_id: int) -> None:
    if not caller.holds(unit := caller.unit(unit_id)):
        raise ForbiddenError(f"{unit.name} is not yours: only its player and the GM can change its picture")


def _set_picture(caller: Caller, unit_id: int, alike: bool, image: images.Prepared | None) -> Outcome:
    def change(world: LancerWorld) -> Sequence[Event]:
        _need_unit(now := caller.again(), unit_id)
        unit = world.by_id(unit_id)
        units = [each for each in pictures.copies_of(world, unit) if now.holds(each)] if alike else [unit]
        for each in units:
            world.pictures = pictures.with_picture(world.pictures, each, image)
        return [(pictures.PictureGiven if image else pictures.PictureRemoved)(each.name) for each in units]

    return _edit(caller, change)


def _edit(caller: Caller, change: Callable[[Any], Sequence[Event]]) -> Outcome:
    lancer_world(caller.table)
    return editing.edit_sections(caller, change)


ROUTES = [
    read_table_map, lay_map, lay_image, export_map, read_image, give_picture, remove_picture,
    list_maps, save_map, delete_map,
]  # fmt: skip
