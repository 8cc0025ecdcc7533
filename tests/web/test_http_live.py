import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from proxying import buffering_proxy
from serving import Server, ok

from scramline import limits


@contextmanager
def following(client, api):
    """Each event's name and data."""

    def events(lines):
        for line in lines:
            if line.startswith("event: "):
                name = line.removeprefix("event: ")
            elif line.startswith("data: "):
                yield name, json.loads(line.removeprefix("data: "))

    with client.stream("GET", f"{api}/events") as response:
        yield events(response.iter_lines())


def test_every_seat_follows_every_change_and_is_sent_only_what_changed(server, table, api):
    ann = server.join(table, "Ann", ["Atlas"])
    with following(ann, api) as hers, following(server.gm, api) as gms:
        assert "options" in next(hers)[1]["parts"]
        next(gms)
        ok(server.gm.post(f"{api}/commands", json={"line": "Hornet heat 2"}))
        (_, her), (_, gm) = next(hers), next(gms)
    assert (her["revision"], gm["parts"]["units"]["Hornet"]["heat"]) == (2, 2)
    assert not {"options", "units"} & set(her["parts"])


@pytest.mark.parametrize("ending", ["seat", "table"])
def test_the_stream_of_a_removed_player_or_a_deleted_table_ends(server, table, api, ending):
    ann = server.join(table, "Ann")
    with following(ann, api) as events:
        next(events)
        ok(server.gm.delete(f"{api}/seats/{ann.seat}" if ending == "seat" else api))
        assert list(events) == [("gone", {})]


def test_a_seat_may_have_only_so_many_streams(server, table, api):
    ann = server.join(table, "Ann")
    with ExitStack() as stack:
        streams = [stack.enter_context(following(ann, api)) for _ in range(limits.STREAMS)]
        assert all(map(next, streams))
        assert ann.get(f"{api}/poll").status_code == 429


def test_a_pages_socket_brings_each_change_and_ends_with_its_seat(server, table, api):
    ann = server.join(table, "Ann", ["Atlas"])
    with server.socket(table, ann.secret) as socket:
        first = json.loads(socket.recv())["data"]
        ok(server.gm.post(f"{api}/commands", json={"line": "Atlas heat 2"}))
        second = json.loads(socket.recv())["data"]
        ok(server.gm.delete(f"{api}/seats/{ann.seat}"))
        assert [json.loads(message)["event"] for message in socket] == ["gone"]
    assert second["revision"] == first["revision"] + 1
    assert set() < set(second["parts"]) < set(first["parts"])


def test_a_closed_socket_does_not_count_as_a_screen(server, table):
    ann = server.join(table, "Ann")
    for _ in range(limits.STREAMS + 2):
        with server.socket(table, ann.secret) as socket:
            assert json.loads(socket.recv())["event"] == "update"
    assert server.errors() == ""


@pytest.mark.parametrize("name", [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)])
def test_each_signal_to_stop_ends_the_streams_and_exits_quietly(tmp_path, name):
    number = getattr(signal, name)
    # A test run in the background ignores some of these, and so would the server that it starts.
    with Server(tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as server:
        table = server.table(example="traveller-duel")
        with following(server.gm, f"/api/tables/{table}") as events, server.socket(table, server.secret) as socket:
            assert next(events) and socket.recv()
            server.process.send_signal(number)
            assert (list(events), server.process.wait(30), server.errors()) == ([], 0, "")


def test_players_acting_at_the_same_moment_all_succeed_and_resent_requests_apply_once(server, table, api):
    players = {"Atlas": server.join(table, "Ann", ["Atlas"]), "Boreas": server.join(table, "Bo", ["Boreas"])}

    def send(unit):
        body = {"verb": "heat", "unit": unit, "arguments": {"amount": "2"}}
        return ok(players[unit].post(f"{api}/commands", json=body, headers={"idempotency-key": "tap"}))

    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(send, [*players] * 4))
    assert sum(not outcome["repeated"] for outcome in outcomes) == 2
    assert [unit["heat"] for unit in ok(server.gm.get(api))["units"].values()] == [2, 2, 0, 0]


def test_behind_a_buffering_proxy_polling_brings_each_change_and_nobody_is_the_gm(tmp_path):
    with buffering_proxy() as proxy, Server(tmp_path, "--public-url", proxy.url) as server:
        proxy.upstream = server.port
        table = server.table(example="traveller-duel")
        api, ann = f"{proxy.url}/api/tables/{table}", server.join(table, "Ann", ["Kestrel"])
        assert server.client().get(api).status_code == 401
        with pytest.raises(httpx.ReadTimeout):
            ann.get(f"{api}/events", timeout=0.5)
        version = ok(ann.get(f"{api}/poll"))["version"]
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(ann.get, f"{api}/poll", params={"since": version})
            ok(ann.post(f"{api}/commands", json={"line": "Kestrel move +1"}, headers={"origin": proxy.url}))
            assert ok(waiting.result())["parts"]["units"]["Kestrel"]["band"] == 1


def test_a_phone_catches_up_after_a_restart_and_its_question_is_still_waiting(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(example="traveller-duel")
        api, ann = f"/api/tables/{table}", server.join(table, "Ann", ["Kestrel"])
        ok(ann.patch(f"{api}/seats/me", json={"own_dice": True}))
        asked = ok(ann.post(f"{api}/commands", json={"line": "Kestrel fire Bastion pp 1"}))["question"]
        with following(ann, api) as events:
            version = next(events)[1]["version"]
            server.stop()
            assert (list(events), server.errors()) == ([], "")
        server.start()
        assert ok(ann.get(f"{api}/poll", params={"since": version}))["parts"]["questions"] == [asked]
        assert ok(ann.post(f"{api}/questions/{asked['id']}", json={"total": 2}))["entry"]["by"] == "Ann"
