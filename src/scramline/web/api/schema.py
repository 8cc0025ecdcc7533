"""/api/openapi.json, made from the routes' own types."""

from importlib.metadata import version
from typing import Any

import msgspec
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from scramline.web.problems import Problem
from scramline.web.site import AnyRequest

DESCRIPTION = "Everything that the page can do. Send a seat's secret, or the GM's, as a bearer token."
REFUSAL = {
    "description": "Nothing was done.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}
ONCE = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A request that is sent again with the same key is done only once.",
    "schema": {"type": "string"},
}


class Completed(JsonRenderPlugin):
    """Adds what holds for every route, and takes out Litestar's own kind of error, which is never sent."""

    def render(self, request: AnyRequest, openapi_schema: dict[str, Any]) -> bytes:
        schema = msgspec.json.decode(super().render(request, openapi_schema))
        schema["components"]["schemas"] |= msgspec.json.schema(Problem)["$defs"]
        for operations in schema["paths"].values():
            for method, operation in operations.items():
                operation["responses"].pop("400", None)
                operation["responses"]["default"] = REFUSAL
                if method != "get":
                    operation.setdefault("parameters", []).append(ONCE)
        return msgspec.json.encode(schema)


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Scramline",
        version=version("scramline"),
        description=DESCRIPTION,
        path="/api/openapi.json",
        render_plugins=[Completed(path="/")],  # and no page of documentation, as those load from other hosts
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, method, path: handler.handler_name,
        components=Components(security_schemes={"secret": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"secret": []}],
    )
