"""Small helpers for writing messages: quoting a user's text safely, counting and listing."""

from collections.abc import Iterable

EXCERPT_LENGTH = 40
SHORT_REPR_LENGTH = 70
# Decoding puts this character in place of bytes that are not valid text.
UNDECODED = "\ufffd"


def escaped(text: str) -> str:
    r"""Replace each control character with its escape sequence, so it cannot act on a terminal.

    >>> print(escaped("two\nlines"))
    two\nlines
    """
    if text.isprintable():
        return text
    # `ascii` writes the escape sequence between quotes, and [1:-1] removes the quotes.
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    """Return the start of a user's text, in quotes and safe to print.

    The quotes and any "..." do not count towards `length`.

    >>> print(excerpt("max(min(3,12),2)", 8))
    'max(min(...'
    """
    # One extra character is enough to show whether the text is too long.
    start = escaped(text[: length + 1])
    if len(start) > length:
        return f"'{start[:length]}...'"
    return f"'{start}'"


def short_repr(value: object, length: int = SHORT_REPR_LENGTH) -> str:
    """Return the repr of an object from a user's code, safe to print and at most `length` long."""
    try:
        text = escaped(repr(value)[: length + 1])
    except Exception:
        # The user's own __repr__ has a bug.
        text = f"a {type(value).__name__}"
    if len(text) > length:
        return text[: length - len("...")] + "..."
    return text


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun. Pass `plural` if the noun's plural is irregular.

    >>> count(1, "move"), count(2048, "vertex", "vertices")
    ('1 move', '2,048 vertices')
    """
    if number == 1:
        return f"1 {noun}"
    if not plural:
        plural = f"{noun}s"
    return f"{number:,} {plural}"


def join_words(words: Iterable[str], conjunction: str = "or") -> str:
    """Join one or more words into a list, as a sentence would.

    >>> join_words(["svg", "png", "pdf"])
    'svg, png or pdf'
    """
    *others, last = words
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"
