"""Kestrel at band 0 and Bastion at band 2, unless a test says otherwise."""

import pytest
from playing import Played

from scramline.errors import RefusedError


def person(weapon="rifle", **more):
    return {"kind": "person", "weapon": weapon, **more}


def play(script, kestrel=None, bastion=None, *, others=None, **more):
    units = {"Kestrel": kestrel or {}, "Bastion": {"band": 2, **(bastion or {})}, **(others or {})}
    return Played("traveller", units, script.replace("; ", "\n"), **more)


def refused(reason, *args, **more):
    with pytest.raises(RefusedError, match=reason):
        play(*args, **more)


def body(unit):
    return unit["strength"], unit["dexterity"], unit["endurance"]


def dms(script, *args, **more):
    """The sum of the DMs on the script's first throw to hit, whatever was rolled."""
    events = [event for passage in play(script, *args, **more).run.passages for event in passage.events]
    throw = next(event for event in events if getattr(event, "deed", "").startswith("fires"))
    return throw.working.total - sum(throw.faces)
