"""Count the vertices, positions, wins and draws of a board's tree, for `minmax stats`.

A 4x4 board has almost ten million positions, which is too many to visit one by one. So we count
them in bulk, one level of the tree at a time.

A position consists of two sets of cells: the cells of the player who moved last, and the cells of
the other player. We put all the other player's possible sets into a `CellSetIndex`. Then we loop
over the last mover's possible sets only. For each set in the loop, the index quickly counts the
other player's sets that do not overlap it. A set of cells is stored as the bits of an integer.

Several orders of moves can lead to one position, and each order is a separate *vertex* of the tree.

We also count the positions *up to symmetry*, which means that the rotations and reflections of a
position all count as one. A `SymmetryCounter` does that part of the work.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb, factorial

from minmax_cli.engine.census import Census, Level, too_many_positions_error
from minmax_cli.engine.clock import Clock
from minmax_cli.game import MAX
from minmax_cli.games.tictactoe.grid import cell_numbers
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.solvers.tictactoe.cell_set_index import CellSetIndex
from minmax_cli.solvers.tictactoe.symmetry_counter import SymmetryCounter

# The most sets of the last mover's cells that we are willing to loop over, on all levels together.
MAX_SETS = 350_000


def count_board(board: BoardRules, root: Marks, depth: float, clock: Clock) -> Census:
    """Count levels 0 to `depth` of the tree below an unfinished position."""
    empty_count = board.empty_cells(root).bit_count()
    last_level = int(min(depth, empty_count))

    # Reject a count that is too large before doing any of the work.
    sets = 0
    for level_number in range(last_level + 1):
        # The players alternate, so the last mover has made half of the moves, rounded up.
        last_movers_moves = (level_number + 1) // 2
        sets += comb(empty_count, last_movers_moves)
        if sets > MAX_SETS:
            raise too_many_positions_error(level_number - 1)

    root_level = Level(
        level=0,
        vertices=1,
        positions=1,
        positions_up_to_symmetry=1,
        max_wins=0,
        min_wins=0,
        draws=0,
    )
    levels = [root_level]
    for level_number in range(1, last_level + 1):
        level = _count_level(board, root, level_number, clock)
        if not level.vertices:
            break
        levels.append(level)
    positions = sum(level.positions for level in levels)
    positions_up_to_symmetry = sum(level.positions_up_to_symmetry for level in levels)
    return Census(levels, positions, positions_up_to_symmetry)


def _count_level(board: BoardRules, root: Marks, level_number: int, clock: Clock) -> Level:
    """Count the level that is `level_number` moves below the root.

    In the variables' names, "own" means the player who made the last move on that level.
    """
    grid = board.grid
    empty = board.empty_cells(root)
    # A player is +1 or -1, so the minus sign gives the opponent.
    last_mover = board.turn(root) if level_number % 2 == 1 else -board.turn(root)
    own_at_root, other_at_root = sides(root, last_mover)
    own_moves = (level_number + 1) // 2
    other_moves = level_number // 2

    # The index leaves out every set that holds a complete line. The other player's line would have
    # ended the game on an earlier level.
    other_sets = CellSetIndex(grid, _ways_to_add_marks(other_at_root, empty, other_moves, clock))
    # For the count up to symmetry, the index also stores each set's rotations and reflections. A
    # rotated set may lack the marks that the other player has at the root. So we ask the index for
    # the sets that have those marks.
    #
    # The index gives each of its sets a number, and answers a query with a bit mask. For example,
    # the answer 0b101 means set number 0 and set number 2. We can combine two answers with `&`.
    reachable_from_root = other_sets.containing_all(other_at_root)
    symmetry_counter = SymmetryCounter(grid, own_at_root, other_at_root, other_sets)

    # No line is complete before the last move, so each player's earlier moves can come in any
    # order. The last move itself is chosen separately, which is why `own_moves` is reduced by one.
    move_orders = factorial(own_moves - 1) * factorial(other_moves)

    vertices = 0
    positions = 0
    vertices_with_a_line = 0
    for own in _ways_to_add_marks(own_at_root, empty, own_moves, clock):
        # A complete line ends the game, so the last move must be on every complete line of `own`.
        # If there is no such line, any cell of `own` may have been last.
        last_cells = grid.last_cells(own)
        possible_last_moves = (last_cells & ~own_at_root).bit_count()
        if not possible_last_moves:
            continue  # The game ended on an earlier level.
        not_overlapping = ~other_sets.containing_any(own)
        new_positions = (reachable_from_root & not_overlapping).bit_count()
        new_vertices = new_positions * possible_last_moves * move_orders
        positions += new_positions
        vertices += new_vertices
        if grid.has_line(own):
            vertices_with_a_line += new_vertices
        symmetry_counter.add(own, last_cells, not_overlapping)

    board_is_full = level_number == empty.bit_count()
    winner = -last_mover if board.misere else last_mover
    return Level(
        level=level_number,
        vertices=vertices,
        positions=positions,
        positions_up_to_symmetry=symmetry_counter.total,
        max_wins=vertices_with_a_line if winner == MAX else 0,
        min_wins=0 if winner == MAX else vertices_with_a_line,
        draws=vertices - vertices_with_a_line if board_is_full else 0,
    )


def _ways_to_add_marks(cells: int, empty: int, count: int, clock: Clock) -> Iterator[int]:
    """Yield every set that can be made by adding `count` of the `empty` cells to `cells`."""
    for added in combinations([1 << cell for cell in cell_numbers(empty)], count):
        clock.tick()
        yield cells | sum(added)
