"""Every figure of docs/figures.md, measured beside its peer in one run: `make bench`.

Each timing is the median of several fresh processes. It exits 1 on a wrong answer or a missed goal.
"""

import json
import subprocess
import sys
import tempfile
import time
import tomllib
from math import sqrt
from pathlib import Path
from statistics import median

import live
import tomli_w

HERE = Path(__file__).parent
REPEATS = 5
DUELS = 200_000
# Scenario, question, the least ratio to icepool, and other numbers for the same plan.
ODDS = [
    ("focus-fire", "Atlas.destroyed", 5, {"Atlas": {"max_hp": 23, "heat_cap": 6, "armor": 2, "engineering": 2}}, 7),
    ("overcharge-loop", "Atlas.destroyed", 2, {"Atlas": {"heat_cap": 9, "engineering": 1}}, 15),
    ("flank-fire", "Bastion.beaten", 0, {"Kestrel": {"skill": 2}}, 7),
]
missed = []


def answer_of(*words):
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, check=True, cwd=HERE)
    return json.loads(done.stdout)


def timed(*commands):
    """The commands take turns, so that a busy moment falls on all of them."""
    runs = zip(*([answer_of(*command) for command in commands] for _ in range(REPEATS)), strict=True)
    return [answers[0] | {"seconds": median(answer["seconds"] for answer in answers)} for answers in runs]


def whole_process(*words):
    def once():
        began = time.perf_counter()
        subprocess.run([sys.executable, *map(str, words)], capture_output=True, check=True, cwd=HERE)
        return time.perf_counter() - began

    return median(once() for _ in range(REPEATS))


def row(work, seconds, peer=None, *, ratio=0, within=None, right=True):
    goal = " and ".join([f"{ratio}x"] * bool(ratio) + ([f"{within * 1000:,.0f} ms"] if within else []))
    beside = f"{peer * 1000:,.0f} ms | {peer / seconds:.1f}x" if peer else " | "
    met = (not ratio or peer / seconds >= ratio) and (not within or seconds <= within)
    verdict = "" if met and right else " MISSED" if right else " WRONG ANSWER"
    missed.extend([work] * bool(verdict))
    print(f"| {work} | {seconds * 1000:,.1f} ms | {beside} | {goal}{verdict} |", flush=True)


def changed(name, units, rounds, folder):
    """The peer finds its plan by the file's name, so the copy keeps it."""
    scenario = tomllib.loads((HERE / f"{name}.toml").read_text(encoding="utf-8"))
    for unit, fields in units.items():
        scenario["units"][unit] |= fields
    scenario["play"]["rounds"] = rounds
    path = Path(folder, f"{name}.toml")
    path.write_text(tomli_w.dumps(scenario), encoding="utf-8")
    return path


def odds(folder):
    for name, ask, ratio, units, rounds in ODDS:
        for label, path in (("", HERE / f"{name}.toml"), (", other numbers", changed(name, units, rounds, folder))):
            ours, peer = timed(("ours.py", "odds", path, ask), ("icepool_odds.py", path))
            right = ours["exact"] and abs(ours["asked"][ask] - peer["asked"][ask]) < 1e-9
            within = None if ratio else 3
            row(f"odds, {name}{label}", ours["seconds"], peer["seconds"], ratio=ratio, within=within, right=right)
    for name, rounds in (("focus-fire", 80), ("overcharge-loop", 120)):
        (ours,) = timed(("ours.py", "odds", changed(name, {}, rounds, folder), "Atlas.destroyed"))
        row(f"odds, {name}, ten times the rounds", ours["seconds"], right=ours["exact"])


def sampling():
    ask = "Bastion.beaten"
    ours, peer = timed(("ours.py", "sim", "duel.toml", ask, DUELS), ("plain_duel.py", DUELS))
    right = abs(ours["asked"][ask] - peer["asked"][ask]) < 5 * sqrt(2 * 0.25 / DUELS)
    row(f"sim, duel, {DUELS:,} fights", ours["seconds"], peer["seconds"], ratio=2, right=right)
    (ours,) = timed(("ours.py", "sim", "duel.toml", ask, 10 * DUELS))
    row("sim, duel, ten times the fights", ours["seconds"])
    unit = next(iter(tomllib.loads((HERE / "encounter.toml").read_text(encoding="utf-8"))["units"]))
    (ours,) = timed(("ours.py", "sim", "encounter.toml", f'"{unit}".destroyed', 10_000))
    row("sim, four pilots against six NPCs, 10,000 fights", ours["seconds"])


def cards():
    for name, unit in (("card-lancer", "Atlas"), ("card-traveller", "Kestrel")):
        (ours,) = timed(("ours.py", "risks", f"{name}.toml", unit))
        row(f"the {ours['risks']} risks of {name}", ours["seconds"], within=0.02, right=ours["risks"] > 0)


def shell():
    pilot = HERE / "encounter" / "wren.json"
    row("`scramline run`, whole process", whole_process("-m", "scramline", "run", "duel.toml"), within=0.3)
    row("`scramline import`, whole process", whole_process("-m", "scramline", "import", pilot), within=0.5)
    row("`from scramline import Fight`, whole process", whole_process("-c", "from scramline import Fight"), within=0.15)


def table():
    (idle_label, idle), (busy_label, busy) = live.measure().items()
    row(idle_label, idle, within=0.05)
    row(busy_label, busy, within=2 * idle)


if __name__ == "__main__":
    print("| work | Scramline | peer | ratio | goal |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        odds(scratch)
    sampling()
    cards()
    shell()
    table()
    sys.exit(1 if missed else 0)
