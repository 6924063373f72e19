"""A command that the user can paste to get back to a game."""

from collections.abc import Mapping

from minmax_cli.cli.options import Arguments
from minmax_cli.engine.history import History
from minmax_cli.ui.shell import join

LONGEST_POSITION = 400  # that is written out when its file could be named instead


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
