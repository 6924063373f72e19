"""The sections of a command's --help: what a newcomer needs, then each job, then each game."""

import click

from minmax_cli.core.kind import flag_of
from minmax_cli.games.registry import KINDS

POSITION = (
    "POSITION",
    "A board such as X.O/.X./..O, or a tree such as 'max(min(3,12),2)'. "
    "[default: the game's usual start]",
)
# A flag that has no job here, and is no game's, stands in the first section.
JOBS = {
    "Homework and worksheets": ["--keep", "--show", "--cut", "--order", "--eval"],
    "Pictures": ["--layout", "--shapes", "--bare"],
    "Input, output and time": ["--file", "--batch", "--turn", "--format", "--time-limit"],
    "Other games": ["--game"],
}
OF_GAMES = {
    kind.title: [flag_of(option.keyword) for option in kind.options] for kind in KINDS.values()
}


def write_options(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    unlisted = {
        param.opts[-1]: record
        for param in ctx.command.get_params(ctx)
        if isinstance(param, click.Option) and (record := param.get_help_record(ctx))
    }
    later = {
        heading: [unlisted.pop(flag) for flag in flags if flag in unlisted]
        for heading, flags in (JOBS | OF_GAMES).items()
    }
    for heading, rows in {"Options": [POSITION, *unlisted.values()], **later}.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=formatter.width // 4)
