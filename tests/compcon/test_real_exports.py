"""A pilot group, an encounter and an NPC pack, from the file to a fight: at the shell, and over HTTP."""

import base64
import json
import os
import subprocess
import sys

import pytest
from exports import CHOKE, OILSKIN, PUNT_GUN, WARDEN, combatant, encounter, group, npc, npc_pack, pilot
from serving import Server, ok

GROUP = group(pilot("Egret", "Long Legs", now={"hp": 9, "heatcap": 2}), pilot("Bittern", "Boom"))
ENCOUNTER = encounter(
    combatant(npc()),
    combatant(npc(now={"hp": 5}), number=2),
    combatant(npc("Gamekeeper", [PUNT_GUN, CHOKE, OILSKIN], [WARDEN]), reinforcement=True, reinforcementTurn=3),
    combatant(npc("Guide"), side="ally"),
    combatant(npc("Sunk"), status="DESTROYED"),
    combatant(npc("Fled"), status="ROUTED", playerCount=4),
    combatant({"npcType": "doodad", "id": "d", "name": "Hide"}, "doodad"),
    combatant({"id": "p", "name": "Late Player", "type": "pilot", "side": "ally"}, "placeholder"),
    sitrep="Holdout",
)
FILES = {"group.json": json.dumps(GROUP).encode(), "marsh.json": json.dumps(ENCOUNTER).encode()}
FILES["folk.lcp"] = npc_pack(dependencies=[{"name": "Reeds", "version": "*", "link": ""}])
# The Beak hits on 5 + 2 Grit + 2 Accuracy, for 3 + 2 Grit and the Barb's 2.
# The Punt Gun attacks twice, for 4 - 1 armor.
SCRIPT = ['"Long Legs" skirmish Poacher rolled 5 2 3', "Poacher skirmish Boom rolled 15 15"]


@pytest.fixture
def shell(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)

    def run(*words):
        command = [sys.executable, "-m", "scramline", *words, "--json"]
        env = os.environ | {"SCRAMLINE_DATA": str(tmp_path / "data")}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def check_units(units):
    legs, keeper = units["Long Legs"], units["Gamekeeper"]
    assert (legs["hp"], legs["max_hp"], legs["heat"], legs["heat_cap"], units["Boom"]["hp"]) == (9, 14, 2, 6, 14)
    assert (units["Poacher"]["hp"], units["Poacher 2"]["hp"], units["Guide"]["side"]) == (12, 5, "players")
    assert (keeper["max_hp"], keeper["size"], keeper["immune"], keeper["present"]) == (16, 1, ["burn", "prone"], False)
    (gun,) = keeper["weapons"]
    assert (gun["damage"], gun["range"], gun["attacks"], gun["reliable"]) == ("5 kinetic", "range 10", 2, 2)
    assert (units["Sunk"]["destroyed"], units["Fled"]["present"]) == (True, False)


def check_notes(notes):
    said = "\n".join(notes)
    for left_out in (
        "Marsh Folk needs Reeds",
        "sitrep, Holdout,",
        "Hide is left out",
        "Late Player is left out",
        "reinforcement for round 3",
        "turns by the number of players on Oilskin",
        "only against 4 players",
    ):
        assert left_out in said
    assert not set("`_") & set(said)


def test_the_shell_imports_them_and_a_scenario_fights_with_them(shell, tmp_path):
    imported = shell("import", *FILES)
    check_units(imported["units"])
    check_notes(imported["notes"])

    units = {"Long Legs": 'import = "group.json"', "Boom": 'import = "group.json"\nmech = "Boom"'}
    units["Poacher"] = 'class = "Poacher"\ntier = 2'  # from the pack, which is remembered
    tables = "".join(f'[units."{name}"]\n{keys}\n' for name, keys in units.items())
    script = json.dumps("\n".join(SCRIPT))
    (tmp_path / "fight.toml").write_text(f'game = "lancer"\n{tables}[play]\nscript = {script}\n')
    after = shell("run", "fight.toml")["units"]
    assert (after["Poacher"]["hp"], after["Boom"]["hp"]) == (5, 8)


def test_a_table_imports_them_and_fights_with_them(tmp_path):
    with Server(tmp_path) as server:
        table = f"/api/tables/{server.table(game='lancer')}"

        def units():
            return {name: unit.get("fields", unit) for name, unit in ok(server.gm.get(table))["units"].items()}

        files = [{"name": name, "content": base64.b64encode(content).decode()} for name, content in FILES.items()]
        check_notes(ok(server.gm.post(f"{table}/imports", json={"files": files}))["notes"])
        for line in ("Gamekeeper set present true", "Fled set present true"):
            ok(server.gm.post(f"{table}/commands", json={"line": line}))
        arrived = units()
        check_units(arrived | {name: arrived[name] | {"present": False} for name in ("Gamekeeper", "Fled")})

        for line in (SCRIPT[0].replace("rolled", "choose yes rolled"), SCRIPT[1]):
            ok(server.gm.post(f"{table}/commands", json={"line": line}))
        assert (units()["Poacher"]["hp"], units()["Boom"]["hp"]) == (5, 8)

        made = {"class": "Poacher", "tier": 3, "templates": ["Warden"], "weapons": ["Choke"], "gear": ["Duck"]}
        ok(server.gm.post(f"{table}/units", json={"name": "Chief", "fields": made}))
        chief = units()["Chief"]
        assert (chief["max_hp"], [gun["damage"] for gun in chief["weapons"]]) == (20, ["6 kinetic"])
        assert next(each for each in chief["gear"] if each["name"] == "Duck")["actions"][0]["frequency"] == "1/round"
