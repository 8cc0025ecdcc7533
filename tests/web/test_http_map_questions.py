"""Reach, path, targets and area, over HTTP and in Python."""

import msgspec
import pytest
from serving import ok

import scramline

YARD = """
game = "lancer"
map = { grid = "square", terrain = "........\\n.....1..\\n..!.....\\n........" }
units.Hornet = { kind = "npc", max_hp = 9, heat_cap = 8, evasion = 10, at = [6, 1] }
units.Ghost = { kind = "npc", max_hp = 9, heat_cap = 8, hidden = true, at = [6, 2] }

[units.Atlas]
max_hp = 10
heat_cap = 6
speed = 2
at = [0, 1]
weapons = [
  { name = "Rifle", damage = "1 kinetic", range = "range 8" },
  { name = "Mortar", damage = "1 explosive", range = "range 8, blast 1" },
]
"""
QUESTIONS = {
    "reach": {"unit": "Atlas"},
    "path": {"unit": "Atlas", "to": (2, 2)},
    "targets": {"unit": "Atlas", "weapon": "Rifle", "origin": (6, 3)},
    "area": {"unit": "Atlas", "weapon": "Mortar", "at": (6, 1)},
}


@pytest.fixture
def fight(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    return scramline.load(tmp_path / "yard.toml")


def test_python_says_where_a_unit_can_go_and_what_it_would_hit(fight):
    by = {place.cell: place.by for place in fight.reach("Atlas")}
    assert (by[2, 1], by[4, 1], by.get((5, 0))) == ("move", "move and boost", None)
    path = fight.path("Atlas", (2, 2))
    assert (path.line, path.cost, [peril.kind for peril in path.provokes]) == ("Atlas move 2 2", 2, ["hazard"])
    assert "has 2 spaces" in fight.path("Atlas", (4, 1)).refusal
    hornet = fight.targets("Atlas", "Rifle")[0]
    assert (hornet.unit, hornet.distance, hornet.cover, hornet.why) == ("Hornet", 6, "hard", "the wall at 5, 1")
    assert fight.targets("Atlas", "Rifle", origin=(6, 3))[0].to_hit == 0.55
    assert [caught.unit for caught in fight.area("Atlas", "Mortar", (6, 1)).targets] == ["Hornet", "Ghost"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda fight: fight.reach("Atlas", gait="swim"), "swim"),
        (lambda fight: fight.path("Atlas", (8, 0)), "off the map"),
        (lambda fight: fight.path("Atlas", "north"), "to: "),
        (lambda fight: fight.path("Atlas", (1, 1), altitude=-1), "altitude"),
        (lambda fight: fight.targets("Atlas", "Riffle"), "Rifle"),
        (lambda fight: fight.targets("Atlas", "Rifle", origin=(6, 1)), "both be in 6, 1"),
        (lambda fight: fight.area("Atlas", "Rifle", (1, 1)), "has no Line, Cone"),
        (lambda fight: scramline.load("traveller-duel").reach("Kestrel"), "has no map"),
    ],
)
def test_a_bad_question_names_its_cause(fight, ask, cause):
    with pytest.raises(scramline.InputError, match=cause):
        ask(fight)


def test_the_gm_gets_pythons_answers_and_a_player_none_that_is_hidden(server, fight):
    table = server.table(scenario=YARD)
    api, ana = f"/api/tables/{table}/map", server.join(table, "Ana", ["Atlas"])
    for name, question in QUESTIONS.items():
        expected = msgspec.json.decode(msgspec.json.encode(getattr(fight, name)(**question)))
        assert ok(server.gm.post(f"{api}/{name}", json=question)) == expected
    caught = ok(ana.post(f"{api}/area", json=QUESTIONS["area"]))["targets"]
    assert [(each["unit"], each["to_hit"]) for each in caught] == [("Hornet", None)]
    assert "only the GM knows" in ana.post(f"{api}/reach", json={"unit": "Hornet"}).json()["error"]
    hidden, unknown = (ana.post(f"{api}/reach", json={"unit": name}).text for name in ("Ghost", "Goose"))
    assert hidden.replace("Ghost", "Goose") == unknown
    assert "off the map" in ana.post(f"{api}/ping", json={"cell": [8, 0]}).json()["error"]
