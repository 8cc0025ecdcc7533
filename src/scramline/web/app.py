"""The application: every route, behind the guard."""

from pathlib import Path
from typing import Any

from litestar import Litestar, MediaType, Response, get
from litestar.config.compression import CompressionConfig
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp

from scramline import limits
from scramline.table import seats
from scramline.table.errors import StrangerError
from scramline.web import api, importing, odds, pages
from scramline.web.access import SiteOf, dependencies
from scramline.web.api.schema import openapi_config
from scramline.web.guard import guarded
from scramline.web.problems import problem_of
from scramline.web.site import AnyRequest, Site


@get("/gm/{secret:str}", include_in_schema=False)
async def enter_as_gm(request: AnyRequest, site: SiteOf, secret: FromPath[str], table: FromQuery[str] = "") -> Redirect:
    """Trades the link for a cookie, so that the secret is not in the address bar of a shared screen."""
    if not seats.same_secret(secret, site.library.secret):
        raise StrangerError("this is not the GM's link: open the one that is printed where `scramline` runs")
    path = f"/tables/{site.library.table(table).id}" if table else "/"
    return Redirect(path, status_code=303, cookies=[site.cookie(request, secret)])


def answer_error(request: AnyRequest, error: Exception) -> Response[Any]:
    problem = problem_of(error)
    headers = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}.get(problem.status)
    if request.url.path.startswith("/api/"):
        return Response(problem, status_code=problem.status, headers=headers, media_type=MediaType.JSON)
    page = pages.error_page(request, problem)
    return Response(page, status_code=problem.status, headers=headers, media_type=MediaType.HTML)


def create_app(site: Site) -> ASGIApp:
    static = create_static_files_router("/static", [Path(__file__).parent / "static"])
    app = Litestar(
        [enter_as_gm, static, *api.ROUTES, *pages.ROUTES, *importing.ROUTES, *odds.ROUTES],
        dependencies=dependencies(site),
        exception_handlers={Exception: answer_error},
        lifespan=odds.LIFESPAN,
        compression_config=CompressionConfig("gzip", gzip_compress_level=3, exclude="/events$"),
        request_max_body_size=limits.FILE_BYTES,
        logging_config=None,
        openapi_config=openapi_config(),
    )
    return guarded(app, site)
