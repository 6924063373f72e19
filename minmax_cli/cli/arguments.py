"""Hold POSITION and the options that every command shares, in one `Arguments` object.

A command calls `arguments.set_up()` to get the position to work on, and `arguments.clock()` to get
its time limit. Below the class are functions that check options such as --depth. Last comes
`command_line`, which writes a command that returns to a position.

The position comes as a `History`, which holds the first position and the moves played from there.

This module does not import Click, so the Python API can use it too.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError, reject_if
from minmax_cli.games.heuristics import (
    EvalOption,
    HeuristicChoice,
    heuristic_or_default,
    require_heuristic,
)
from minmax_cli.games.registry import NO_REMARKS, game_file, max_position_length, position_reader
from minmax_cli.text import excerpt
from minmax_cli.ui import shell
from minmax_cli.ui.output import note, progress

# Text that the user cannot have meant as a board. We give such text a general error message,
# because the board parser's message about a single wrong cell would be confusing. A board may use
# the letters x and o for marks, and b (blank) or e (empty) for an empty cell.
CLEARLY_NOT_A_BOARD = r"""(?xi)
      [a-z]* [ac-df-np-wyz] [a-z.]*       # a word with a letter other than x, o, b or e: "easy"
    | \d{1,2} (?: x\d+ )?                 # a small number or a size: "3" or "4x4"
    | [a-n]\d (?: [, ]+ [a-n]\d )*        # a list of moves: "b2,a1"
"""

# The user may type out a game tree, such as [[3, 12], [2, 4]]. Three options make such a tree
# *special*: --players gives each leaf a payoff for each player, --unknown allows an unknown payoff,
# and --bounds limits the payoffs. This table says where each option can be used.
SPECIAL_TREE_OPTIONS = {
    "players": "`minmax value` or `minmax tree`, on a single tree",
    "unknown": "`minmax value` or `minmax tree`, on a single tree",
    "bounds": "`minmax tree --alpha-beta`, or with --unknown",
}

# If a position came from a file and is longer than this, `command_line` names the file instead.
MAX_INLINE_POSITION_LENGTH = 400

# A number of moves or levels, such as 3. Nine digits are more than any tree needs.
WHOLE_NUMBER = "[0-9]{1,9}"


class Arguments(NamedTuple):
    """The arguments that every command takes, as the user gave them."""

    position: str | None
    #: The path given to --file, where "-" means standard input.
    file: str | None
    #: The text given to --moves.
    moves: str
    #: --game, --turn and the games' own options, such as --size. Looking up an option that the
    #: user did not give returns None.
    options: Options
    #: The limit in seconds, where 0 means no limit.
    time_limit: float

    def set_up(self) -> History:
        """Read the position, play the moves, and tell the user about any text that was skipped."""
        # `position_reader` checks the options, and returns the function that reads a position. We
        # call it first, so that a wrong option is reported without waiting for standard input.
        read_position = position_reader(self.options, self.moves)
        text = self.position
        if self.file is not None:
            from minmax_cli.ui.files import read_text

            text = read_text(self.file, max_position_length(self.options))
        try:
            # The second argument is for facts that come from outside the position's text, such as
            # the "turn" column of a --batch file. There are no such facts here.
            history = read_position(text, NO_REMARKS)
        except InputError:
            # Without --game, the game is tic-tac-toe unless the text is a tree.
            expects_board = self.options["game"] is None
            if expects_board and self.position and re.fullmatch(CLEARLY_NOT_A_BOARD, self.position):
                raise InputError(
                    f"{excerpt(self.position)} is not a position.\n"
                    "Write a board by rows, with a dot for each empty cell: X.O/.X./..O"
                ) from None
            raise
        self.show_notes(history.notes)  # Each note tells the user about some skipped text.
        return history

    def read_eval(self, option: EvalOption | None) -> HeuristicChoice | None:
        """Check the value of --eval, if it was given. This runs none of the user's code.

        --eval chooses a *heuristic*, which is a function that guesses the value of a position.
        """
        return None if option is None else HeuristicChoice(option, game_file(self.options))

    def load_heuristic(
        self, choice: HeuristicChoice | None, history: History, is_required: bool = False
    ) -> Heuristic | None:
        """Return the heuristic that --eval chose, or else the game's default if it has one.

        With `is_required`, a game that has no heuristic is rejected.

        This method may run the user's file. `suggest.py` tries out commands before it suggests
        them, and must not run that file, so its `DryRunArguments` overrides this method.
        """
        heuristic = heuristic_or_default(choice, history.notation)
        return require_heuristic(heuristic, history.game) if is_required else heuristic

    def show_notes(self, notes: Sequence[str]) -> None:
        """Print the notes about a position. `DryRunArguments` overrides this to stay silent."""
        note(*notes)

    def clock(self) -> Clock:
        """Start a clock that enforces the time limit and shows the progress of a long search."""
        return Clock(self.time_limit, progress.show_search)

    def reject_special_trees(self, feature: str) -> None:
        """Reject --players, --unknown and --bounds, because `feature` cannot use them.

        `feature` is the command or the option that the message names, such as "--depth".
        """
        for keyword, where in SPECIAL_TREE_OPTIONS.items():
            reject_if(
                keyword in self.options,
                f"--{keyword} does not apply to {feature}.\nLeave it out, or use it with {where}.",
            )


def last_level(depth: str | None, levels: str | None) -> float | None:
    """Return the last level that --depth or --levels asks for. The root is level 0.

    The result is infinite for "all", and None if neither option was given.

    >>> last_level("2", None), last_level(None, "3"), last_level(None, "all")
    (2, 2, inf)
    """
    reject_if(
        depth is not None and levels is not None,
        "--depth and --levels both say where the tree stops.\nLeave out one of them.",
    )
    if depth is not None:
        return _read_number_or_all("--depth", depth, minimum=0)
    if levels is not None:
        # The first N levels are numbered from 0 to N - 1.
        return _read_number_or_all("--levels", levels, minimum=1) - 1
    return None


def search_depth(text: str | None, minimum: int = 0) -> int | None:
    """Read the --depth of a search, which is a number of moves. Return None if it was not given."""
    if text is None:
        return None
    if not re.fullmatch(WHOLE_NUMBER, text) or not minimum <= int(text) <= LONGEST_GAME:
        raise InputError(
            f"--depth cannot be {excerpt(text)}.\nGive a whole number from {minimum} to "
            f"{LONGEST_GAME}. To search to the end of the game, leave out --depth."
        )
    return int(text)


def _read_number_or_all(flag: str, text: str, minimum: int) -> float:
    if text.lower() == "all":
        return math.inf
    if not re.fullmatch(WHOLE_NUMBER, text) or int(text) < minimum:
        raise InputError(
            f"{flag} cannot be {excerpt(text)}.\n"
            f"Give a whole number starting from {minimum}, or all."
        )
    return int(text)


def check_symmetry(symmetry: bool, history: History) -> None:
    """Reject --symmetry for a game that has no symmetries."""
    reject_if(
        symmetry and not history.game.traits.has_symmetry,
        "--symmetry does not apply: this game has no symmetries.\n"
        "Leave it out. In a game of your own, you can add the method canonical(self, state).",
    )


def command_line(
    command: str, arguments: Arguments, history: History, flags: Mapping[str, object]
) -> str:
    """Return a command that the user can paste to come back to the position in `history`.

    For example, `play` ends with "minmax play --as o --moves b2,a1". The `flags` are added after
    the game's options. A flag whose value is None or False is left out, and one whose value is True
    is written without a value.
    """
    position_words, options = _restate_position(arguments, history)
    all_flags = options.flags() | dict(flags)
    all_flags["--moves"] = history.notation.join_moves(history.moves) if history.moves else None

    words = ["minmax", command, *position_words]
    for flag, value in all_flags.items():
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [flag, str(value)]
    return shell.join(words)


def _restate_position(arguments: Arguments, history: History) -> tuple[list[str], Options]:
    """Return the words and the options that set up the first position of `history` again."""
    if arguments.position is None and arguments.file is None:
        return [], arguments.options

    # We prefer our own notation, because the user's text may be long or have several lines.
    restated = history.notation.restate(history.states[0], arguments.options)
    if restated is not None:
        position, options = restated
        is_from_file = arguments.file not in (None, "-")
        if not is_from_file or len(position) <= MAX_INLINE_POSITION_LENGTH:
            return [position], options

    # Our notation cannot write the position, or would be too long. So repeat what the user gave.
    if arguments.position is not None:
        return [arguments.position], arguments.options
    return ["--file", str(arguments.file)], arguments.options
