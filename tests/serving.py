"""A real server in a process of its own, reached on loopback."""

import re
import subprocess
import sys
import tempfile
from queue import SimpleQueue
from threading import Thread

import httpx
from websockets.sync.client import connect

LAN_ADDRESS = "127.0.0.2"
# Under `--lan` the server takes this for the machine's address, so that no test reaches a real network.
ON_A_LAN = f"""
from scramline.cli import main
from scramline.web import site

site.lan_addresses = lambda: [{LAN_ADDRESS!r}]
main()
"""


class Server:
    """`with Server(folder, "--lan") as server:`. It keeps its port when it is started again."""

    def __init__(self, data, *arguments, **popen):
        self.data, self.arguments, self.popen = data, arguments, popen
        self.port = 0
        self.clients = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        for client in self.clients:
            client.close()

    def start(self):
        program = ["-c", ON_A_LAN] if "--lan" in self.arguments else ["-m", "scramline"]
        command = [sys.executable, *program, "serve", "--no-browser", "--data", str(self.data)]
        self.stderr = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), *self.arguments],
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            encoding="utf-8",
            **self.popen,
        )
        self.printed = SimpleQueue()  # each line of its output, then None
        Thread(target=_drain, args=[self.process.stdout, self.printed], daemon=True).start()
        for line in iter(self.printed.get, None):
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/gm/([\w-]+)\S*", line):
                self.gm_link, self.url, self.port, self.secret = found[0], found[1], int(found[2]), found[3]
                self.gm = self.client(self.secret)
                return
        raise AssertionError(f"the server did not start: {self.errors()}")

    def stop(self):
        self.process.terminate()
        self.process.wait(10)

    def kill(self):
        self.process.kill()
        self.stop()

    def errors(self):
        """All that it has written to standard error since it last started."""
        self.stderr.seek(0)
        return self.stderr.read()

    def client(self, secret=""):
        headers = {"authorization": f"Bearer {secret}"} if secret else {}
        client = httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False, verify=False)
        client.secret = secret
        self.clients.append(client)
        return client

    def socket(self, table, secret, **options):
        """The WebSocket that a table's page follows it by."""
        return connect(f"ws://127.0.0.1:{self.port}/tables/{table}/socket?key={secret}", proxy=None, **options)

    def table(self, **body):
        """The id of a new table, from `game=`, `example=` or `scenario=`."""
        return ok(self.gm.post("/api/tables", json=body))["id"]

    def links(self, table):
        """The players' link and the TV's, on loopback whatever the server calls itself."""
        links = ok(self.gm.get(f"/api/tables/{table}/links"))
        return {name: re.sub(r"^https?://[^/]+", self.url, links[name]) for name in ("join", "tv")}

    def join(self, table, name, units=()):
        """A player's client, with its `secret`, `seat` id and `link`. The GM gives it the units."""
        known = ok(self.gm.get(f"/api/tables/{table}"))["units"]
        invite = self.links(table)["join"].rsplit("/", 1)[1]
        seats = f"/api/tables/{table}/seats"
        joined = ok(self.client().post(seats, json={"invite": invite, "name": name}))
        if units:
            ok(self.gm.patch(f"{seats}/{joined['seat']['id']}", json={"claim": [known[unit]["id"] for unit in units]}))
        client = self.client(joined["secret"])
        client.seat, client.link = joined["seat"]["id"], self.url + joined["url"]
        return client


def _drain(output, lines):
    with output:
        for line in output:
            lines.put(line)
    lines.put(None)


def ok(response):
    assert response.is_success, response.text
    return response.json()
