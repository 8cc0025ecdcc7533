"""What runs in the server's other processes. It is not in web/, so that they start without the web stack."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread
from typing import Any

from scramline.analysis.risks import RiskCalculator
from scramline.errors import ScramlineError
from scramline.game import Sight
from scramline.scenario.games import AnyWorld, game_named
from scramline.scenario.language import parse_line


def serve(pipe: Any) -> None:
    """Do each piece of work that comes down the pipe, and send back its result or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            work: Callable[..., Any]
            work, args = pipe.recv()
            try:
                pipe.send(work(*args))
            except ScramlineError as error:
                pipe.send(error)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)  # even in the middle of a long simulation


def risk_lines(game_name: str, world: AnyWorld, sight: Sight, lines: list[str]) -> dict[str, str]:
    """The words for each line's button. One that cannot be played or analysed has none."""
    game, found = game_named(game_name), {}
    card = RiskCalculator(game, world, sight)
    for text in lines:
        with suppress(ScramlineError):
            line = parse_line(text, game, world)
            if line and (risks := card.risks(line.command)).figures:
                found[text] = str(risks)
    return found
