"""Times one piece of Scramline's work with cold caches: ours.py odds|sim|risks SCENARIO.toml ASK-OR-UNIT [FIGHTS].

Like the peers, it prints its answer and its seconds as JSON, and counts neither imports nor reading the file.
"""

import json
import sys
import time

import scramline.analysis.questions.sampling  # noqa: F401 - numpy, which would be imported on the way
from scramline import analysis
from scramline.analysis.questions.query import pose
from scramline.analysis.risks import RiskCalculator
from scramline.game.legality import legal_commands
from scramline.scenario.file import load
from scramline.scenario.running import run

work, path, subject, *fights = sys.argv[1:]
scenario = load(path)
if work == "risks":
    world = run(scenario, 0, close=False).world
    began = time.perf_counter()
    card = RiskCalculator(scenario.game, world)
    commands = legal_commands(scenario.game, world, world.unit(subject), usual=True)
    answer = {"risks": sum(bool(card.risks(command).figures) for command in commands)}
else:
    pose(scenario, [subject])  # imports the parser of conditions
    began = time.perf_counter()
    if work == "odds":
        report = analysis.odds(scenario, [subject])
    else:
        report = analysis.simulate(scenario, [subject], fights=int(fights[0]), seed=1)
    answer = {"asked": report.asked, "exact": report.exact}
print(json.dumps({**answer, "seconds": time.perf_counter() - began}))
