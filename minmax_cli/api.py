"""`analyze`: the `value` command as a function."""

import json
import threading
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from numbers import Number
from typing import Any

from minmax_cli.analysis.open_trees import open_report, whole_tree
from minmax_cli.analysis.report import Analysis, MoveValue, PlayedMove, report
from minmax_cli.analysis.solution import Solution
from minmax_cli.core.errors import InputError, OutOfTimeError
from minmax_cli.core.game import Game
from minmax_cli.core.history import History
from minmax_cli.core.options import Options
from minmax_cli.core.rules import AnyRules
from minmax_cli.core.text import excerpt
from minmax_cli.games.registry import USUAL, family_of, reader
from minmax_cli.reading.board.symbols import meaning
from minmax_cli.search.clock import Clock
from minmax_cli.search.engine import Engine
from minmax_cli.search.open_games import is_open

__all__ = ["Analysis", "InputError", "MoveValue", "PlayedMove", "analyze"]

DEEPEST_NESTING = 1000  # a tree has 300 levels at most, and each may take three lists or dicts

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
    for name, flag in ("misere", misere), ("zero_based", zero_based), ("merge_piles", merge_piles):
        _expect(name, flag, int, "True or False")
    options = Options(
        game=None if game == USUAL.name else game,
        turn=_joined(turn, ","),
        size=_joined(size, "x"),
        k=k,
        misere=bool(misere),
        zero_based=bool(zero_based),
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
    set_up = reader(options, moves if isinstance(moves, str) else list(map(str, moves)))
    history = set_up(
        _as_text(position, has_cells=bool(family_of(options).table_widths(options).of_cells)), None
    )
    if is_open(history.game):
        return _analyze_open(history, time_limit)
    solution = Solution(history, _engine(history.game, time_limit))
    solution.prove_all()
    return report(solution)


def _analyze_open(history: History, seconds: float) -> Analysis:
    try:
        return open_report(whole_tree(history, _engine(history.game, seconds)))
    except OutOfTimeError:
        raise InputError("The tree was not searched in time.\nAllow a longer time_limit.") from None


def _expect(name: str, value: object, expected: Any, description: str) -> None:
    if not isinstance(value, expected):
        raise InputError(f"{name} cannot be {excerpt(repr(value))}.\nGive {description}.")


def _joined(value: object, separator: str) -> str | None:
    """An option that may be given as several numbers, as the command line would give it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return separator.join(map(str, islice(value, 1000)))
    return None if value is None else str(value)


def _as_text(position: object, has_cells: bool) -> str | None:
    """Real lists go through the same readers as pasted ones."""
    if position is None or isinstance(position, str):
        return position
    if _is_nested_too_deeply(position):
        raise InputError(
            f"The position holds itself, or is nested over {DEEPEST_NESTING:,} deep.\n"
            "Give text or lists."
        )
    try:
        position = _with_marks_named(position) if has_cells else position
        try:
            return json.dumps(position, ensure_ascii=False, default=_as_plain)
        except TypeError:  # JSON has no such keys as fractions or pairs
            return json.dumps(_with_keys_spelled(position), ensure_ascii=False, default=_as_plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"The position cannot be read: {error}.\nGive text or lists.") from None


def _is_nested_too_deeply(position: object) -> bool:
    """Level by level, since on Windows a recursion would overflow the stack before it is caught."""
    level = [position]
    for _ in range(DEEPEST_NESTING):
        containers = {id(item): item for item in level if isinstance(item, list | tuple | dict)}
        if not containers:
            return False
        level = []
        for container in containers.values():
            level += container.values() if isinstance(container, dict) else container
    return True


def _with_marks_named(item: object) -> object:
    """JSON would write an IntEnum as its number, which need not be the 1 that we take for X."""
    if isinstance(item, Enum) and meaning(item.name) is not None:
        return item.name
    if hasattr(item, "tolist"):
        item = item.tolist()
    if isinstance(item, dict):
        return {key: _with_marks_named(value) for key, value in item.items()}
    return list(map(_with_marks_named, item)) if isinstance(item, list | tuple) else item


def _with_keys_spelled(item: object) -> object:
    if isinstance(item, dict):
        return {str(key): _with_keys_spelled(value) for key, value in item.items()}
    return list(map(_with_keys_spelled, item)) if isinstance(item, list | tuple) else item


def _as_plain(item: object) -> object:
    if isinstance(item, Number) and not hasattr(item, "tolist"):  # a fraction or a decimal
        return str(item)
    if hasattr(item, "tolist"):  # an array, or one of its numbers
        return item.tolist()
    if isinstance(item, Enum):
        return item.name
    raise TypeError(f"it holds a {type(item).__name__}")


def _engine(game: AnyRules, seconds: float) -> Engine:
    engine: Engine | None = getattr(_last, "engine", None)
    if engine is None or engine.game is not game or engine.clock.seconds != seconds:
        engine = _last.engine = Engine(game, Clock(seconds))
    engine.clock.restart()
    return engine
