"""The map on the page, with 16 units and 8 seats: a move's arrival, a tap's preview, the first load, and panning."""

import asyncio
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from live import Server, arrival
from map import battlefield
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from scramline.table import Library

SIZES = ((40, 30), (100, 100))
MOVES = 96
PLAYERS = 7
MOST_MS, MOST_KB = 50, 200  # on the smaller map
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# The time from frame to frame, while the camera moves in each.
PANNING = """async () => {
  const camera = await import("/static/map/camera.js");
  const times = [];
  for (let frame = 0; frame < 120; frame++) {
    camera.pan(frame < 60 ? 5 : -5, 0);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def p95(figures):
    return quantiles(figures, n=20)[-1]


def cpu_ms(server):
    """The CPU time that the server has had. Other work on the machine adds less to it than to the clock. Linux only."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e6


async def playing(server, table, seats, units):
    """Milliseconds, by what was measured. Each unit in turn previews a move and two weapons, and makes the move."""
    api, gm, random = f"/api/tables/{table}", server.gm, Random(0)
    times = defaultdict(list)

    def preview(what, intent, **gesture):
        start = perf_counter()
        gm.post(f"/tables/{table}/map/plan", json={"intent": intent, **gesture}).raise_for_status()
        times[what].append(1000 * (perf_counter() - start))

    async def play(line):
        start = perf_counter()
        answer = gm.post(f"{api}/commands", json={"line": line}).raise_for_status().json()
        await asyncio.gather(*(arrival(page, answer["revision"]) for page in pages))
        assert answer["entry"], line
        return 1000 * (perf_counter() - start)

    async with AsyncExitStack() as stack:
        address = f"{server.url.replace('http', 'ws', 1)}/tables/{table}/socket?key="
        pages = [await stack.enter_async_context(connect(address + s.secret, proxy=None, max_size=None)) for s in seats]
        await asyncio.gather(*(arrival(page, 0) for page in pages))
        for unit in islice(cycle(units), MOVES):
            await play(f'force "{unit.name}" turn')
            places = gm.post(f"{api}/map/reach", json={"unit": unit.name}).json()
            if not (cells := [place["cell"] for place in places if place["by"] == "move"]):
                continue
            cell = random.choice(cells)
            preview("a path's preview", {"unit": unit.id}, gesture="drop", cell=cell)
            preview("a weapon's preview", {"unit": unit.id, "tool": "weapon", "item": "Rifle"})
            path = gm.post(f"{api}/map/path", json={"unit": unit.name, "to": cell}).json()
            if not path["provokes"]:  # or somebody would be asked about it
                before = cpu_ms(server)
                times["a move's arrival at 8 seats"].append(await play(path["line"]))
                times["the server's CPU for it"].append(cpu_ms(server) - before)
    return {f"{what}, p95, in ms": p95(figures) for what, figures in times.items()}


def browsing(server, table):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        updates = []  # a page's own count leaves out its socket
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: updates.append(text.encode())))
        page.goto(f"{server.gm_link}?table={table}")
        for drawn in ("#map-ground", "#dock-tools"):
            page.locator(drawn).wait_for()
        page.wait_for_load_state("networkidle")
        weight = (page.evaluate(WEIGHT) + sum(map(len, updates))) / 1000
        return {"the GM's first load, in kB": weight, "a frame while panning, p95, in ms": p95(page.evaluate(PANNING))}


def measure(width, height):
    scenario = battlefield("hex", width, height, seed=1)
    units = scenario.world.present()
    with tempfile.TemporaryDirectory() as folder:
        with closing(Library(Path(folder))) as library:
            table = library.create(scenario, "Benchmark").id
        with Server(folder) as server:
            seats = [server.gm, *(server.join(table, f"Player {unit.id}", [unit.name]) for unit in units[:PLAYERS])]
            return asyncio.run(playing(server, table, seats, units)) | browsing(server, table)


def main():
    small, large = (measure(*size) for size in SIZES)
    print(f"| on the page | {' | '.join(f'{width} by {height}' for width, height in SIZES)} |\n|---|---|---|")
    for what in small:
        print(f"| {what} | {small[what]:.1f} | {large[what]:.1f} |")
    if small["a move's arrival at 8 seats, p95, in ms"] > MOST_MS or small["the GM's first load, in kB"] > MOST_KB:
        sys.exit(f"Past {MOST_MS} ms for a move, or {MOST_KB} kB for a first load")


if __name__ == "__main__":
    main()
