"""What a terminal's standard error shows: an error, and the progress of a long search."""

from typing import TextIO

from rich.live import Live
from rich.spinner import Spinner

from minmax_cli.terminal.console import ThemedConsole


def error_message(stream: TextIO, message: str) -> str:
    """It is never wrapped, since it may end with a command to be pasted."""
    console = ThemedConsole(stream)
    cause, line_break, remedy = message.partition("\n")
    spans = [
        console.span("Error: ", "error"),
        console.span(cause, "strong"),
        console.span(line_break + remedy),
    ]
    return console.painted(spans)


class ProgressLine:
    def __init__(self, stream: TextIO) -> None:
        self._console = ThemedConsole(stream)
        self._spinner = Spinner("line" if self._console.is_ascii else "dots", style="line")
        self._live = Live(
            self._spinner,
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start()
        self._console.show_cursor()  # which a fatal signal would otherwise leave hidden

    def show(self, message: str) -> None:
        self._spinner.update(text=self._console.text(message))
        self._live.refresh()

    def wipe(self) -> None:
        self._live.stop()
