"""Follow a line of play, and decide where to stop if the game could go on for ever.

`Solver.line` uses this module to list the minmax line of play. A line normally stops at a leaf, at
a vertex of chance, or when the very same state comes back.

A user's game can be endless even though no state ever comes back, for example if the state counts
the moves. We detect such a game with its method `canonical`, which gives equivalent states the same
key. The keys come back even though the states do not.

But a key also comes back when a position returns as its mirror image. The very same state may then
follow a little later, and the line should stop there. So at the first repeated key we look further
ahead. If the line stops in a normal way, we keep the whole line. Otherwise we end the line just
before the repeated key.
"""

from collections.abc import Callable, Hashable, Iterator

from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.rules import Rules
from minmax_cli.game import CHANCE, Move, State

# Play may pass through every rotation and reflection of a position before the very same state
# repeats. A square board has eight of those.
MAX_SYMMETRIES = 8

# One step of a line: a state, and the move that is made from that state.
StateAndMove = tuple[State, Move]


def follow_line(
    game: Rules[State, Move], start: State, choose_move: Callable[[State], Move]
) -> Iterator[StateAndMove[State, Move]]:
    """Yield each state of the line from `start`, with the move that `choose_move` picks there."""
    steps = _play_until_stop(game, start, choose_move)
    seen_keys: set[Hashable] = set()
    for state, move in steps:
        key = game.canonical(state)
        if key in seen_keys:
            # This call takes over the iterator `steps`, so the loop ends here.
            later_steps = _collect_unless_endless(game, steps, seen_keys)
            if later_steps is not None:
                yield state, move
                yield from later_steps
            return
        seen_keys.add(key)
        yield state, move


def _play_until_stop(
    game: Rules[State, Move], state: State, choose_move: Callable[[State], Move]
) -> Iterator[StateAndMove[State, Move]]:
    """Yield the steps until a leaf, a vertex of chance or a repeated state. This may never end."""
    seen_states: set[State] = set()
    while not (game.is_leaf(state) or game.turn(state) == CHANCE or state in seen_states):
        seen_states.add(state)
        move = choose_move(state)
        yield state, move
        state = game.result(state, move)


def _collect_unless_endless(
    game: Rules[State, Move], steps: Iterator[StateAndMove[State, Move]], seen_keys: set[Hashable]
) -> list[StateAndMove[State, Move]] | None:
    """Return all the remaining steps, or None if there are too many for a line that stops.

    The key of each step's state is added to `seen_keys`.
    """
    collected = []
    for state, move in steps:
        collected.append((state, move))
        seen_keys.add(game.canonical(state))
        # Each key stands for at most MAX_SYMMETRIES mirror images. If the line has more steps than
        # all those mirror images together, and no state has repeated, we treat the line as endless.
        # But we never give up before LONGEST_GAME steps, because a game may really be that long.
        if len(collected) >= max(LONGEST_GAME, MAX_SYMMETRIES * len(seen_keys)):
            return None
    return collected
