"""An exported scenario must play a whole, messy evening again to the same state."""

import os
from contextlib import suppress
from random import Random

import pytest
from tabling import Person, new_table

from scramline.errors import ScramlineError
from scramline.scenario.file import build, parse_source
from scramline.scenario.offers import legal_commands
from scramline.scenario.running import run
from scramline.table import editing, questions, replay, undoing

GUN = {"name": "Stinger", "damage": "2d6 energy, 2 heat", "recharge": 5}
UNITS = {
    "lancer": {
        "Atlas": {"frame": "Hydra", "level": 4, "weapons": ["Ghast Nexus", "Howitzer"], "gear": ["Turret Drones"]},
        "Boreas": {"frame": "Tokugawa", "weapons": ["Torch", "Heavy Machine Gun"], "gear": ["Nuclear Cavalier 2"]},
        "Hornet": {"kind": "npc", "max_hp": 30, "heat_cap": 8, "max_structure": 2, "weapons": [GUN]},
    },
    "traveller": {
        "Atlas": {"skill": 2},
        "Boreas": {"weapon": "gun", "skill": 1, "band": 3},
        "Hornet": {"kind": "person", "weapon": "rifle", "band": 5},
    },
}
EDITS = {
    "lancer": [
        {"weapons": ["Assault Rifle", "Legion Nexus"]},
        {"gear": ["Pattern-B Hex Charges", "Turret Drones"]},
        {"max_hp": 20, "hp": 7, "heat_cap": 9},
        {"counters": {"Favours owed": 2}, "statuses": ["prone", "impaired 1"]},
        {"pilot": {"max_hp": 9}, "at": [3, 4], "resist": ["energy"]},
        {"side": "the rebels", "countdown": 3, "concealed": ["countdown"]},
    ],
    "traveller": [{"weapon": "gun"}, {"extra_weapons": ["laser"], "pp": 9}, {"upp": "999", "band": 2}, {"ammo": 3}],
}


def evening(table, chance, steps=70):
    gm, ann = Person(table), Person(table, "Ann", ["Atlas"], own_dice=True)
    game = table.game.name
    for step in range(steps):
        unit, luck = chance.choice([None, *table.world.present()]), chance.random()
        commands = list(legal_commands(table.game, table.world, unit))
        with suppress(ScramlineError):
            if luck < 0.1:
                editing.change(gm, chance.choice(table.world.present()).id, chance.choice(EDITS[game]))
            elif luck < 0.15:
                chance.choice([undoing.undo, undoing.redo])(gm)
            elif luck < 0.2:
                gm.do(gm.amendable, amend=True)
            elif luck < 0.22:
                editing.add(gm, f"Late {step}", chance.choice(list(UNITS[game].values())))
            elif luck < 0.24:
                editing.change(gm, 1, {}, f"Atlas Mk {step}")
            elif luck < 0.26:
                editing.next_fight(gm)
            elif commands:
                verb = chance.choice(sorted({command.verb for command in commands}))
                sender = ann if unit and ann.holds(unit) else gm
                sender.do(str(chance.choice([command for command in commands if command.verb == verb])))
        while waiting := gm.questions():
            asked = waiting[0]
            total = sum(chance.randint(1, sides) for sides in asked.dice) if asked.by_total else None
            choices = [chance.choice(asked.options)] if asked.options else None
            questions.answer(gm, asked.id, total=total, choices=choices)
    return gm


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCRAMLINE_FUZZ", "4"))))
@pytest.mark.parametrize("game", UNITS)
def test_an_exported_scenario_keeps_the_whole_fight_and_ends_as_the_table_does(library, game, seed):
    table = new_table(library, game, UNITS[game])
    view = evening(table, Random(seed)).view()
    text = replay.scenario_text(table)
    assert text.splitlines()[1].startswith(("game = ", replay.EARLY.strip()))
    replayed = table.game.view(run(build(parse_source(text)), seed=99, close=False).world)
    assert {name: replayed[name] for name in view} == view
