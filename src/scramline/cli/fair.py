"""`scramline fair`."""

from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from scramline.cli.run import json_option, seed_option
from scramline.cli.terminal import print_json, printable

if TYPE_CHECKING:
    from scramline.analysis.fairness import Fairness

PAUSE = 15  # seconds between answers, where one cannot be written over the last


@click.command(epilog="Example: scramline fair lancer-skirmish --force hard")
@click.argument("file")
@click.option("--force", metavar="easy|hard|deadly", help="Propose enemies that make the fight so.")
@click.option("--tier", type=int, metavar="N", help="The tier of the NPCs that are proposed.")
@click.option("-n", "--fights", type=int, metavar="FIGHTS", help="How many to play (200).")
@click.option("--rounds", type=int, metavar="N", help="The most in a fight with no sitrep (20).")
@click.option("--side", metavar="SIDE", help="Whose chances to give, if not the players'.")
@seed_option
@json_option
def fair(file: str, as_json: bool, **asked: Any) -> None:
    """Is this fight fair? The computer plays both sides, and tells what the fight costs the party.

    FILE is a scenario file, or the name of an example. The answer sharpens as it goes, and Ctrl-C keeps what there is.
    """
    from scramline.analysis.fairness import Question, sharpening
    from scramline.cli.reports import print_fairness
    from scramline.scenario.file import load

    found = _followed(sharpening(load(file), Question.read(**asked)))
    if as_json:
        print_json(found.data())
    else:
        print_fairness(found)


def _followed(answers: Iterator["Fairness"]) -> "Fairness":
    """The last answer. Those before it go to standard error."""
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console, due = Console(stderr=True), monotonic()
    # A thread that refreshed it would keep the fights to one core.
    with Live(console=console, auto_refresh=False, transient=True) as live:
        for found in answers:
            if console.is_terminal:
                live.update(Text(printable(f"{found} Ctrl-C stops here."), "dim"), refresh=True)
            elif monotonic() >= due and not found.finished:
                click.echo(printable(str(found)), err=True)
                due = monotonic() + PAUSE
    return found
