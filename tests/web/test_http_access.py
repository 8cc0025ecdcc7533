import re

import pytest
from serving import Server, ok

from scramline import limits
from scramline.web.site import lan_addresses

READS = ["", "/log", "/events", "/poll", "/commands", "/legal", "/links", "/export", "/scenario", "/account"]
FORWARDED = {"x-forwarded-for": "127.0.0.1", "x-real-ip": "127.0.0.1", "forwarded": "for=127.0.0.1"}


@pytest.mark.parametrize("secret", ["", "wrong"])
def test_without_a_secret_nothing_of_a_table_can_be_read_even_from_loopback(server, table, api, secret):
    stranger = server.client(secret)
    pages = ["/", f"/tables/{table}", f"/tables/{table}/events", f"/tables/{table}/poll", f"/join/{table}/x", "/gm/x"]
    for path in [*(api + end for end in READS), "/api/tables", "/api/tables/absent", *pages]:
        for headers in ({}, FORWARDED, {"host": "mechs.example"}):
            response = stranger.get(path, headers=headers)
            assert (path, response.status_code, "Atlas" in response.text) == (path, 401, False)


def test_the_gms_link_becomes_a_cookie_that_scripts_cannot_read(server, api):
    browser = server.client()
    response = browser.get(server.gm_link)
    assert (response.headers["location"], "HttpOnly" in response.headers["set-cookie"]) == ("/", True)
    assert ok(browser.get(api))["you"]["role"] == "gm"


def test_a_tv_in_the_gms_own_browser_sees_only_what_a_tv_may(server, table, api):
    browser = server.client()
    browser.get(server.gm_link)
    seen = ok(browser.get(f"{api}?{server.links(table)['tv'].split('?')[1]}"))
    assert (seen["you"]["role"], list(seen["units"])) == ("tv", ["Atlas", "Boreas", "Hornet"])


def test_a_players_secret_opens_only_their_table_and_nothing_of_the_gms(server, table, api):
    ann, other = server.join(table, "Ann", ["Atlas"]), server.table(game="traveller")
    assert [ann.get(path).status_code for path in ("/api/tables", f"/api/tables/{other}")] == [401, 401]
    assert {ann.get(api + end).status_code for end in ("/links", "/export", "/scenario")} == {403}
    writes = [
        ann.post(f"{api}/units", json={"name": "Mine"}),
        ann.patch(f"{api}/units/1", json={"fields": {"max_hp": 99}}),
        ann.delete(f"{api}/units/1"),
        ann.post(f"{api}/next-fight"),
        ann.post(f"{api}/links"),
        ann.patch(f"{api}/seats/0", json={"own_dice": True}),
        ann.delete(api),
        ann.post(f"{api}/copy"),
    ]
    assert {response.status_code for response in writes} == {401, 403}
    assert ok(server.gm.get(api))["revision"] == 1


def test_no_hidden_value_is_in_anything_that_a_player_can_fetch(server, table, api):
    ann = server.join(table, "Ann", ["Atlas"])
    for line in ("Ghost turn", "Ghost heat 2", "Hornet set hp 951", "Hornet damage 4 kinetic"):
        ok(server.gm.post(f"{api}/commands", json={"line": line}))
    paths = [api + end for end in ("", "/log", "/poll", "/commands", "/legal", "/account")]
    paths += [f"/tables/{table}", f"/tables/{table}/poll"]
    assert "947" in server.gm.get(api).text
    for path in paths:
        assert not re.search(r"Ghost|(?<![\w-])(977|951|947)(?![\w-])", ann.get(path).raise_for_status().text), path


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "evil.example"},
        {"host": "localhost.evil.example"},
        {"host": "evil.example@localhost"},
        {"host": "203.0.113.9"},
        {"origin": "https://evil.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_secret(server, api, headers):
    assert server.gm.post(f"{api}/commands", json={"line": "Atlas heat 1"}, headers=headers).status_code == 403
    assert server.gm.get("/static/favicon.svg", headers=headers).status_code == 403
    assert ok(server.gm.get(api))["revision"] == 1


@pytest.mark.parametrize("host", ["mechs.example", "127.0.0.1"])
def test_the_public_address_is_let_in_whether_or_not_the_proxy_keeps_the_host(server, table, api, host):
    headers = {"host": host, "origin": "https://mechs.example"}
    ann = server.join(table, "Ann", ["Atlas"])
    assert ok(ann.post(f"{api}/commands", json={"line": "Atlas heat 1"}, headers=headers))["entry"]["by"] == "Ann"
    assert ok(server.gm.get(f"{api}/links"))["join"].startswith("https://mechs.example/join/")


def test_a_link_followed_from_a_chat_is_let_in(server, table):
    headers = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}
    assert server.client().get(server.links(table)["join"], headers=headers).status_code == 200


def test_renewing_the_links_shuts_the_old_ones_and_keeps_the_players(server, table, api):
    old, ann = server.links(table), server.join(table, "Ann")
    ok(server.gm.post(f"{api}/links"))
    joining = {"invite": old["join"].rsplit("/", 1)[1], "name": "Cy"}
    assert server.client().post(f"{api}/seats", json=joining).status_code == 401
    assert server.client().get(old["tv"]).status_code == 401
    assert ann.get(api).status_code == 200


def test_a_seat_that_floods_the_table_is_refused_and_the_others_are_not(server, table, api):
    ann, bo = server.join(table, "Ann"), server.join(table, "Bo")
    statuses = (ann.get(f"{api}/links").status_code for _ in range(400 * limits.REQUESTS_A_SECOND))
    assert 429 in statuses
    assert bo.get(api).status_code == 200


def test_lan_prints_the_players_link_and_its_qr_code(tmp_path):
    if not lan_addresses():
        pytest.skip("this machine is on no network")
    with Server(tmp_path, "traveller-duel", "--lan") as server:
        printed = [server.printed.get(timeout=30) for _ in range(6)]
        address = f"{lan_addresses()[0]}:{server.port}"
        assert f"http://{address}/join/" in printed[1]
        assert "█▀" in "".join(printed) or "▀█" in "".join(printed)
        assert server.gm.get("/api/tables", headers={"host": address}).status_code == 200
        assert server.gm.get("/api/tables", headers={"host": "evil.example"}).status_code == 403
