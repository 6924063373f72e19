"""How a command takes its arguments apart."""

import re
from typing import Any

import click

from minmax_cli.cli.options import Request, game_option, refuse_if, shared_options
from minmax_cli.cli.output import progress
from minmax_cli.cli.shell import without_single_quotes
from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import Options
from minmax_cli.core.text import excerpt
from minmax_cli.games.registry import OPTIONS

# No option begins like this, or is made only of the symbols of cells.
DASHED_POSITION = r"(?s)-(?!-?[A-Za-z]|-?\Z).*|-[-xXoObBeE0-9._/|,;\\n\s]{3,}"


class FittedCommand(click.Command):
    def get_help(self, ctx: click.Context) -> str:
        """Click's own help is never narrower than 50 columns."""
        from shutil import get_terminal_size

        ctx.terminal_width = max(min(get_terminal_size().columns, 80), 30)
        return super().get_help(ctx)


class GameCommand(FittedCommand):
    """A command with POSITION and the shared options, which its function gets as one Request."""

    def __init__(
        self,
        *args: Any,
        time_limit: float = 30,
        time_limit_help: str = "The most that a search may take",
        **settings: Any,
    ) -> None:
        super().__init__(*args, **settings)
        self.params.append(click.Argument(["position"], required=False))
        self.params += shared_options(time_limit, time_limit_help)
        self.params += map(game_option, OPTIONS.values())
        self.allow_extra_args = True  # for a better message than Click's

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Set aside a position that begins with a dash, which Click would take for an option."""
        takes_value = {
            flag
            for param in self.params
            if isinstance(param, click.Option) and not param.is_flag
            for flag in param.opts
        }
        ctx.meta["typed"] = [self.name, *args]
        rest: list[str] = []
        dashed: list[str] = []
        remaining = iter(args)
        for arg in remaining:
            if arg == "--":
                dashed += remaining
            elif re.fullmatch(DASHED_POSITION, arg):
                dashed.append(arg)
            else:
                rest.append(arg)
                if arg in takes_value:
                    rest += [value] if (value := next(remaining, None)) is not None else []
        return super().parse_args(ctx, [*rest, "--", *dashed] if dashed else rest)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from minmax_cli.cli.help import write_options

        write_options(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            raise InputError(
                f"{excerpt(ctx.args[0])} is one argument too many.\n"
                "Put double quotes around a position, or a list of moves, that has spaces in it."
            )
        take = ctx.params.pop
        options = Options(**{keyword: take(keyword) for keyword in ("game", "turn", *OPTIONS)})
        moves = ",".join(map(without_single_quotes, take("moves")))
        position = (text := take("position")) and without_single_quotes(text)
        request = Request(
            position, take("file"), moves, options, take("time_limit"), ctx.meta["typed"]
        )
        refuse_if(
            request.position is not None and request.file is not None,
            "Both POSITION and --file give a position.\nLeave out one of them.",
        )
        refuse_if(request.position == "-", "To read standard input, write --file -.")
        ctx.params["request"] = request
        try:
            return super().invoke(ctx)
        finally:
            progress.wipe()
