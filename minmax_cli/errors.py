"""The ways a request can fail."""

from collections.abc import Sequence
from typing import NamedTuple


class InputError(ValueError):
    """A position, move or option that cannot be used. The message gives cause and remedy."""


class UnusableError(InputError):
    """The text is plainly a position of its game, and still cannot be used.

    So there is no point in reading it as another game, or in looking for another column.
    """


class Alternative(NamedTuple):
    """One reading of an input, and what picks it: some flags, or else its own spelling."""

    rows: Sequence[str]  # of its board, or a line of words
    flags: Sequence[str] = ()


class AmbiguousError(UnusableError):
    """An input has several readings, and the user has to pick one."""

    def __init__(self, cause: str, *alternatives: Alternative) -> None:
        remedies = [
            f"For {'/'.join(rows)}, add {' '.join(flags)}."
            if flags
            else f"Write '{'/'.join(rows)}'."
            for rows, flags in alternatives
        ]
        super().__init__(f"{cause}\n{' '.join(remedies).replace('. Write', ' or')}")
        self.cause, self.alternatives = cause, alternatives


class OutOfTimeError(Exception):
    """The time limit came before the answer."""


class TooLargeError(InputError):
    """A game cannot be solved within our limits, though it can still be played."""


def refuse_if(clash: object, message: str) -> None:
    if clash:
        raise InputError(message)
