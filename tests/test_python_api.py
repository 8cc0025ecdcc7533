import json
import subprocess
import sys
from pathlib import Path

import pytest
from playing import shell

import scramline
from scramline import Fight, InputError, RefusedError, ScramlineError

DUEL = Path(__file__).parents[1] / "benchmarks" / "duel.toml"


@pytest.fixture
def fight():
    fight = Fight("lancer", seed=3)
    fight.add("Atlas", max_hp=10, heat_cap=6)
    return fight


def test_a_loaded_fight_has_the_odds_and_the_run_of_the_shell():
    fight = scramline.load(DUEL, seed=5)
    sampled = json.loads(shell("sim", DUEL, "-n", 500, "--seed", 1, "--json").stdout)
    assert json.loads(json.dumps(fight.simulate(fights=500, seed=1).data())) == sampled
    assert fight.run() == json.loads(shell("run", DUEL, "--seed", 5, "--json").stdout)["log"]


def test_odds_start_from_the_fight_as_it_stands(fight):
    fight.do("Atlas heat 5")
    assert fight.odds("Atlas.stress < 4", script="Atlas heat 1d4").asked == {"Atlas.stress < 4": 0.75}
    caps = fight.compare({"Atlas.heat_cap": [6, 8]}, "stress < 4", script="Atlas heat 1d4")
    assert [report.asked["stress < 4"] for report in caps.reports] == [0.75, 0.25]
    assert fight.units["atlas"].heat == 5


def test_frames_can_be_compared_until_something_is_played():
    fight = Fight("lancer")
    fight.add("Atlas", frame="Everest")
    frames = {"Atlas.frame": ["Everest", "Genghis"]}
    assert [r.asked["stress < 4"] for r in fight.compare(frames, "stress < 4", script="Atlas heat 7").reports] == [1, 0]
    fight.do("Atlas heat 1")
    with pytest.raises(InputError, match="only before anything is played"):
        fight.compare(frames, "stress < 4")


def test_lines_that_fail_change_nothing_not_even_the_dice(fight):
    twin = Fight.loads(fight.dumps(), seed=3)
    with pytest.raises(RefusedError, match="line 2"):
        fight.do("Atlas heat 1d6\nAtlas retry")
    assert fight == twin
    assert fight.do("Atlas damage 8d6 kinetic") == twin.do("Atlas damage 8d6 kinetic")


def test_a_repr_rebuilds_the_fight(fight):
    fight.do("Atlas heat 7")
    assert eval(repr(fight)) == fight


def test_a_saved_fight_of_the_first_format_opens_whole():
    text = Path(__file__).with_name("fight-format-1.json").read_text("utf-8")
    fight = Fight.loads(text)
    assert (fight.units["Atlas"].heat, fight.units["Atlas"].countdown, fight.odds().rounds) == (1, 3, 2)
    with pytest.raises(InputError, match="newer"):
        Fight.loads(text.replace('"format":1', '"format":99'))


def test_a_unit_is_read_only_and_helps_with_a_misspelling(fight):
    atlas = fight.units["Atlas"]
    with pytest.raises(AttributeError, match=r"fight\.set"):
        atlas.heat = 3
    with pytest.raises(AttributeError, match="did you mean heat"):
        _ = atlas.haet
    assert "Nobody" not in fight.units
    assert list(fight.units) == ["Atlas"]


def test_a_report_shows_as_a_chart_in_a_notebook(fight):
    assert fight.odds(plan="Atlas heat 7", rounds=3)._repr_svg_().startswith("<svg")
    assert fight.compare({"Atlas.heat": [0, 1]}, "exposed", script="Atlas heat 6")._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    "call",
    [
        lambda fight: Fight(None),
        lambda fight: Fight("lancer", edtion="basic"),
        lambda fight: Fight("lancer", seed="x"),
        lambda fight: Fight.loads("{}"),
        lambda fight: Fight.loads('{"format": 1, "game": "lancer", "world": []}'),
        lambda fight: scramline.load(3),
        lambda fight: fight.add(7),
        lambda fight: fight.add("atlas", max_hp=1, heat_cap=1),
        lambda fight: fight.add("Wasp", [1]),
        lambda fight: fight.set("Atlas", heat=99),
        lambda fight: fight.remove("Wasp"),
        lambda fight: fight.do(None),
        lambda fight: fight.redo(),
        lambda fight: fight.risks(""),
        lambda fight: fight.legal_actions(1),
        lambda fight: fight.odds(["exposed"]),
        lambda fight: fight.odds(mean=3),
        lambda fight: fight.odds(round=3),
        lambda fight: fight.odds(plan=["Atlas retry"]),
        lambda fight: fight.simulate(fights=0),
        lambda fight: fight.compare({"Atlas.heat": 3}),
        lambda fight: fight.compare({3: [1]}),
        lambda fight: fight.compare({}),
    ],
)
def test_a_bad_argument_raises_one_family_of_errors_and_changes_nothing(fight, call):
    before = fight.dumps()
    with pytest.raises(ScramlineError):
        call(fight)
    assert fight.dumps() == before


def test_playing_a_fight_loads_neither_the_web_stack_nor_numpy():
    code = "import scramline, sys; scramline.load('traveller-duel').run(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "scramline.traveller" in loaded
    assert not {"numpy", "litestar", "uvicorn", "jinja2"} & set(loaded)
