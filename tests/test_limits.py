"""Input past a limit is refused before it can use up memory or time, which are capped here."""

import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")
MECH = 'game = "lancer"\nunits.A = {max_hp = 9, heat_cap = 9}\n'
HUGE = {
    "escaped quotes": ('a = "' + '\\"' * 500_000, "not valid TOML"),
    "escaped triple quotes": ('a = """' + '\\"""' * 300_000, "not valid TOML"),
    "a dotted key": ("a." * 500_000 + "a = 1", "nested too deeply"),
    "units": (MECH + "".join(f"units.U{number} = {{}}\n" for number in range(50_000)), "too many units"),
    "dice": (MECH + 'play.script = "A heat 999999999d6"', "too many dice"),
    "rounds": (MECH + 'play = {plan = "A heat 1", rounds = 999999999}', "out of range"),
    "lines": (MECH + 'play.script = """' + "A heat 0\n" * 100_000 + '"""', "too long"),
    "lines times rounds": (MECH + 'play.rounds = 1000\nplay.plan = """' + "A heat 0\n" * 300 + '"""', "lines in all"),
    "a wait": ('game = "traveller"\nunits.A = {}\nplay.script = "wait 999999999d"', "too long"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))


@pytest.mark.parametrize("command", ["run", "odds"])
@pytest.mark.parametrize("what", HUGE)
def test_too_much_is_refused_under_a_cap(tmp_path, what, command):
    text, cause = HUGE[what]
    (tmp_path / "huge.toml").write_text(text, encoding="utf-8")
    words = [sys.executable, "-m", "scramline", command, tmp_path / "huge.toml"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", preexec_fn=capped, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
