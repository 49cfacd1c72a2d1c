"""Notes and progress for the user, kept apart from results.

Notes go to the `compete` logger, so Python prints its warnings unless a program says otherwise.
"""

import logging
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Tracker = Callable[[str, Iterable[Any], int], Iterable[Any]]

logger = logging.getLogger("compete")
note = logger.info
warn = logger.warning

tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


def progress(label: str, items: Iterable[T], total: int) -> Iterable[T]:
    """Pass `items` through the progress bar, where a front end has set one."""
    track = tracker.get()
    return track(label, items, total) if track and total > 1 else items
