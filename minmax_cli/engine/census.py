"""Count the vertices, positions and finished games on each level of a tree, for `stats`.

These counts are called a *census*. Different orders of moves may lead to the same position. Each
order has a *vertex* of its own, but they share one *position*. The count never visits the vertices
one by one. It lists the positions on each level, and keeps the number of paths that lead to each.
Tic-tac-toe has 5,478 positions and 255,168 different games:

    >>> from minmax_cli.games.tictactoe.rules import BoardRules
    >>> whole_tree = Subtree(BoardRules(), depth=9, score=lambda state: 0)
    >>> empty_board = (0, 0, MAX)  # X has no marks, O has no marks, and X is to move.
    >>> census = count_by_merging(whole_tree, empty_board, Clock())
    >>> census.positions, census.games
    (5478, 255168)
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable
from math import inf
from typing import Generic, NamedTuple

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import Loop, LoopFinder
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.subtree import STATE, CountingTree, Node, Subtree
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN, AnyState, State

# The limit on the moves that a count may follow. A move from one position counts once, however many
# paths reach that position.
MAX_MOVES_FOLLOWED = 600_000

# The fields of `Level` that count finished games.
RESULTS = ("max_wins", "min_wins", "draws")

# How many vertices each kind of search visits. `stats/searches.py` counts them, and `stats` shows
# them beside the census. The key is the search's name. None means that no count could be made.
SearchCosts = dict[str, int | None]


class Level(NamedTuple):
    """The counts for one level of the tree. The last three count the games that end there."""

    level: int
    vertices: int
    positions: int
    positions_up_to_symmetry: int
    max_wins: int
    min_wins: int
    draws: int


class Census(NamedTuple):
    """The counts for a whole tree."""

    levels: list[Level]
    # A position may appear on several levels, so these two can be less than the sums of the levels.
    positions: int
    positions_up_to_symmetry: int

    def total(self, column: str) -> int:
        """Return the total for the whole tree of the field of `Level` that has this name."""
        if column in ("positions", "positions_up_to_symmetry"):
            return int(getattr(self, column))
        return sum(getattr(level, column) for level in self.levels)

    @property
    def games(self) -> int:
        return sum(self.total(result) for result in RESULTS)


class HasCensus(Generic[State], ABC):
    """A mixin for rules that have a faster way to count than `count_by_merging`."""

    @abstractmethod
    def census(self, root: State, depth: float, clock: Clock) -> Census:
        """Count the tree below a root that is not a leaf, down to the level `depth`."""


def too_many_positions_error(depth: int) -> InputError:
    """Return the error for a tree that can be counted only down to the level `depth`.

    The root is on level 0 and --levels counts that level too, so the advice is `depth + 1`.
    """
    return InputError(
        "This tree has too many positions to count.\n"
        f"To count only its first levels, use --levels {depth + 1}."
    )


def endless_tree_error() -> InputError:
    return InputError(
        "A position can repeat in this game, so its tree has no end.\n"
        "Say how many levels to count, for example with --levels 8."
    )


def _count_finished_games(game: AnyRules, paths_to: dict[Node, int]) -> Counter[int]:
    """Count the games that end on one level, by their winner: MAX, MIN, or 0 for a draw."""
    games_by_winner: Counter[int] = Counter()
    for node, paths in paths_to.items():
        state = node[STATE]
        if game.is_leaf(state):
            games_by_winner[game.winner(state)] += paths
    return games_by_winner


def count_by_merging(tree: Subtree, root: AnyState, clock: Clock) -> Census:
    """Count the tree of any game, by merging the paths that reach the same state.

    `tree.whole_game` is the game's rules, and `tree.depth` is the last level to count.
    """
    game = tree.whole_game
    levels = []
    all_positions: set[Hashable] = set()
    all_up_to_symmetry: set[Hashable] = set()
    # A tree that the user wrote out is already in memory, so it is never too large to count.
    move_budget = max(MAX_MOVES_FOLLOWED, game.traits.written_tree_size)
    states_counted = 0
    may_be_endless = tree.depth == inf and game.traits.may_be_endless

    # `paths_to` gives the number of paths to each node of the level. A node is (state, level).
    for level_number, paths_to in enumerate(CountingTree(tree, clock).levels((root, 0))):
        states = [node[STATE] for node in paths_to]
        # Check the limit now, before the loop asks for the next level to be built.
        if level_number < tree.depth:
            for state in states:
                move_budget -= len(game.moves(state))
                if move_budget < 0:
                    raise too_many_positions_error(level_number)

        # A state may hold a counter that affects only the payoff, such as the number of moves so
        # far in Nim. States that differ only in that counter are one position.
        positions = {game.without_counter(state) for state in states}
        states_counted += len(states)
        # When a level has no new position, every position is known. We then check, just one time,
        # whether a position can repeat. The check may visit as many states as we have counted.
        if may_be_endless and positions.issubset(all_positions):
            may_be_endless = False
            if LoopFinder(game, states_counted).search(root) is Loop.FOUND:
                raise endless_tree_error()
        all_positions |= positions
        up_to_symmetry = positions
        if game.traits.has_symmetry:
            # The mirror images of a position all have the same canonical key.
            up_to_symmetry = {game.canonical_without_counter(state) for state in states}
            all_up_to_symmetry |= up_to_symmetry

        games_by_winner = _count_finished_games(game, paths_to)

        levels.append(
            Level(
                level=level_number,
                vertices=sum(paths_to.values()),
                positions=len(positions),
                positions_up_to_symmetry=len(up_to_symmetry),
                max_wins=games_by_winner[MAX],
                min_wins=games_by_winner[MIN],
                draws=games_by_winner[0],
            )
        )

    if not game.traits.has_symmetry:
        all_up_to_symmetry = all_positions
    return Census(levels, len(all_positions), len(all_up_to_symmetry))
