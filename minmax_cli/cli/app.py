"""The `minmax` command itself: a Click group that holds `value`, `tree` and the other commands.

To run a command, the group imports only that command. The group also catches the exceptions from
every command, and turns each into a message and an exit code.
"""

import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit

from minmax_cli import __version__
from minmax_cli.cli.command import GameCommand
from minmax_cli.errors import Alternative, AmbiguousError, InputError
from minmax_cli.text import escaped, excerpt
from minmax_cli.ui import shell
from minmax_cli.ui.output import Status, configure_stdout, write, write_error, write_to_stderr

COMMANDS = "value", "tree", "play", "stats", "audit"
GROUP_FLAGS = "-h", "--help", "--version"
# The examples in `minmax --help`, each with its explanation.
EXAMPLES = {
    "X.O/.X./..O": "Who wins from here, and how?",
    "tree --levels 3": "Draw the first three levels.",
    "play --as o": "Play second.",
    "tree 'max(min(3,12),2)'": "Solve a tree from your homework.",
}

# A word that could be a mistyped command, such as "vlaue". [^\W\d] is a letter or an underscore.
COMMAND_LIKE_WORD = r"[^\W\d][\w-]*"
# A word that could be a board without slashes, such as "xobbbbbbb". The letters b and e stand for a
# blank or empty cell.
BOARD_IN_LETTERS = r"(?i)[xobe_\d-]{4,}"

# An error message repeats at most this many characters of what the user typed.
MAX_ECHO_LENGTH = 240
# An error message shows at most this many characters of a file's path.
MAX_PATH_LENGTH = 200
# What to tell the user when a file cannot be written, by the operating system's error number.
WRITE_ERROR_REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: "Free some space, or write elsewhere.",
    errno.ENOENT: "Make its folder first, or check the path.",
    errno.EISDIR: "Add a file name, such as tree.svg.",
    errno.EACCES: "Check its permissions, or write elsewhere.",
}


class MinmaxGroup(click.Group):
    """A group that imports a command only when it is needed, and reports every error itself.

    We catch the errors before they reach Click's `main`, so that each kind gets its own exit code.
    Click would exit with 1 both for Ctrl-C and for a closed pipe.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Expand shortcuts such as `help tree`, and then let Click parse the arguments.

        If there are no arguments, show the help.
        """
        if ctx.resilient_parsing:
            # The shell is asking how to complete a word, so nothing may be rewritten or reported.
            return super().parse_args(ctx, args)
        # An error message may need the command line exactly as the user typed it.
        ctx.meta["typed"] = tuple(args)
        with _handle_errors(ctx):
            if not args:
                write_to_stderr(self.get_help(ctx).rstrip())
                raise Exit(Status.BAD_INPUT)
            return super().parse_args(ctx, _expand_shortcuts(args))

    def invoke(self, ctx: click.Context) -> Any:
        with _handle_errors(ctx):
            configure_stdout()
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load_command(cmd_name) if cmd_name in COMMANDS else None

    def get_help(self, ctx: click.Context) -> str:
        from minmax_cli.cli.help import program_help

        return program_help(self, [_load_command(name) for name in COMMANDS], EXAMPLES)


def _show_help(ctx: click.Context, _option: click.Parameter, is_given: bool) -> None:
    """Handle --help as Click would, but print the text through our own `write`."""
    is_completing = ctx.resilient_parsing
    if is_given and not is_completing:
        write(ctx.get_help())
        ctx.exit()


@click.group(cls=MinmaxGroup, add_help_option=False)
@click.option("-h", "--help", is_flag=True, is_eager=True, expose_value=False, callback=_show_help)
@click.version_option(__version__, message="minmax %(version)s")
def minmax() -> None:
    """Explore the game tree of tic-tac-toe, or of another game, with minimax. A value is +1 if X
    wins with best play, -1 if O wins and 0 for a draw. Write a board by rows, with a dot for each
    empty cell.
    """


def _load_command(name: str) -> GameCommand:
    """Import a command. For example, `value` is the function `value` in `value/command.py`."""
    command: GameCommand = getattr(import_module(f"minmax_cli.{name}.command"), name)
    return command


def _expand_shortcuts(args: list[str]) -> list[str]:
    """Turn `help tree` into `tree --help`, and a position with no command into `value POSITION`."""
    first, *rest = args
    second = rest[0] if rest else None
    if first == "help":
        if second == "help":
            return ["--help"]  # `help` is not a real command, so it has no page of its own.
        return [*rest, "--help"]
    if first in COMMANDS or first in GROUP_FLAGS:
        return args
    # In `XO./.X./..O tree` the command is misplaced, and in `vlaue` it is mistyped. We leave such
    # arguments unchanged. Click then rejects them, and we suggest a corrected command.
    is_command_misplaced = second in COMMANDS
    could_be_a_board = re.fullmatch(BOARD_IN_LETTERS, first)
    is_command_mistyped = re.fullmatch(COMMAND_LIKE_WORD, first) and not could_be_a_board
    if is_command_misplaced or is_command_mistyped:
        return args
    return ["value", *args]


# Reporting errors.


@contextmanager
def _handle_errors(ctx: click.Context) -> Iterator[None]:
    """Report any expected exception from the block, and exit with the code for it."""
    typed = ctx.meta["typed"]
    try:
        yield
    except AmbiguousError as error:
        _report_ambiguity(error, typed)
        raise Exit(Status.BAD_INPUT) from None
    except InputError as error:
        _report_bad_input(str(error), typed)
        raise Exit(Status.BAD_INPUT) from None
    except click.UsageError as error:
        _report_usage_error(error, typed)
        raise Exit(Status.BAD_INPUT) from None
    except KeyboardInterrupt:
        raise Exit(Status.INTERRUPTED) from None
    except OSError as error:
        # This is a failure to write, because a failure to read becomes an InputError.
        _discard_output()
        if shell.is_closed_pipe(error):
            raise Exit(Status.PIPE_CLOSED) from None
        _report_write_error(error)
        raise Exit(Status.FAILED) from None


def _report_bad_input(message: str, typed: tuple[str, ...], fallback_advice: str = "") -> None:
    """Write an error, and then the command that the user probably meant, if we can find one."""
    from minmax_cli.cli.suggest import suggest_command

    suggestion = suggest_command(typed, {name: _load_command(name) for name in COMMANDS})
    if suggestion:
        message += f"\nYou may have meant:\n{shell.join(['minmax', *suggestion])}"
    elif fallback_advice:
        message += f"\n{fallback_advice}"
    write_error(message)


def _report_usage_error(error: click.UsageError, typed: tuple[str, ...]) -> None:
    # For an unknown option we use the bare message, because `format_message` would add Click's own
    # suggestion, which could contradict ours.
    cause = error.message if isinstance(error, click.NoSuchOption) else error.format_message()
    command_path = error.ctx.command_path if error.ctx else "minmax"
    _report_bad_input(escaped(cause[:MAX_ECHO_LENGTH]), typed, f"See '{command_path} --help'.")


def _report_ambiguity(error: AmbiguousError, typed: Sequence[str]) -> None:
    """Draw each possible meaning of the input, and say beside it how to choose that meaning."""
    lines = [error.cause]
    for alternative in error.alternatives:
        rows = alternative.rows
        is_board = len(rows) > 1  # A single row is a description, such as "a tree".
        if is_board:
            rows = [" ".join(row).replace(".", "·") for row in rows]
        picture = [f"  {row}" for row in rows]
        middle_row = len(rows) // 2
        picture[middle_row] += f"   {_how_to_choose(alternative, typed)}"
        lines += ["", *picture]
    write_error("\n".join(lines))


def _how_to_choose(alternative: Alternative, typed: Sequence[str]) -> str:
    """Return the whole command that chooses an alternative, or else a short instruction."""
    if not alternative.flags:
        return f"Write it as {'/'.join(alternative.rows)}"
    # The new flags must come before any "--", which ends the options.
    options_end = typed.index("--") if "--" in typed else len(typed)
    command = shell.join(["minmax", *typed[:options_end], *alternative.flags, *typed[options_end:]])
    if command.isprintable() and len(command) <= MAX_ECHO_LENGTH:
        return command
    return f"Add {' '.join(alternative.flags)}"


def _report_write_error(error: OSError) -> None:
    destination = (
        "the output" if error.filename is None else excerpt(error.filename, MAX_PATH_LENGTH)
    )
    remedy = WRITE_ERROR_REMEDIES.get(error.errno, "Write somewhere else.")
    write_error(f"Cannot write {destination}: {error.strerror}.\n{remedy}")


def _discard_output() -> None:
    """Send standard output to the null device.

    The write that failed may have been to standard output. Python would then try that write again
    at exit, and would report a second failure.
    """
    # Standard output may already be closed (ValueError), or may be None (AttributeError).
    with suppress(OSError, ValueError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
