"""How the GM's browser opens a page.

A cookie would go to every program on this host, whatever its port, so the browser keeps the secret in `localStorage`,
which only this origin can read. Scripts send it with each request, but following a link cannot. So a page that is
opened with no secret is answered by `signin.html`, whose script trades the secret for a ticket and comes back.
"""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urlencode

from litestar import MediaType, get, post
from litestar.params import FromPath, FromQuery, URLEncodedBody
from litestar.response import Redirect

from scramline.table.errors import StrangerError
from scramline.table.seats import seating
from scramline.web.access import SiteOf
from scramline.web.problems import Problem
from scramline.web.site import AnyRequest, Site, given_secret
from scramline.web.templating import render

NEEDS_STORAGE = "the table needs a browser that runs scripts and lets this site store data"


@dataclass
class SignIn:
    secret: str = ""
    path: str = "/"
    query: str = ""


@get("/gm/{secret:str}", media_type=MediaType.HTML, include_in_schema=False)
async def open_gm_link(site: SiteOf, secret: FromPath[str], table: FromQuery[str] = "") -> str:
    """Has the browser keep the secret and move on, so that it is not in the address bar of a shared screen."""
    if not seating.same_secret(secret, site.library.secret):
        raise StrangerError("this is not the GM's link: open the one that is printed where `scramline` runs")
    path = f"/tables/{site.library.table(table).id}" if table else "/"
    return str(render("signin.html", problem=Problem(400, "input", NEEDS_STORAGE), secret=secret, path=path))


@post("/signin", include_in_schema=False)
async def sign_in(site: SiteOf, data: URLEncodedBody[SignIn]) -> Redirect:
    if not seating.same_secret(data.secret, site.library.secret):
        raise StrangerError("the GM's link has changed: open the one that is printed where `scramline` runs")
    path = "/" + data.path.lstrip("/")  # two slashes would name another host
    query = [*parse_qsl(data.query, keep_blank_values=True), ("ticket", site.tickets.issue())]
    return Redirect(f"{quote(path)}?{urlencode(query)}", status_code=303)


def could_sign_in(site: Site, request: AnyRequest, problem: Problem) -> bool:
    """Whether a page was refused to a browser that has yet to show a secret or a ticket, and so may have one."""
    return problem.status == 401 and request.method == "GET" and not given_secret(request) and not site.is_gm(request)


def sign_in_page(problem: Problem) -> str:
    """It shows the problem to a browser that has no secret."""
    return str(render("signin.html", problem=problem))


ROUTES = [open_gm_link, sign_in]
