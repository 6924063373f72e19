"""The `minmax` command, and the exit code for each way that a run can end."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit, NoArgsIsHelpError

from minmax_cli import __version__
from minmax_cli.cli.command import FittedCommand
from minmax_cli.cli.output import Status, tell_error
from minmax_cli.cli.shell import is_closed_pipe
from minmax_cli.core.errors import InputError
from minmax_cli.core.text import escaped, excerpt

COMMANDS = "value", "tree", "play", "stats", "audit"
LONGEST_USAGE_ERROR = 240
REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: "Free some space, or write elsewhere.",
    errno.ENOENT: "Make its folder first, or check the path.",
    errno.EISDIR: "Add a file's name, such as tree.svg.",
    errno.EACCES: "Check its permissions, or write elsewhere.",
}


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        tell_error(str(error))
        raise Exit(Status.BAD_INPUT) from None
    except NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        message = escaped(error.format_message()[:LONGEST_USAGE_ERROR])
        tell_error(f"{message}\nSee '{error.ctx.command_path if error.ctx else 'minmax'} --help'.")
        raise Exit(Status.BAD_INPUT) from None
    except KeyboardInterrupt:
        raise Exit(Status.INTERRUPTED) from None
    except OSError as error:  # reading reports its own, as bad input
        _discard_output()
        if is_closed_pipe(error):
            raise Exit(Status.PIPE_CLOSED) from None
        where = "the output" if error.filename is None else excerpt(error.filename, 200)
        remedy = REMEDIES.get(error.errno, "Write somewhere else.")
        tell_error(f"Cannot write {where}: {error.strerror}.\n{remedy}")
        raise Exit(Status.FAILED) from None


def _discard_output() -> None:
    """Keep Python from trying again at exit to flush what could not be written."""
    with suppress(OSError, ValueError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Minmax(FittedCommand, click.Group):
    """Click would turn both Ctrl-C and a closed pipe into exit 1, so they are caught within it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_codes():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Load the command that is named, or all of them for Click to suggest the nearest."""
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(getattr(import_module(f"minmax_cli.cli.{name}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=Minmax,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="minmax %(version)s")
def minmax() -> None:
    """Explore game trees by minimax: tic-tac-toe, trees from homework, and other games.

    A value is the payoff to Max, who is X on a board: +1 if X wins with best play, -1 if O does
    and 0 for a draw. A board is written by rows, with a dot for an empty cell.

    \b
    Examples:
      minmax value X.O/.X./..O
      minmax tree --symmetry
      minmax play --as o
      minmax stats
      minmax audit my_minimax.py
    """
