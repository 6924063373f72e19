"""Say why a game does not end: it loops, or it goes on past the limit."""

from collections.abc import Callable, Hashable, Sequence

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import escaped
from minmax_cli.search.stack import LONGEST_GAME

MOST_SHOWN = 6  # states of a loop
MOST_TRIED = 50_000


def shown(thing: object) -> str:
    """A user's state or answer, short and safe to print."""
    try:
        text = escaped(repr(thing)[:71])
    except Exception:
        text = f"a {type(thing).__name__}"
    return text if len(text) <= 70 else text[:67] + "..."


def endless(
    name: str,
    start: Hashable,
    moves: Callable[[Hashable], Sequence[str]],
    result: Callable[[Hashable, str], Hashable],
) -> InputError:
    if loop := _find_loop(start, moves, result):
        steps = [f"{shown(state)} --{move}-->" for state, move in loop]
        steps[MOST_SHOWN:] = ["..."] if steps[MOST_SHOWN:] else []
        return InputError(
            f"{name} has a loop: {' '.join(steps)} {shown(loop[0][0])}.\n"
            "Forbid a move that undoes another, or count moves in the state and stop at a limit."
        )
    return InputError(
        f"{name} does not end: a game passes the limit of {LONGEST_GAME:,} moves.\n"
        "Check that moves returns [] once the game is over, or start nearer to the end."
    )


def _find_loop(
    start: Hashable,
    moves: Callable[[Hashable], Sequence[str]],
    result: Callable[[Hashable, str], Hashable],
) -> list[tuple[Hashable, str]]:
    """Each state of a loop with its move, by a depth-first walk that meets its own path."""
    path: dict[Hashable, str] = {start: ""}
    untried = [iter(moves(start))]
    seen = {start}
    while untried and len(path) <= LONGEST_GAME and len(seen) < MOST_TRIED:
        state = next(reversed(path))
        if (move := next(untried[-1], None)) is None:
            untried.pop()
            path.popitem()
            continue
        path[state], child = move, result(state, move)
        if child in path:
            return list(path.items())[list(path).index(child) :]
        if child not in seen:
            seen.add(child)
            path[child] = ""
            untried.append(iter(moves(child)))
    return []
