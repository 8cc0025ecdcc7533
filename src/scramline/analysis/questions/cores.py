"""Sharing work among the cores. Results come in the order of their tasks, however many cores there are."""

import os
import threading
from collections.abc import Callable, Generator, Sequence
from multiprocessing import current_process, get_all_start_methods, get_context
from signal import SIG_IGN, SIGINT, signal
from typing import Any, TypeVar

from scramline.errors import ScramlineError

Task = TypeVar("Task")
Result = TypeVar("Result")
_work: list[Callable[[Any], Any]] = []  # in a worker


def usable_cores() -> int:
    """A process with threads, such as a server, is not safe to fork."""
    if "fork" not in get_all_start_methods() or threading.active_count() > 1 or current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shared_out(work: Callable[[Task], Result], tasks: Sequence[Task], cores: int) -> Generator[Result, None, None]:
    """The first task is done before the fork, so that every worker starts with what it learnt of the rules."""
    yield work(tasks[0])
    if cores == 1 or len(tasks) == 1:
        yield from map(work, tasks[1:])
        return
    with get_context("fork").Pool(cores, _start_worker, (work,)) as pool:
        for task, result in zip(tasks[1:], pool.imap(_work_in_worker, tasks[1:]), strict=True):
            yield work(task) if result is None else result


def _start_worker(work: Callable[[Any], Any]) -> None:
    signal(SIGINT, SIG_IGN)
    _work.append(work)


def _work_in_worker(task: object) -> Any:
    """None for an error in the scenario, which the first process then meets for itself, with its place."""
    try:
        return _work[0](task)
    except ScramlineError:
        return None
