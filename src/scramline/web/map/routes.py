"""What the page asks of the map."""

from litestar import MediaType, get

from scramline.web.access import CallerOf
from scramline.web.pages.screen import Screen
from scramline.web.pages.table import TABLE


@get(f"{TABLE}/map/terrain", media_type=MediaType.HTML, include_in_schema=False)
async def terrain(caller: CallerOf) -> str:
    """It is not a part of the page, so that it is sent only when it has changed."""
    picture = Screen(caller).map
    return picture.terrain.svg if picture else ""


ROUTES = [terrain]
