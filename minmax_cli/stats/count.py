"""Count a tree, and print the counts as text, JSON or CSV.

`minmax stats` checks its options in `command.py`, and then calls `run_stats` here. The counts are
called a *census*. A census says how many vertices, positions and finished games are on each level
of the tree. The class `Census` is in `engine/census.py`.

With --searches, we also run several searches on the tree, such as alpha-beta, and report how many
vertices each search visits.
"""

import json
from math import inf

from minmax_cli.engine.census import (
    RESULTS,
    Census,
    HasCensus,
    Level,
    SearchCosts,
    count_by_merging,
    endless_tree_error,
)
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import has_loop
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.engine.subtree import Subtree, up_to_symmetry
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyState
from minmax_cli.stats.searches import MAX_TABLE_POSITIONS, measure_searches
from minmax_cli.ui.output import Status, csv_row, note, report_out_of_time, write


def run_stats(
    history: History,
    clock: Clock,
    depth: float,
    symmetry: bool,
    searches: bool,
    heuristic: Heuristic | None,
    output_format: str,
) -> Status:
    """Count the levels from 0 to `depth` below the current position, and print the counts.

    For the whole tree, `depth` is infinity. `symmetry` and `searches` say whether --symmetry and
    --searches were given.
    """
    game = history.game
    root = history.state
    # A *selection* chooses which moves stay in the tree. With --symmetry, only one of each group of
    # symmetric moves stays.
    selections = [up_to_symmetry(game)] if symmetry else []
    # The searches need a score for each position where the tree stops before the game is over. The
    # score is normally the position's exact value. With --eval, it is the heuristic's estimate.
    score = heuristic.score if heuristic else create_engine(game, clock).value
    is_estimated = heuristic is not None
    tree = Subtree(game, depth, score, selections)
    try:
        with game.timed_by(clock):
            census = take_census(tree, root, clock)
    except OutOfTimeError:
        return report_out_of_time(clock.seconds, before="the count was finished")

    costs = None
    if output_format == "text":
        # Imported here because Rich is slow to load, and JSON and CSV do not need it.
        from minmax_cli.stats.screen import print_census, print_search_costs

        # The census is printed first, so that the user can read it while the searches run.
        print_census(history, census, symmetry)
        if searches:
            costs = measure_searches(tree, root, census, clock, is_estimated)
            print_search_costs(costs, census, is_estimated)
    elif output_format == "json":
        if searches:
            costs = measure_searches(tree, root, census, clock, is_estimated)
        write(_format_json(census, costs))
    else:
        # The command has already rejected --searches with CSV.
        write(_format_csv(census))

    # Some of the searches store every position in a transposition table, which takes much memory.
    if searches and census.positions > MAX_TABLE_POSITIONS:
        limit = f"{MAX_TABLE_POSITIONS:,}"
        note(f"A search is not counted if its table needs more than {limit} positions.")
    if clock.expired:
        return report_out_of_time(clock.seconds, before="every search was counted")
    return Status.DONE


def take_census(tree: Subtree, root: AnyState, clock: Clock) -> Census:
    """Count the tree, using the game's own faster method if that method applies."""
    game = tree.whole_game
    if tree.depth == inf and has_loop(game, root):
        # A position can repeat, so the tree has no last level.
        raise endless_tree_error()
    # A game's own method counts every move, so it cannot leave out the symmetric ones.
    tree_keeps_every_move = not tree.selections
    if isinstance(game, HasCensus) and tree_keeps_every_move and not game.is_leaf(root):
        return game.census(root, tree.depth, clock)
    # The general method goes level by level, and merges the vertices that hold the same position.
    return count_by_merging(tree, root, clock)


def _format_json(census: Census, costs: SearchCosts | None) -> str:
    games = {"total": census.games}
    for result in RESULTS:
        games[result] = census.total(result)
    fields: dict[str, object] = {
        "vertices": census.total("vertices"),
        "positions": census.positions,
        "positions_up_to_symmetry": census.positions_up_to_symmetry,
        "games": games,
        "levels": [level._asdict() for level in census.levels],
    }
    if costs is not None:
        fields["searches"] = costs
    return json.dumps(fields) + "\n"


def _format_csv(census: Census) -> str:
    header = csv_row(Level._fields)
    return header + "".join(csv_row(level) for level in census.levels)
