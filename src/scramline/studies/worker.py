"""What runs in the server's other processes. It is not in web/, so that they start without the web stack."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from scramline.analysis.reports import assumptions
from scramline.analysis.risks import RiskCalculator
from scramline.errors import ScramlineError
from scramline.game import Sight
from scramline.scenario.games import AnyWorld, game_named
from scramline.scenario.language import parse_line

_stages: list[Iterator[Any]] = []  # the work in hand, if it answers in stages


class ButtonWords(NamedTuple):
    risks: str
    assumptions: str


def serve() -> None:
    """Make each call that is pickled on standard input, and pickle its result or its error on standard output."""
    if hasattr(os, "nice"):
        os.nice(10)
    calls: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        work, args = calls.get()
        try:
            result = work(*args)
        except ScramlineError as error:
            result = error
        with suppress(BrokenPipeError):
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _listen(calls: SimpleQueue[Any]) -> None:
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the server has gone, so stop even in the middle of a long simulation


def first_stage(work: Callable[..., Iterator[Any]], *args: Any) -> Any:
    """Begin work that answers in stages."""
    _stages[:] = [work(*args)]
    return next_stage()


def next_stage() -> Any:
    """None after the last."""
    return next(_stages[0], None)


def risk_lines(game_name: str, world: AnyWorld, sight: Sight, lines: list[str]) -> dict[str, ButtonWords]:
    """The words for each line's button. One that cannot be played or analysed has none."""
    game, found = game_named(game_name), {}
    calculator = RiskCalculator(game, world, sight)
    for text in lines:
        with suppress(ScramlineError):
            line = parse_line(text, game, world)
            if line and (risks := calculator.risks(line.command)).figures:
                found[text] = ButtonWords(str(risks), assumptions.in_full(risks))
    return found
