"""How a part says that it refers to a unit."""

from typing import Annotated

from msgspec import Meta

# A scenario numbers its units anew, so its `[state]` writes these as names.
UnitId = Annotated[int, Meta(extra={"unit": True})]
