"""What a user installs holds all that the product needs."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from serving import Server, ok

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "scramline"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The built wheel, unpacked outside the checkout and ahead of it on the path."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}


def python(installed, *words):
    return subprocess.check_output([sys.executable, *map(str, words)], encoding="utf-8", **installed)


def test_the_wheel_holds_every_file_of_the_package(installed):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}

    assert files(installed["cwd"] / "site" / "scramline") == files(SOURCE)
    assert python(installed, "-c", "import scramline; print(scramline.__file__)").startswith(str(installed["cwd"]))


def test_the_commands_work_from_the_wheel(installed):
    pilot = ROOT / "benchmarks" / "encounter" / "wren.json"
    for words in (
        ["run", "traveller-duel"],
        ["odds", "lancer-meltdown", "--rounds", 0],
        ["sim", "traveller-duel", "-n", 99],
        ["import", pilot],
    ):
        assert json.loads(python(installed, "-m", "scramline", *words, "--json"))["units"]


def test_the_table_opens_from_the_wheel_with_its_examples_and_styles(installed, tmp_path):
    with Server(tmp_path, **installed) as server:
        table = server.table(example="lancer-meltdown")
        assert "/static/shared/base.css" in server.gm.get(f"/tables/{table}").text
        assert "--accent" in server.gm.get("/static/shared/base.css").text
        assert ok(server.gm.post("/api/odds/lancer", json={"recipe": "overcharge"}))["answers"][1]["svg"]
