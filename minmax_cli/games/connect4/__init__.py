"""Connect Four."""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import LINE_LENGTH, ONE_BASED, SIZE, ZERO_BASED, size_of


def _reader(options: Options) -> Reader:
    from minmax_cli.games.connect4.notation import reader

    return reader(options)


FAMILY = Family(
    "connect4",
    "Connect Four",
    _reader,
    characters=20_000,
    resembles=r"(?=.*[3-7])[1-7]{3,}",
    options=(SIZE, LINE_LENGTH, ZERO_BASED, ONE_BASED),
    sizes=lambda options: [size_of(options) or (7, 6)],
)
