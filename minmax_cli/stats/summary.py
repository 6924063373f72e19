"""Write the sentences at the top of the screen of `minmax stats`. For example:

    The tree has 549,946 vertices and 255,168 finished games.
    It holds 5,478 positions, or 765 up to symmetry.
    X wins 51.4% of the games and O 30.5%, and 18.1% are drawn.

The numbers come from a `Census`, which holds the counts for each level of the tree. If --levels
stopped the count early, the sentences say so. `screen.py` prints them.
"""

from collections.abc import Iterator

from minmax_cli.engine.census import Census
from minmax_cli.engine.history import History
from minmax_cli.game import MAX, MIN
from minmax_cli.text import count
from minmax_cli.ui import words


def summarise_census(history: History, census: Census, symmetry: bool) -> Iterator[str]:
    """Say what was counted. `symmetry` is whether --symmetry was given."""
    notation = history.notation
    tree_name = "tree"
    # The screen shows a board beside the sentences. If the game has no board, the first sentence
    # has to name the position.
    if not notation.grid(history.state):
        tree_name += f" below {words.on_one_line(notation, history.state)}"

    if covers_whole_tree(census):
        yield from _describe_whole_tree(history, census, tree_name)
    else:
        yield from _describe_first_levels(history, census, tree_name)
    if symmetry:
        yield "Moves that are symmetric to each other count as one move."
    yield from words.unusual_rules(notation)


def covers_whole_tree(census: Census) -> bool:
    """Check that every vertex on the last level is a finished game, so nothing lies below it."""
    last = census.levels[-1]
    finished_games = last.max_wins + last.min_wins + last.draws  # Won by Max, by Min, or drawn.
    return last.vertices == finished_games


def format_percentage(part: int, whole: int) -> str:
    """Write a share as a percentage. A share that is not 0 or 1 is never shown as 0% or 100%."""
    if 0 < part * 1000 < whole:
        return "<0.1%"
    if 0 < (whole - part) * 1000 < whole:
        return ">99.9%"
    return f"{part / whole:.1%}"


def _describe_whole_tree(history: History, census: Census, tree_name: str) -> Iterator[str]:
    vertices = count(census.total("vertices"), "vertex", "vertices")
    yield f"The {tree_name} has {vertices} and {count(census.games, 'finished game')}."
    yield f"It holds {_describe_positions(history, census)}."

    share_won_by_max = format_percentage(census.total("max_wins"), census.games)
    share_won_by_min = format_percentage(census.total("min_wins"), census.games)
    share_drawn = format_percentage(census.total("draws"), census.games)
    if history.game.has_scores:
        # A payoff may be an amount such as 7, which is not simply a win or a loss.
        yield (
            f"The payoff is above 0 in {share_won_by_max} of the games, "
            f"below in {share_won_by_min}, and 0 in {share_drawn}."
        )
    else:
        max_name = history.notation.player(MAX)
        min_name = history.notation.player(MIN)
        yield (
            f"{max_name} wins {share_won_by_max} of the games and {min_name} {share_won_by_min}, "
            f"and {share_drawn} are drawn."
        )


def _describe_first_levels(history: History, census: Census, tree_name: str) -> Iterator[str]:
    """Describe a count that --levels stopped early.

    No percentages of wins are given, because the shortest games are not a fair sample of all games.
    """
    vertices = count(census.total("vertices"), "vertex", "vertices")
    positions = _describe_positions(history, census)
    if len(census.levels) == 1:
        yield f"The first level of the {tree_name} has {vertices}."
        yield f"It holds {positions}."
    else:
        yield f"The first {len(census.levels)} levels of the {tree_name} have {vertices}."
        yield f"They hold {positions}."

    last_level = census.levels[-1].level
    if census.games:
        games_end = count(census.games, "game ends", "games end")
        yield f"{games_end} by level {last_level}. Longer games are not counted."
    else:
        yield f"No game ends by level {last_level}. The tree goes on below that level."


def _describe_positions(history: History, census: Census) -> str:
    positions = count(census.positions, "position")
    if history.game.traits.has_symmetry:
        return f"{positions}, or {census.positions_up_to_symmetry:,} up to symmetry"
    return positions
