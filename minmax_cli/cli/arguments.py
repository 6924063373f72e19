"""What the shared arguments say, and the command that gives them again. No Click is needed here."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError, refuse_if
from minmax_cli.games.registry import most_characters, reader
from minmax_cli.reading.options import Remarks
from minmax_cli.text import excerpt
from minmax_cli.ui.output import note, progress
from minmax_cli.ui.shell import join

# A word, a small number or the names of cells, for which a fault in some cell would be a riddle.
NO_BOARD_AT_ALL = r"(?i)[a-z]*[ac-df-np-wyz][a-z.]*|\d{1,2}(?:x\d+)?|[a-n]\d(?:[, ]+[a-n]\d)*"
OPEN_TREES = {
    "players": "`value` and `tree`, on one tree",
    "unknown": "`value` and `tree`, on one tree",
    "bounds": "`tree --alpha-beta`, and to --unknown",
}
LONGEST_POSITION = 400  # that is written out when its file could be named instead


class Arguments(NamedTuple):
    """What the shared arguments say."""

    position: str | None
    file: str | None
    moves: str
    options: Options
    time_limit: float

    def set_up(self) -> History:
        """Read the position, and note whatever was skipped."""
        history = self.read()
        note(*history.notes)
        return history

    def read(self) -> History:
        set_up, text = reader(self.options, self.moves), self.position
        if self.file is not None:
            from minmax_cli.ui.files import read_text

            text = read_text(self.file, most_characters(self.options))
        try:
            return set_up(text, Remarks())
        except InputError:
            if self.options["game"] is None and re.fullmatch(NO_BOARD_AT_ALL, self.position or ""):
                raise InputError(
                    f"{excerpt(text or '')} is not a position.\n"
                    "A board is written by rows, as X.O/.X./..O."
                ) from None
            raise

    def refuse_open_trees(self, use: str) -> None:
        """For a use that needs one known payoff at each leaf, and traces no search."""
        for keyword, applies_to in OPEN_TREES.items():
            refuse_if(
                keyword in self.options,
                f"--{keyword} does not apply to {use}.\nIt applies to {applies_to}.",
            )

    def clock(self) -> Clock:
        return Clock(self.time_limit, progress.show)


def last_level(depth: str | None, levels: str | None) -> float | None:
    """The number of the last level that was asked for. It is infinite for "all"."""
    refuse_if(
        depth is not None and levels is not None,
        "--depth and --levels both say where the tree stops.\nLeave out one of them.",
    )
    if depth is not None:
        return _number_or_all("--depth", depth, 0, "a level")
    if levels is not None:
        return _number_or_all("--levels", levels, 1, "a number of levels") - 1
    return None


def _number_or_all(flag: str, text: str, least: int, meaning: str) -> float:
    if text.lower() == "all":
        return math.inf
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) < least:
        raise InputError(
            f"{flag} cannot be {excerpt(text)}.\nGive {meaning}, from {least}, or all."
        )
    return int(text)


def check_symmetry(symmetry: bool, history: History) -> None:
    refuse_if(
        symmetry and not history.game.traits.has_symmetry,
        "--symmetry does not apply: this game has no symmetries.\n"
        "Leave it out. A game of your own names them with canonical(self, state).",
    )


def command_line(
    command: str, arguments: Arguments, history: History, flags: Mapping[str, object]
) -> str:
    """The flags follow the game's own. One that is None or False is left out."""
    words, options = ["minmax", command], arguments.options
    if arguments.position is not None or arguments.file is not None:
        restated = history.notation.restate(history.states[0], options)
        in_file = arguments.file not in (None, "-")
        if restated and not (in_file and len(restated[0]) > LONGEST_POSITION):
            words, options = [*words, restated[0]], restated[1]
        elif arguments.position is not None:
            words.append(arguments.position)
        else:
            words += ["--file", str(arguments.file)]
    all_flags = options.flags() | dict(flags)
    all_flags["--moves"] = history.notation.join_moves(history.moves) or None
    for flag, value in all_flags.items():
        if value is not None and value is not False:
            words += [flag] if value is True else [flag, str(value)]
    return join(words)
