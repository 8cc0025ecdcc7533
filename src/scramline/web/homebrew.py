"""The effects that are remembered for later imports: keeping them in step with a table's log, and listing them."""

from collections.abc import Callable, Iterator

from litestar import MediaType, delete, get
from litestar.params import FromPath
from msgspec import structs

from scramline.compcon.homebrew import Brewed, HomebrewStore
from scramline.errors import ScramlineError
from scramline.lancer.commands.items.homebrew import EffectWritten
from scramline.table import Caller, Outcome, Table
from scramline.web.access import CallerOf, GmLibrary
from scramline.web.templating import render

TAGS = ["COMP/CON"]


def remembering(caller: Caller, change: Callable[[], Outcome]) -> Outcome:
    """Make a change to a table. Effects that it writes are remembered, and those that it takes back are forgotten."""
    if not caller.is_gm:
        return change()
    table, store = caller.table, HomebrewStore()
    before = set(table.history.standing)
    outcome = change()
    try:
        for written in _effects(table, before - table.history.standing):
            store.edit(written.kept_by, written.item, written.new, written.old)
        for written in _effects(table, table.history.standing - before):
            store.edit(written.kept_by, written.item, written.old, written.new)
    except ScramlineError as error:
        return structs.replace(outcome, notes=(*outcome.notes, f"this holds here, but not in later imports: {error}"))
    return outcome


def _effects(table: Table, revisions: set[int]) -> Iterator[EffectWritten]:
    for entry in map(table.store.entry, sorted(revisions)):
        events = table.events(entry) if " effect " in entry.line else ()  # unpacking them all would slow every tap
        yield from (event for event in events if isinstance(event, EffectWritten) and event.kept_by)


@get("/api/homebrew", tags=TAGS)
async def list_homebrew(library: GmLibrary) -> dict[str, Brewed]:
    """The effects that every import gives to items, by the item's id. The `effect` command writes them."""
    return HomebrewStore(library.folder).items()


@delete("/api/homebrew/{item_id:str}", status_code=200, tags=TAGS)
async def forget_homebrew(library: GmLibrary, item_id: FromPath[str]) -> Brewed:
    """Units that have the item's effects keep them."""
    return HomebrewStore(library.folder).forget(item_id)


@get("/tables/{table_id:str}/homebrew", media_type=MediaType.HTML, include_in_schema=False)
async def homebrew_panel(caller: CallerOf) -> str:
    caller.need_gm("see the remembered homebrew")
    store = HomebrewStore()
    return str(render("lancer/remembered.html", items=store.items(), path=store.path))


ROUTES = [list_homebrew, forget_homebrew, homebrew_panel]
