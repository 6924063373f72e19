"""The exceptions that any part of the program may raise.

An InputError means that the user has to change something. The command line prints its message and
exits with code 2, and the Python API lets it reach the caller. The message's first line gives the
cause, and its second line gives the remedy.
"""

from collections.abc import Sequence
from typing import NamedTuple


class InputError(ValueError):
    """A position, move or option cannot be used. The message gives the cause and the remedy."""


class InvalidPositionError(InputError):
    """The text is clearly meant as a position of this game, but something is wrong with it.

    After an ordinary InputError, the caller may try the text as another game, or look for the
    position in another column of a CSV file. After this error, the caller stops trying and reports
    the message.
    """


class Alternative(NamedTuple):
    """A possible meaning of an ambiguous input."""

    #: The rows of the board that could be meant, or one line of words such as "a tree".
    rows: Sequence[str]
    #: The options that choose this meaning. If there are none, the user has to type the rows.
    flags: Sequence[str] = ()


class AmbiguousError(InvalidPositionError):
    """An input has several meanings, and the user has to choose one.

    The message lists the alternatives in words. The command line draws them as boards instead.
    """

    def __init__(self, cause: str, *alternatives: Alternative) -> None:
        super().__init__(f"{cause}\n{_describe_how_to_choose(alternatives)}")
        self.cause = cause
        self.alternatives = alternatives


class TooLargeError(InputError):
    """A game is too large for us to solve. It can still be played."""


class OutOfTimeError(Exception):
    """The time limit ran out before the work was finished."""


def reject_if(condition: object, message: str) -> None:
    """Raise InputError with the message if the condition is true."""
    if condition:
        raise InputError(message)


def _describe_how_to_choose(alternatives: Sequence[Alternative]) -> str:
    """Return the remedy of an AmbiguousError, which says how to choose each alternative."""
    sentences = []
    positions_to_type = []
    for alternative in alternatives:
        position = "/".join(alternative.rows)
        if alternative.flags:
            sentences.append(f"For {position}, add {' '.join(alternative.flags)}.")
        else:
            positions_to_type.append(f"'{position}'")
    if positions_to_type:
        sentences.append(f"Write {' or '.join(positions_to_type)}.")
    return " ".join(sentences)
