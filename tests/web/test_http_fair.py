"""Is this fight fair, over HTTP."""

import json

import scramline


def test_the_stream_ends_with_the_answer_that_python_gives(server):
    path = f"/api/tables/{server.table(example='traveller-duel')}/fair"
    refused = server.gm.post(path, json={"side": "pirates"})
    assert (refused.status_code, "no side 'pirates'" in refused.json()["error"]) == (400, True)
    last = json.loads(server.gm.post(path, json={"fights": 3}).text.splitlines()[-1])
    expected = scramline.load("traveller-duel").fair(fights=3).data()
    assert (last["finished"], last["outcomes"], last["party"]) == (True, expected["outcomes"], expected["party"])
