"""`analyze`: the `value` command as a function."""

import threading
from collections.abc import Iterable
from itertools import islice
from typing import Any

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.notation import Options
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solution import Solution
from minmax_cli.errors import InputError
from minmax_cli.game import Game
from minmax_cli.games.registry import USUAL, set_up
from minmax_cli.reading.data import check_nesting
from minmax_cli.text import excerpt
from minmax_cli.value.report import Analysis, MoveValue, PlayedMove, report

__all__ = ["Analysis", "InputError", "MoveValue", "PlayedMove", "analyze"]


_last = threading.local()  # each thread's latest engine, whose tables serve its next call


def analyze(
    position: object = None,
    *,
    moves: str | Iterable[object] = (),
    turn: str | Iterable[str] | None = None,
    game: str | Game[Any, Any] = "tictactoe",
    size: str | tuple[int, int] | None = None,
    k: int | None = None,
    misere: bool = False,
    zero_based: bool = False,
    one_based: bool = False,
    last_stone: str | None = None,
    take: str | Iterable[int] | None = None,
    merge_piles: bool = False,
    payoff: str | None = None,
    branching: int | str | Iterable[int] | None = None,
    random: int | str | None = None,
    players: int | None = None,
    unknown: str | None = None,
    bounds: str | Iterable[object] | None = None,
    time_limit: float = 30,
) -> Analysis:
    """A position's value, the value of every move, and the minmax line of play.

    The position is text in any spelling that the command line reads, or real lists, tuples, dicts
    or arrays. The keywords are the command line's options, and `size` may be (columns, rows).
    `game` may be an instance of your own subclass of `Game`.

    Raises InputError, which is a ValueError, if the position, a move or an option cannot be used.

        >>> analyze([["X", "O", None], [None] * 3, [None] * 3]).winner
        'X'
        >>> analyze([2, 2, 1], game="nim").line
        ('3:1', '1:1', '2:2')
    """
    _expect("moves", moves, Iterable, "text or a list")
    _expect("time_limit", time_limit, int | float, "a number of seconds")
    _expect("k", k, int | None, "a whole number")
    _expect("players", players, int | None, "a whole number")
    _expect("unknown", unknown, str | None, "a name")
    if bounds is not None and unknown is None:
        raise InputError("bounds applies here only to an unknown.\nGive one, or leave it out.")
    flags = {"misere": misere, "zero_based": zero_based, "one_based": one_based}
    for name, flag in (flags | {"merge_piles": merge_piles}).items():
        _expect(name, flag, int, "True or False")
    options = Options(
        game=None if game == USUAL.name else game,
        turn=_joined(turn, ","),
        size=_joined(size, "x"),
        k=k,
        misere=bool(misere),
        zero_based=bool(zero_based),
        one_based=bool(one_based),
        last_stone=last_stone,
        take=_joined(take, ","),
        merge_piles=bool(merge_piles),
        payoff=payoff,
        branching=_joined(branching, ","),
        random=None if random is None else str(random),
        players=players,
        unknown=unknown,
        bounds=_joined(bounds, ","),
    )
    check_nesting(position)
    history = set_up(position, moves if isinstance(moves, str) else list(moves), **options)
    solution = Solution(history, _engine(history.game, time_limit))
    solution.prove_all()
    return report(solution)


def _expect(name: str, value: object, expected: Any, description: str) -> None:
    if not isinstance(value, expected):
        raise InputError(f"{name} cannot be {excerpt(repr(value))}.\nGive {description}.")


def _joined(value: object, separator: str) -> str | None:
    """An option that may be given as several numbers, as the command line would give it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return separator.join(map(str, islice(value, 1000)))
    return None if value is None else str(value)


def _engine(game: AnyRules, seconds: float) -> Engine:
    engine: Engine | None = getattr(_last, "engine", None)
    if engine is None or engine.game is not game or engine.clock.seconds != seconds:
        engine = _last.engine = Engine(game, Clock(seconds))
    engine.clock.restart()
    return engine
