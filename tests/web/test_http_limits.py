"""The limits of a request, at their bounds and just past them."""

import pytest

from scramline import limits
from scramline.web.api.reading import LOG_PAGE

REQUESTS = {
    "bytes": (
        limits.FILE_BYTES,
        lambda gm, api, n: gm.post(f"{api}/commands", content=b'{"line": "Atlas heat 1"}'.ljust(n)),
    ),
    "log": (LOG_PAGE, lambda gm, api, n: gm.get(f"{api}/log", params={"limit": n})),
    "risks": (limits.RISKS_AT_ONCE, lambda gm, api, n: gm.post(f"{api}/risks", json={"lines": ["Atlas heat 1"] * n})),
}


@pytest.mark.parametrize("what", REQUESTS)
def test_a_request_may_reach_a_limit_and_not_pass_it(server, api, what):
    most, send = REQUESTS[what]
    assert send(server.gm, api, most).is_success
    assert send(server.gm, api, most + 1).is_client_error


def test_an_export_may_be_larger_than_any_other_request(server, api):
    export = server.gm.get(f"{api}/export").content
    assert server.gm.post("/api/tables/import", content=export.ljust(limits.FILE_BYTES + 1)).is_success
