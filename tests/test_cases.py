"""The acceptance cases in cases/, through the shell command."""

import json
import shutil
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
import tomli_w
from playing import shell

FOLDER = Path(__file__).with_name("cases")
BOOKS = [tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml"))]
CASES = [
    pytest.param(book["game"], case, id=f"{book['game']}: {case['name']}") for book in BOOKS for case in book["case"]
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_case(game, case, tmp_path):
    play = {key: case[key] for key in ("script", "plan", "rounds") if key in case}
    shutil.copytree(FOLDER / "imports", tmp_path / "imports")
    path = tmp_path / "case.toml"
    tables = {key: case[key] for key in ("options", "map", "units") if key in case}
    path.write_text(tomli_w.dumps({"game": game, **tables, "play": play}))
    if "solve" in case:
        answer = json.loads(shell("solve", path, "--json", *case["solve"]).stdout)
        assert (answer["value"], answer["exact"]) == (pytest.approx(case["value"], abs=1e-12), True)
        return
    asks = [word for condition in case.get("odds", {}) for word in ("--ask", condition)]

    done = shell("odds" if asks else "run", path, "--json", *asks, *["--fractions"] * bool(asks))

    if case.get("refused"):
        assert (done.exit_code, done.stdout) == (2, "")
        assert done.stderr.startswith(f"scramline: {path}")
        assert case["refused"] is True or case["refused"] in done.stderr.removeprefix(f"scramline: {path}")
        return
    assert done.exit_code == 0, done.stderr
    answer = json.loads(done.stdout)
    for name, fields in case.get("expect", {}).items():
        wanted = {field: None if value == "null" else value for field, value in fields.items()}
        assert {field: answer["units"][name][field] for field in fields} == wanted
    for condition, chance in case.get("odds", {}).items():
        assert Fraction(answer["asked"][condition]) == Fraction(chance)
