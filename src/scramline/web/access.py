"""The dependencies of routes. `caller` and `library` refuse a request with no right to them before the route runs."""

from typing import TypeAlias

from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, SkipValidation

from scramline.table import Caller, Library
from scramline.table.errors import StrangerError
from scramline.web.computer.timing import keep_playing
from scramline.web.site import AnyRequest, Connection, Site

CallerOf: TypeAlias = NamedDependency[SkipValidation[Caller]]
GmLibrary: TypeAlias = NamedDependency[SkipValidation[Library]]
SiteOf: TypeAlias = NamedDependency[SkipValidation[Site]]


def dependencies(site: Site) -> dict[str, Provide]:
    async def the_site() -> Site:
        return site

    async def caller(request: Connection, table_id: FromPath[str]) -> Caller:
        found = site.caller(request, table_id)
        keep_playing(found.table)
        return found

    async def library(request: AnyRequest) -> Library:
        if not site.is_gm(request):
            raise StrangerError("this is the GM's: open the link that is printed where `scramline` runs")
        return site.library

    return {"site": Provide(the_site), "caller": Provide(caller), "library": Provide(library)}
