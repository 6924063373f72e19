"""The options that say which game is played, as the command line or `analyze` gives them."""

from typing import Any

from minmax_cli.errors import InputError
from minmax_cli.text import either, excerpt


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
