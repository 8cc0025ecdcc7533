"""Each feature through each interface: for four imported pilots and six NPCs, and for ten times as many."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

import tomli_w
from live import Server
from playwright.sync_api import sync_playwright

import scramline

HERE = Path(__file__).resolve().parent
FILES = sorted((HERE / "encounter").glob("*.json"))
ROUNDS, FIGHTS, REPEATS = 3, 1_000, 3
SCRIPT, ASK, COMMAND = "Kiln barrage Raider", "Raider.destroyed", "Kiln heat 0"
times = defaultdict(list)


def timed(feature, interface, work):
    def once():
        began = perf_counter()
        work()
        return perf_counter() - began

    first = once()
    times[feature, interface].append(first if first > 5 else median([first, *(once() for _ in range(REPEATS - 1))]))


def shell(*words):
    command = [sys.executable, "-m", "scramline", *map(str, words)]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def scenario(copies):
    """With no plan of its own, so that the default one is played."""
    units = tomllib.loads((HERE / "encounter.toml").read_text(encoding="utf-8"))["units"]
    units = {name: table | {"import": str(HERE / table["import"])} for name, table in units.items()}
    return {f"{name} {'x' * copy}".strip(): table for copy in range(copies) for name, table in units.items()}


def at_the_shell(units, copies, folder):
    fight, shot = Path(folder, "fight.toml"), Path(folder, "shot.toml")
    fight.write_text(tomli_w.dumps({"game": "lancer", "units": units, "play": {"rounds": ROUNDS}}), encoding="utf-8")
    shot.write_text(tomli_w.dumps({"game": "lancer", "units": units, "play": {"script": SCRIPT}}), encoding="utf-8")
    timed("import", "shell", lambda: shell("import", *FILES * copies))
    timed("play a fight", "shell", lambda: shell("run", fight))
    timed("exact odds of an attack", "shell", lambda: shell("odds", shot, "--ask", ASK))
    timed("who wins", "shell", lambda: shell("sim", fight, "-n", FIGHTS))
    timed("import", "Python", lambda: scramline.load(fight))
    return scramline.load(fight)


def in_python(fight):
    timed("exact odds of an attack", "Python", lambda: fight.odds(ASK, script=SCRIPT))
    timed("who wins", "Python", lambda: fight.simulate(fights=FIGHTS))
    timed("play a fight", "Python", lambda: (fight.run(), fight.undo()))
    timed("one command", "Python", lambda: fight.do(COMMAND))


def over_http(server, copies):
    def post(path, **body):
        return server.gm.post(f"/api/tables/{table}/{path}", json=body, timeout=600).raise_for_status()

    def imported():
        nonlocal table
        table = server.table(game="lancer")
        for copy in range(copies):
            # New ids, or a second copy would update the first.
            saves = (re.sub(r'"(?=id-|npcc_\w+-)', f'"{copy}', path.read_text(encoding="utf-8")) for path in FILES)
            post("imports", files=[{"name": f"{n}.json", "save": json.loads(save)} for n, save in enumerate(saves)])

    table = ""
    timed("import", "HTTP", imported)
    assert len(server.gm.get(f"/api/tables/{table}").json()["units"]) == 10 * copies
    timed("one command", "HTTP", lambda: post("commands", line=COMMAND))
    timed("exact odds of an attack", "HTTP", lambda: post("odds", inputs={"script": SCRIPT, "ask": ASK}))
    timed("who wins", "HTTP", lambda: post("odds", recipe="winner", inputs={"rounds": ROUNDS, "fights": FIGHTS}))
    return table


def on_the_page(page, server, table):
    def opened():
        page.goto(f"{server.gm_link}?table={table}")
        page.locator("body[data-link=streaming]").wait_for()

    def sent():
        page.evaluate(
            """line => new Promise((shown) => {
                addEventListener("table-updated", () => requestAnimationFrame(shown), { once: true });
                document.getElementById("line").value = line;
                document.getElementById("line").form.requestSubmit();
            })""",
            COMMAND,
        )

    timed("open the table", "page", opened)
    timed("one command", "page", sent)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        found = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])
        for copies in (1, 10):
            in_python(at_the_shell(scenario(copies), copies, folder))
            on_the_page(browser.new_page(), server, over_http(server, copies))
    print("| feature | through | 10 units | 100 units |\n|---|---|--:|--:|")
    for (feature, interface), (small, large) in sorted(times.items(), key=lambda item: item[0][0]):
        print(f"| {feature} | {interface} | {small * 1000:,.1f} ms | {large * 1000:,.1f} ms |")
