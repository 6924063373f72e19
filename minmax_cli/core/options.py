"""The options that say which game is played, and how a game declares its own."""

from typing import Any, NamedTuple

from minmax_cli.engine.values import MAX, MIN
from minmax_cli.errors import InputError
from minmax_cli.text import either, excerpt

PLAYERS = {"x": MAX, "o": MIN, "max": MAX, "min": MIN}


class Options(dict[str, Any]):
    """The options that say which game is played, by keyword. One that was not given is None."""

    def __init__(self, **values: Any) -> None:
        super().__init__({k: v for k, v in values.items() if v is not None and v is not False})

    def __missing__(self, keyword: str) -> None:
        return None

    def changed(self, **values: Any) -> "Options":
        return Options(**(self | values))

    def flags(self) -> dict[str, Any]:
        return {flag_of(keyword): value for keyword, value in self.items()}

    def choice(self, keyword: str, *choices: str) -> str:
        """The choice that was given, in either letter case, or else the first."""
        value = str(self.get(keyword, choices[0]))
        if value.lower() not in choices:
            raise InputError(
                f"{flag_of(keyword)} cannot be {excerpt(value)}. Use {either(choices)}."
            )
        return value.lower()


def flag_of(keyword: str) -> str:
    return f"-{keyword}" if len(keyword) == 1 else "--" + keyword.replace("_", "-")


class Option(NamedTuple):
    keyword: str
    help: str
    #: What it takes: bool for a flag, int, str, or one of some words.
    takes: type | tuple[str, ...] = bool
    metavar: str | None = None
