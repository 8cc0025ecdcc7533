"""A budget for the work of one import. Each list has its own limit, but lists within lists multiply the work."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from scramline.errors import InputError

STEPS = 2_000_000  # 200 real mechs take about a quarter of this
_left: ContextVar[list[int] | None] = ContextVar("left", default=None)


@contextmanager
def bounded() -> Iterator[None]:
    token = _left.set([STEPS])
    try:
        yield
    finally:
        _left.reset(token)


def spend(steps: int = 1) -> None:
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise InputError("there is far more in this than in any real party: import fewer units at a time")
