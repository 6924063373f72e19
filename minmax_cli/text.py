"""How a message quotes what the user wrote, and counts and lists things."""

from collections.abc import Iterable

EXCERPT_LENGTH = 40


def escaped(text: str) -> str:
    """The text with its control characters spelled out, so that none can act on a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    """The start of a user's text, in quotes and safe to print."""
    shown = escaped(text[: length + 1])
    return f"'{shown[:length]}...'" if len(shown) > length else f"'{shown}'"


def shown(thing: object) -> str:
    """A user's state or answer, short and safe to print."""
    try:
        text = escaped(repr(thing)[:71])
    except Exception:
        text = f"a {type(thing).__name__}"
    return text if len(text) <= 70 else text[:67] + "..."


def count(number: int, noun: str, plural: str = "") -> str:
    """A number and its noun, in agreement: "1 move", "2,048 moves"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def either(choices: Iterable[str], conjunction: str = "or") -> str:
    *others, last = choices
    return f"{', '.join(others)} {conjunction} {last}" if others else last
