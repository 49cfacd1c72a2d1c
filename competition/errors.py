"""The one error that bad input raises, and the checks on options that raise it."""

import math
from collections.abc import Sequence


class InputError(ValueError):
    """Something given cannot be used. The message is one line: what, where, and the remedy."""


def require_between(option: str, value: float, low: float, high: float = math.inf) -> None:
    """Refuse an option outside [low, high], or not finite."""
    if not low <= value <= high or value == math.inf:
        span = f"at least {low:,}" if high == math.inf else f"between {low:,} and {high:,}"
        raise InputError(f"{option} is {value}; it must be {span}")


def require_choice(option: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{option} is {value!r}; choose from {', '.join(choices)}")


def amounts(option: str, given: str | Sequence[float] | None) -> tuple[float, ...]:
    """A list of numbers, none negative, which may be written `1,2,4`."""
    parts = given.replace(",", " ").split() if isinstance(given, str) else given or ()
    try:
        values = tuple(map(float, parts))
    except ValueError:
        raise InputError(f"{option} is {given!r}; write it like 1,2,4") from None
    for value in values:
        require_between(option, value, 0, 1_000_000)
    return values
