"""Define `GameCommand`, the Click class behind `value`, `tree`, `play`, `stats` and `audit`.

The class adds POSITION and the shared options to a command, and passes them to the command's
function as one `Arguments` object.

A command runs in two stages. First its function checks the arguments and returns a `Job`, without
solving a position or writing anything. Then we call the job, which does the work. `suggest.py`
checks a command before suggesting it, by running only the first stage. That is called a *dry run*.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from itertools import islice
from typing import Any, NoReturn

import click

from minmax_cli.cli.arguments import SPECIAL_TREE_OPTIONS, Arguments
from minmax_cli.cli.options import game_option, shared_options, was_given
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError, reject_if
from minmax_cli.games.heuristics import heuristic_file
from minmax_cli.games.registry import OPTIONS, runs_user_code
from minmax_cli.text import excerpt
from minmax_cli.ui.output import Status, progress, redirect_user_prints, write
from minmax_cli.ui.shell import without_single_quotes

# A position can start with a dash, and Click would then take it for an option. The next two
# patterns recognise such a position.

# Matches a dash that does not start an option's name, as in "-1,0,1" or "---X-----".
DASH_BUT_NOT_AN_OPTION = (
    r"(?s)-"  # The first dash. (?s) lets the final ".*" match line breaks too.
    r"(?!-?[A-Za-z]"  # The argument is not like "-d" or "--depth".
    r"|-?\Z)"  # The argument is also not just "-" or "--".
    r".*"
)
# Matches a dash before three or more characters of a board, as in "-X-/-O-/---".
DASH_THEN_CELLS = (
    r"-["
    r"-xXoObBeE0-9._"  # These are cells. The letters b and e mean "blank" and "empty".
    r"/|,;\\n\s"  # These are separators. A line break may be typed as a backslash and an n.
    r"]{3,}"
)

# A *worksheet* is a random tree that is printed as an exercise. This sentence is added to the help
# of --random, in a command that can make worksheets.
MANY_SEEDS_HELP = "Several seeds, such as 1-30 or ann,bob,cy, make a different worksheet for each."

# The second stage of a command. It does the work and returns the exit code.
Job = Callable[[], Status]


def flags_with_values(command: click.Command) -> set[str]:
    """Return the command's flags that are followed by a value, such as --levels."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    return {flag for option in options if not option.is_flag for flag in option.opts}


class GameCommand(click.Command):
    """A command that takes POSITION and the shared options, and whose function returns a `Job`."""

    def __init__(
        self,
        *args: Any,
        examples: Mapping[str, str],
        basics: Sequence[str],
        accepts_special_trees: bool = False,
        accepts_many_seeds: bool = False,
        time_limit: float = 30,
        time_limit_help: str = "The longest time that a search may take",
        **settings: Any,
    ) -> None:
        """Create the command.

        Each command's module writes `@click.command(cls=GameCommand, examples=...)`, and Click
        passes the keywords on to this method:

        examples: the command lines that help shows, each with its explanation.
        basics: the flags that the short help, -h, lists.
        accepts_special_trees: whether the command accepts --players, --unknown and --bounds, which
            describe the payoffs of a tree that the user wrote. If not, help hides these options.
            They are still parsed, so that the command can say why it rejects them.
        accepts_many_seeds: whether --random may be given a range or a list of seeds. Help mentions
            that use only if this is true.
        time_limit, time_limit_help: the default of --time-limit, and the start of its help.
        """
        super().__init__(*args, **settings)
        self.examples = examples
        self.basics = basics
        self._accepts_special_trees = accepts_special_trees
        # We report extra arguments ourselves, with a better message than Click's.
        self.allow_extra_args = True

        if "--format" in flags_with_values(self):
            self.params.append(
                click.Option(["--json"], is_flag=True, help="Short for --format json.")
            )
        self.params.append(click.Argument(["position"], required=False))
        self.params += shared_options(time_limit, time_limit_help)
        self.params += _game_options(accepts_special_trees, accepts_many_seeds)

        # -h and --help are separate options, because they show different pages. `get_params` lists
        # them in place of Click's own help option.
        self._help_options = [
            click.Option(
                [flag], is_flag=True, is_eager=True, expose_value=False, callback=self._show_help
            )
            for flag in ("-h", "--help")
        ]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.params, *self._help_options]

    def _show_help(self, ctx: click.Context, option: click.Parameter, is_given: bool) -> None:
        # Click also parses the command line to complete a word when the user presses Tab.
        is_completing = ctx.resilient_parsing
        if not is_given or is_completing:
            return
        from minmax_cli.cli.help import long_help, short_help

        if option.opts == ["-h"]:
            write(short_help(ctx, self.examples, self.basics))
        else:
            write(long_help(ctx, self.examples))
        ctx.exit()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, and allow a position that starts with a dash.

        Click treats everything after "--" as an argument, so we move such a position there.
        """
        value_flags = flags_with_values(self)
        ordinary: list[str] = []
        positionals: list[str] = []
        remaining = iter(args)
        for arg in remaining:
            if arg == "--":
                positionals += remaining
                break
            if re.fullmatch(DASH_BUT_NOT_AN_OPTION, arg) or re.fullmatch(DASH_THEN_CELLS, arg):
                positionals.append(arg)
            else:
                ordinary.append(arg)
                if arg in value_flags:
                    # The next argument is this option's value, even if it starts with a dash.
                    ordinary += islice(remaining, 1)
        if positionals:
            ordinary += ["--", *positionals]
        return super().parse_args(ctx, ordinary)

    def invoke(self, ctx: click.Context) -> NoReturn:
        """Run both stages of the command, and exit with the job's exit code."""
        has_own_game = runs_user_code(Options(game=ctx.params["game"]))
        has_own_heuristic = heuristic_file(ctx.params.get("eval")) is not None
        # Whatever the user's own code prints must not get mixed into our results.
        user_code_will_run = has_own_game or has_own_heuristic
        redirection = redirect_user_prints() if user_code_will_run else nullcontext()
        try:
            with redirection:
                job = self.prepare(ctx)
                ctx.exit(job())
        finally:
            progress.erase()

    def prepare(self, ctx: click.Context, arguments_class: type[Arguments] = Arguments) -> Job:
        """Run the first stage: check the arguments, and return the job.

        The command's function gets an instance of `arguments_class`. A dry run passes a subclass
        that has no side effects.
        """
        # Click leaves in `ctx.args` the words that no parameter has taken.
        if ctx.args:
            raise InputError(
                f"There is an extra argument, {excerpt(ctx.args[0])}.\n"
                "If a position or a list of moves has spaces in it, put double quotes around it."
            )
        if ctx.params.pop("json", False):
            _set_format_to_json(ctx)
        arguments = _pop_shared_arguments(ctx.params, arguments_class)
        if not self._accepts_special_trees:
            arguments.reject_special_trees(f"`{self.name}`")
        ctx.params["arguments"] = arguments
        # Click's own `invoke` calls the command's function, and returns what that function returns.
        job: Job = super().invoke(ctx)
        return job


def _game_options(accepts_special_trees: bool, accepts_many_seeds: bool) -> list[click.Option]:
    """Return the options of every built-in game, such as --size and --take."""
    click_options = []
    for option in OPTIONS.values():
        is_rejected = option.keyword in SPECIAL_TREE_OPTIONS and not accepts_special_trees
        help_text = option.help
        if option.keyword == "random" and accepts_many_seeds:
            help_text += f" {MANY_SEEDS_HELP}"
        click_options.append(game_option(option._replace(help=help_text), hidden=is_rejected))
    return click_options


def _set_format_to_json(ctx: click.Context) -> None:
    """Treat --json as if the user had typed --format json."""
    # Each command chooses its own name for the parameter that --format sets.
    parameter = next(str(param.name) for param in ctx.command.params if "--format" in param.opts)
    format_name = ctx.params[parameter]
    # `was_given` looks at Click's current context. In a dry run, another context is current, so
    # this block makes `ctx` current.
    with ctx.scope(cleanup=False):
        if was_given(parameter) and format_name != "json":
            raise InputError(f"--json and --format {format_name} conflict.\nLeave out one of them.")
    ctx.params[parameter] = "json"
    ctx.set_parameter_source(parameter, click.core.ParameterSource.COMMANDLINE)


def _pop_shared_arguments(params: dict[str, Any], arguments_class: type[Arguments]) -> Arguments:
    """Remove the shared parameters from `params`, and return them together as one object."""
    options = Options(**{keyword: params.pop(keyword) for keyword in ("game", "turn", *OPTIONS)})
    # --moves may be given more than once, so its values are joined. Single quotes are removed from
    # the moves and the position, because the Windows shell cmd.exe leaves them in an argument.
    moves = ",".join(map(without_single_quotes, params.pop("moves")))
    position = params.pop("position")
    if position is not None:
        position = without_single_quotes(position)
    file = params.pop("file")

    reject_if(
        position is not None and file is not None,
        "Both POSITION and --file give a position.\nLeave out one of them.",
    )
    reject_if(position == "-", "To read standard input, write --file -.")
    arguments = arguments_class(position, file, moves, options, params.pop("time_limit"))
    # Creating a clock rejects a wrong --time-limit. We do not need the clock itself.
    arguments.clock()
    return arguments
