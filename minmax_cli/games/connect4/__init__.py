"""Connect Four."""

from minmax_cli.core.family import Family, Reader
from minmax_cli.core.options import Options
from minmax_cli.reading.options import LINE_LENGTH, SIZE, ZERO_BASED, table_widths


def _reader(options: Options) -> Reader:
    from minmax_cli.games.connect4.reader import reader

    return reader(options)


FAMILY = Family(
    "connect4",
    "Connect Four",
    _reader,
    characters=20_000,
    resembles=r"(?=.*[3-7])[1-7]{3,}",
    options=(SIZE, LINE_LENGTH, ZERO_BASED),
    table_widths=lambda options: table_widths(Options(size=options["size"] or "7x6")),
)
