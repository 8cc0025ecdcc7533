"""The ways from a phone to the GM's laptop, and a screen that is cut off."""

import re
import signal
import sys

import pytest
from fights import DUEL
from playwright.sync_api import expect
from proxying import buffering_proxy, https_tunnel
from screens import as_gm, card, following, press, type_line
from serving import LAN_ADDRESS, Server

WINDOWS = 8  # a browser gives one host six connections


def printed_invitation(server):
    for line in iter(lambda: server.printed.get(timeout=30), None):
        if found := re.search(r"http\S+/join/\S+", line):
            return found[0]
    raise AssertionError("no link for players was printed")


def join_and_play(visit, server, origin, following_by):
    """A phone joins by the link in the terminal, and it and the laptop each see what the other does."""
    table = server.table(scenario=DUEL)
    link = printed_invitation(server)
    assert link.startswith(f"{origin}/join/{table}/")
    gm, phone = as_gm(visit, server, table), visit(link, phone=True, ignore_https_errors=True)
    phone.get_by_label("Your name").fill("Ana")
    phone.get_by_role("checkbox", name="Atlas").check()
    press(phone, "Join the table")
    expect(phone.locator("body")).to_have_attribute("data-link", following_by)
    assert phone.url.startswith(origin)
    type_line(gm, "Atlas heat 2")
    expect(phone.locator("#console")).to_contain_text("2/6")
    press(phone, "Start my turn")
    press(phone, "Overcharge")
    expect(card(gm, "Atlas")).to_contain_text("3/6")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_phone_joins_by_the_lan_link(visit, tmp_path):
    with Server(tmp_path, "--lan") as server:
        join_and_play(visit, server, f"http://{LAN_ADDRESS}:{server.port}", "streaming")


@pytest.mark.parametrize(("proxy_of", "following_by"), [(https_tunnel, "streaming"), (buffering_proxy, "polling")])
def test_a_phone_joins_by_the_public_url(visit, tmp_path, proxy_of, following_by):
    with proxy_of() as proxy, Server(tmp_path, "--public-url", proxy.url) as server:
        proxy.upstream = server.port
        join_and_play(visit, server, proxy.url, following_by)


@pytest.mark.parametrize("through_proxy", [False, True])
def test_many_windows_of_one_browser_all_play_and_follow(visit, tmp_path, through_proxy):
    with buffering_proxy() as proxy, Server(tmp_path, "--public-url", proxy.url) as server:
        proxy.upstream = server.port
        origin, table = proxy.url if through_proxy else server.url, server.table(scenario=DUEL)
        windows = [following(visit(f"{origin}/gm/{server.secret}?table={table}"))]
        while len(windows) < WINDOWS:
            windows.append(windows[0].context.new_page())
            windows[-1].goto(f"{origin}/tables/{table}", timeout=15_000)  # less than a long poll would hold it
        type_line(windows[-1], "Atlas heat 2")
        for window in windows:
            expect(card(window, "Atlas")).to_contain_text("2/6")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_screen_says_so_when_the_laptop_falls_silent(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.table(scenario=DUEL)
        page = visit("about:blank")
        page.clock.install()
        page.goto(f"{server.gm_link}?table={table}")
        following(page)
        server.process.send_signal(signal.SIGSTOP)  # as when its lid is shut: no connection is closed
        try:
            page.clock.fast_forward(16_000)
            expect(page.locator("#connection")).to_contain_text("Connection lost")
        finally:
            server.process.send_signal(signal.SIGCONT)
        expect(page.locator("#connection")).to_be_empty()
        expect(page.locator("body")).to_have_attribute("data-link", "streaming")
