"""Writes lancer/gear/index.json: for each item's id, the modules that hold its rules."""

import json
from collections import defaultdict
from pathlib import Path

from scramline.lancer import gear
from scramline.lancer.triggers.rules import RULES

INDEX = Path(gear.__file__).with_name("index.json")


def text() -> str:
    gear.load_all()
    modules = defaultdict(set)
    for rule in RULES:
        for key in rule.item_keys() if rule.declared_in.startswith(gear.__name__) else ():
            modules[key].add(rule.declared_in.removeprefix(f"{gear.__name__}."))
    rows = (f"{json.dumps(key)}: {json.dumps(sorted(modules[key]))}" for key in sorted(modules))
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    INDEX.write_text(text(), encoding="utf-8", newline="\n")
