import errno
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from itertools import count
from threading import Timer

import httpx
import pytest
from serving import Server, ok

from scramline.errors import InputError, StorageError
from scramline.table import Library
from scramline.web.site import public_origin

KILLS = int(os.environ.get("SCRAMLINE_KILLS", "3"))


def refused_start(data, *arguments, **popen):
    command = [sys.executable, "-m", "scramline", "serve", "--no-browser", "--data", data, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, **popen)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    return done.stderr


def whole_log(server, api):
    log = []
    while page := ok(
        server.gm.get(f"{api}/log", params={"limit": 1000, "before": log[0]["revision"] if log else 2**40})
    ):
        log = page + log
    return log


def test_killing_the_server_under_writes_loses_no_answered_command(tmp_path):
    chance, numbers, answered, made = random.Random(0), count(1), {}, set()
    with Server(tmp_path) as server:
        api = f"/api/tables/{server.table(example='traveller-duel')}"
        for _ in range(KILLS):
            killer = Timer(chance.uniform(0.02, 0.25), server.process.kill)
            killer.start()
            with suppress(httpx.TransportError):
                for number in numbers:
                    line, key = f"Kestrel set band {number}", {"idempotency-key": str(number)}
                    answered[ok(server.gm.post(f"{api}/commands", json={"line": line}, headers=key))["revision"]] = line
                    if number % 20 == 0:
                        made.add(server.table(game="traveller"))
            killer.join()
            server.kill()
            server.start()
            # The command that was in the air is sent again, and must then be there once.
            resent = ok(server.gm.post(f"{api}/commands", json={"line": line}, headers=key))
            answered[resent["entry"]["revision"]] = line
            assert (resent["revision"], ok(server.gm.get(api))["units"]["Kestrel"]["band"]) == (number + 1, number)
        tables = ok(server.gm.get("/api/tables"))
        assert made <= {table["id"] for table in tables}
        assert not any(table["problem"] for table in tables)
        assert {told["revision"]: told["line"] for told in whole_log(server, api)[1:]} == answered
        ok(server.gm.post("/api/tables/import", content=server.gm.get(f"{api}/export").content))


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_however_the_server_ends_one_file_is_the_table_and_a_backup_can_be_put_back(tmp_path, ending):
    tables = tmp_path / "tables"
    with Server(tmp_path) as server:
        table = server.table(example="traveller-duel")
        backup = (path := tables / f"{table}.sqlite").read_bytes()
        for number in range(20):
            ok(server.gm.post(f"/api/tables/{table}/commands", json={"line": f"Kestrel set band {number}"}))
        server.process.send_signal(getattr(signal, ending))
        server.process.wait(10)
        assert list(tables.iterdir()) == [path]
        shutil.copy(path, tables / "played - Copy.sqlite")
        path.write_bytes(backup)
        server.start()
        found = {table["file"]: table["revision"] for table in ok(server.gm.get("/api/tables"))}
        assert found == {"": 1, "played - Copy.sqlite": 21}


def test_a_disk_that_takes_no_more_gives_a_clear_message_and_loses_nothing(tmp_path):
    resource = pytest.importorskip("resource")
    with Server(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))) as server:
        api = f"/api/tables/{server.table(example='traveller-duel')}"
        for number in range(1, 1000):
            if not (
                response := server.gm.post(f"{api}/commands", json={"line": f"Kestrel set band {number}"})
            ).is_success:
                break
        assert (response.status_code, "full" in response.json()["error"]) == (503, True)
        assert ok(server.gm.get(api))["units"]["Kestrel"]["band"] == number - 1
    with Server(tmp_path) as server:
        assert ok(server.gm.get(api))["units"]["Kestrel"]["band"] == number - 1


def test_a_second_server_on_the_same_data_is_refused_and_the_first_goes_on(server, api):
    assert "another Scramline is already serving" in refused_start(server.data, "--port", "0")
    assert ok(server.gm.post(f"{api}/commands", json={"line": "Atlas heat 1"}))["revision"] == 2


def test_a_port_in_use_gives_a_clear_message_and_makes_no_table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port} is in use" in refused_start(tmp_path, "traveller-duel", "--port", port)
    assert not list(tmp_path.glob("tables/*"))


def test_a_read_only_data_folder_gives_a_clear_message(tmp_path, monkeypatch):
    def denied(*arguments, **keywords):  # as file modes do not bind the root user, whom CI often runs as
        raise PermissionError(errno.EACCES, "Permission denied")

    Library(tmp_path).close()
    monkeypatch.setattr(os, "mkdir", denied)
    with pytest.raises(StorageError, match=r"cannot be written to.*--data"):
        Library(tmp_path)


def test_a_data_folder_that_is_a_file_gives_a_clear_message(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in refused_start(tmp_path / "file", "--port", "0")


@pytest.mark.parametrize("url", ["mechs.example", "https://mechs.example/table", "https://[", "ftp://mechs.example"])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(InputError, match="--public-url"):
        public_origin(url)
