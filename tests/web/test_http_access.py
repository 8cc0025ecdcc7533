import re

import pytest
from serving import LAN_ADDRESS, Server, ok
from websockets import InvalidStatus

from scramline import limits
from scramline.web import tickets

READS = ["", "/log", "/events", "/poll", "/commands", "/legal", "/links", "/export", "/scenario", "/account"]
FORWARDED = {"x-forwarded-for": "127.0.0.1", "x-real-ip": "127.0.0.1", "forwarded": "for=127.0.0.1"}


@pytest.mark.parametrize("secret", ["", "wrong"])
def test_without_a_secret_nothing_of_a_table_can_be_read_even_from_loopback(server, table, api, secret):
    stranger = server.client(secret)
    pages = ["/", f"/tables/{table}", f"/tables/{table}?ticket=x", f"/tables/{table}/poll", f"/join/{table}/x", "/gm/x"]
    for path in [*(api + end for end in READS), "/api/tables", "/api/tables/absent", *pages]:
        for headers in ({}, FORWARDED, {"host": "mechs.example"}):
            response = stranger.get(path, headers=headers)
            assert (path, response.status_code, "Atlas" in response.text) == (path, 401, False)


def ticketed(server, path, **form):
    return server.client().post("/signin", data={"secret": server.secret, "path": path} | form)


def test_a_ticket_opens_one_page_once(server, table, api):
    browser, page = server.client(), f"/tables/{table}"
    link = ticketed(server, page, query="a=b+c").headers["location"]
    assert link.startswith(f"{page}?a=b+c&ticket=") and server.secret not in link
    assert [browser.get(link).status_code for _ in range(2)] == [200, 401]
    assert browser.delete(ticketed(server, api).headers["location"]).status_code == 401


def test_a_page_that_a_ticket_does_not_open_asks_for_no_other(server, table):
    browser, path = server.client(), f"/join/{table}/old"
    pages = browser.get(path), browser.get(ticketed(server, path).headers["location"])
    assert [(page.status_code, "signin.js" in page.text) for page in pages] == [(401, True), (401, False)]


def test_a_ticket_expires(monkeypatch):
    monkeypatch.setattr(tickets, "VALID_SECONDS", -1)
    issuer = tickets.Tickets()
    assert not issuer.redeem(issuer.issue())


def test_only_the_gms_secret_buys_a_ticket(server, table):
    for secret in ("", "wrong", server.join(table, "Ann").secret):
        assert ticketed(server, "/", secret=secret).status_code == 401


@pytest.mark.parametrize("path", ["//evil.example", "/\\evil.example", "https://evil.example", "/\t/evil.example"])
def test_signing_in_never_leads_to_another_site(server, path):
    assert re.match(r"/[\w%]", ticketed(server, path).headers["location"])


def test_a_cookie_of_the_first_release_opens_nothing_and_is_deleted(server, table, api):
    cookies = f"theirs=1; scramline-{table}={server.join(table, 'Ann').secret}"
    response = server.client().get(api, headers={"cookie": cookies})
    assert (response.status_code, response.headers["set-cookie"]) == (401, f"scramline-{table}=; Max-Age=0; Path=/")


def test_a_socket_needs_a_secret_and_a_page_of_this_site(server, table):
    for secret, origin in (("", server.url), ("wrong", server.url), (server.secret, "http://127.0.0.1:1")):
        with pytest.raises(InvalidStatus, match="403"), server.socket(table, secret, origin=origin):
            pass
    assert server.errors() == ""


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
    assert server.gm.get("/static/shared/favicon.svg", headers=headers).status_code == 403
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
    with Server(tmp_path, "traveller-duel", "--lan") as server:
        printed = [server.printed.get(timeout=30) for _ in range(6)]
        address = f"{LAN_ADDRESS}:{server.port}"
        assert f"http://{address}/join/" in printed[1]
        assert "█▀" in "".join(printed) or "▀█" in "".join(printed)
        assert server.gm.get("/api/tables", headers={"host": address}).status_code == 200
        assert server.gm.get("/api/tables", headers={"host": "evil.example"}).status_code == 403


def test_a_players_auto_tells_them_nothing_hidden(server, table, api):
    ann = server.join(table, "Ann", ["Atlas"])
    answer = ann.post(f"{api}/commands", json={"line": "Atlas auto"}).raise_for_status().text
    assert "Hornet" in answer
    assert not re.search(r"Ghost|% to hit", answer)
