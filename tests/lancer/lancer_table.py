"""A sentence of the rules as data: the units, the lines with their dice, and what must then hold."""

import pytest
from playing import Played

from scramline.errors import RefusedError

MECH = {"max_hp": 10, "heat_cap": 6}
NPC = {"kind": "npc"}
BIG = NPC | {"max_hp": 50}


def play(script, *, options=None, plan="", rounds=1, **units):
    """Lines are split at `;`. The unit A is always there."""
    tables = {name: MECH | table for name, table in ({"A": {}} | units).items()}
    more = {"plan": plan.replace(";", "\n"), "rounds": rounds} if plan else {}
    return Played("lancer", tables, script.replace(";", "\n"), options=options, **more)


def holds(script, expected, *, says="", **more):
    """`expected` has A's fields, and others' as `B.hp`."""
    played = play(script, **more)
    found = {key: played[key.rpartition(".")[0] or "A"][key.rpartition(".")[2]] for key in expected}
    assert found == expected, played.log
    assert says in played.log


def refused(script, reason, **more):
    with pytest.raises(RefusedError, match=reason):
        play(script, **more)


def gun(damage="1d6 kinetic", **more):
    return {"weapons": [{"name": "Gun", "damage": damage, **more}]}
