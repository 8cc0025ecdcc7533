"""Times one piece of Scramline's work with cold caches: ours.py WORK SCENARIO.toml ASK-OR-UNIT [COUNT].

WORK is odds, sim, reach, risks, solve or advice.
Like the peers, it prints its answer and its seconds as JSON, and counts neither imports nor reading the file.
"""

import gc
import json
import sys
import time
from contextlib import suppress

import scramline.analysis.questions.sampling  # noqa: F401 - numpy, which would be imported on the way
from scramline import analysis
from scramline.analysis.questions.query import pose
from scramline.analysis.risks import RiskCalculator
from scramline.game.legality import legal_commands
from scramline.scenario.file import load
from scramline.scenario.running import run


class SamplingError(Exception):
    """Ends `odds` once it has begun to sample."""


def stop(share):
    raise SamplingError


work, path, subject, *count = sys.argv[1:]
scenario = load(path)
gc.collect()  # or the collection that the imports have made due may fall in the work
if work == "risks":
    world = run(scenario, 0, close=False).world
    began = time.perf_counter()
    card = RiskCalculator(scenario.game, world)
    commands = legal_commands(scenario.game, world, world.unit(subject), usual=True)
    answer = {"risks": sum(bool(card.risks(command).figures) for command in commands)}
elif work == "solve":
    from resource import RUSAGE_SELF, getrusage

    from scramline.analysis.solving import Goal, solve

    pose(scenario, [subject])
    began = time.perf_counter()
    solution = solve(scenario, Goal(subject))  # with its pictures and its rule of thumb
    peak = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    answer = {"asked": {"value": solution.value}, "exact": solution.exact, "bytes": peak}
elif work == "advice":
    from scramline.analysis.solving import advice  # noqa: F401 - as it would be imported on the way
    from scramline.studies import best_move, setting_for

    setting = setting_for(scenario.game, run(scenario, 0, close=False).world)
    pose(scenario, [f"{subject}.destroyed"])
    began = time.perf_counter()
    answer = {"exact": best_move.advice(setting, best_move.Question(subject)).exact}
elif work == "reach":
    pose(scenario, [subject])
    began, reach, answer = time.perf_counter(), analysis.Reach(), {"exact": False}
    for _ in range(int(count[0])):  # as the variants of a sweep
        with suppress(SamplingError):
            answer["exact"] = analysis.odds(scenario, [subject], progress=stop, reach=reach).exact
else:
    pose(scenario, [subject])  # imports the parser of conditions
    began = time.perf_counter()
    if work == "odds":
        report = analysis.odds(scenario, [subject])
    else:
        report = analysis.simulate(scenario, [subject], fights=int(count[0]), seed=1)
    answer = {"asked": report.asked, "exact": report.exact}
print(json.dumps({**answer, "seconds": time.perf_counter() - began}))
