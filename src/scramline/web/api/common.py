"""What the API's routes share."""

from typing import Annotated

from msgspec import Meta, Struct

TABLE = "/{table_id:str}"
Revision = Annotated[int, Meta(ge=0, description="The revision that the sender was looking at.")]


class Body(Struct, forbid_unknown_fields=True):
    pass
