"""Trees that are written out, with a payoff at each leaf."""

from minmax_cli.core.kind import Kind, Option, Options, Reader


def _reader(options: Options) -> Reader:
    from minmax_cli.games.written.reader import reader

    return reader(options)


KIND = Kind(
    "tree",
    "Written trees",
    _reader,
    characters=32_000_000,
    options=(Option("branching", "Read a flat row of leaves, N to a vertex.", int, "N"),),
)
