"""Find the command that the user probably meant, when we have rejected the one that they typed.

    $ minmax solve X.O/.X./..O
    Error: No such command 'solve'.
    You may have meant:
    minmax value X.O/.X./..O

`corrections.py` proposes small changes to a command line. This module searches through those
changes breadth-first, so the first command that works is one with the fewest changes.

A command *works* if it passes a *dry run*, which checks its arguments and reads its position but
does not search or write anything. `GameCommand.prepare` does exactly that part of a command.
"""

import os
from collections import deque
from collections.abc import Mapping, Sequence

import click

from minmax_cli.cli.arguments import Arguments
from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.corrections import HELP_FLAGS, CommandLine, propose_corrections
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.games.heuristics import HeuristicChoice
from minmax_cli.games.registry import runs_user_code

# These limits keep an error message quick.
MAX_DRY_RUNS = 300
MAX_COMMAND_LENGTH = 2000
# A dry run reads the file that --file names only if the file has at most this many bytes. With a
# larger file, the dry run stops early, and the command counts as working.
MAX_FILE_SIZE = 65_536


def suggest_command(typed: CommandLine, commands: Mapping[str, GameCommand]) -> CommandLine | None:
    """Return the working command line with the fewest changes, or None if we find none."""
    text = " ".join(typed)
    # A suggestion repeats the user's words, so those words must be safe to print.
    if len(text) > MAX_COMMAND_LENGTH or not text.isprintable():
        return None
    if _passes_dry_run(typed, commands):
        # The command line is fine. The fault is elsewhere, for example in the user's game file.
        return None

    seen = {typed}
    queue = deque([typed])
    while queue and len(seen) < MAX_DRY_RUNS:
        for candidate in propose_corrections(queue.popleft(), commands):
            if candidate in seen:
                continue
            if _passes_dry_run(candidate, commands):
                return candidate
            seen.add(candidate)
            queue.append(candidate)
    return None


def _passes_dry_run(line: CommandLine, commands: Mapping[str, GameCommand]) -> bool:
    """Return whether the command would accept these arguments, as far as we can safely check."""
    if line in (("--help",), ("--version",)):
        return True
    name, *args = line
    if name not in commands:
        return False
    # Click would print the help page as soon as it parsed one of these flags.
    args_without_help = [arg for arg in args if arg not in HELP_FLAGS]
    asks_only_for_help = bool(args) and not args_without_help
    if asks_only_for_help:
        return True

    command = commands[name]
    try:
        command.prepare(command.make_context(name, args_without_help), DryRunArguments)
    except (InputError, click.UsageError):
        return False
    except DryRunStopped:
        pass  # The dry run stopped early, but everything that it could check was fine.
    return True


class DryRunStopped(Exception):
    """A dry run has stopped early, because its next step would be slow or have a side effect."""


class DryRunArguments(Arguments):
    """Arguments with no side effects: they read no pipe, run no user code and print no note."""

    def set_up(self) -> History:
        if runs_user_code(self.options) or not _dry_run_may_read(self.file):
            raise DryRunStopped
        return super().set_up()

    def load_heuristic(
        self, choice: HeuristicChoice | None, history: History, is_required: bool = False
    ) -> Heuristic | None:
        would_run_users_file = choice is not None and choice.file is not None
        if would_run_users_file:
            raise DryRunStopped
        return super().load_heuristic(choice, history, is_required)

    def show_notes(self, notes: Sequence[str]) -> None:
        pass


def _dry_run_may_read(path: str | None) -> bool:
    """Return whether the file can be read again and again, once for each dry run.

    Standard input and a pipe can be read only once, and a large file would take too long.
    """
    if path == "-":
        return False
    if path is None or not os.path.exists(path):
        # There is nothing to read. If the file is missing, the dry run will reject it.
        return True
    return os.path.isfile(path) and os.path.getsize(path) <= MAX_FILE_SIZE
