"""Set up a written tree from the user's input and options.

A written tree is a game tree that the user types out, such as `[[3, 12], [2, 4]]`.
`games/registry.py` creates one `TreeReader` for a command, and calls `read` for each position.
Reading has three steps:

1. `reading/tree/` parses the input into `WrittenVertex` objects, or --random generates them.
2. `builder.py` turns those objects into a game that the engine can search.
3. The game is returned in a `Setup`. The input may also have titles and comments, such as "Min
   moves first". The `Setup` includes what those *remarks* say, so that the caller can check them.
"""

from minmax_cli.engine.endless import raise_recursion_limit
from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.games.written.builder import build, tree_from_flat_row
from minmax_cli.games.written.notation import TreeNotation
from minmax_cli.games.written.options import (
    read_bounds,
    read_branching,
    read_player_order,
    read_seed,
    read_turns,
    read_unknown,
    reject_conflicts,
)
from minmax_cli.games.written.random_leaves import random_tree
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.games.written.variants import MultiplayerTree, TreeWithUnknown
from minmax_cli.reading.family import Setup
from minmax_cli.reading.pasted import clean_pasted_text, describe_location
from minmax_cli.reading.tree.forms import read_flat_row, read_tree
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.vertex import LeafOptions, TreeError


class TreeReader:
    """Checks the options once, and then reads any number of trees."""

    def __init__(self, options: Options) -> None:
        reject_conflicts(options)
        self._options = options
        # With --players, --turn holds player numbers, and `_empty_tree` reads it.
        self._turns = None if "players" in options else read_turns(options["turn"])
        self._branching = read_branching(options["branching"])
        self._bounds = read_bounds(options["bounds"])
        self._seed = read_seed(options["random"])
        self._leaf_options = LeafOptions(options["players"], options["unknown"])

    def read(self, source: object, turn: Player | None) -> Setup:
        """Read a tree from text or from Python lists.

        `turn` is the player who moves at the root, or None if the user has not said.
        """
        raise_recursion_limit()
        if self._seed and source is not None:
            raise InputError("--random makes a tree in place of POSITION.\nLeave out one of them.")
        if source is None or isinstance(source, str):
            source = clean_pasted_text(source or "")
        try:
            return self._parse_and_build(source, turn)
        except TreeError as error:
            raise _with_line_and_column(error, source) from None

    def _parse_and_build(self, source: object, turn: Player | None) -> Setup:
        tree = self._empty_tree()
        tree.bounds = self._bounds
        if turn and self._leaf_options.players:
            raise InputError(
                "The input says that Max or Min moves first, but --players numbers the players.\n"
                "Remove that text, and say who moves with --turn 1,2,3."
            )
        # `turns` gives the players of the first levels, and repeats for the deeper levels.
        # A player is +1 or -1, so -turn is the opponent.
        turns = (turn, -turn) if turn else self._turns

        # The parser puts into `skipped` any text that is not part of the tree, such as comments.
        skipped = SkippedText()
        if self._seed:
            cuts = self._options["cuts"]  # How many cuts alpha-beta must make, or None.
            root = random_tree(self._seed, self._branching, turns or (MAX, MIN), cuts)
        elif self._branching:
            row = read_flat_row(source, self._leaf_options, skipped)
            root = tree_from_flat_row(row.children, self._branching)
        else:
            root = read_tree(source, self._leaf_options, skipped)

        # A comment may name the player of a whole level. `build` checks such comments.
        skipped.attach_level_comments(root)
        remarks = skipped.remarks()
        root_has_no_player = (
            root.player is None and turns is None and not self._leaf_options.players
        )
        if root_has_no_player:
            # A remark such as "Min to move" sets `remarks.turn`. If there is no such remark, we
            # fall back on a remark such as "Min began".
            root.player = remarks.turn or remarks.fallback_turn
        root_player_is_from_remark = root_has_no_player and root.player is not None

        build(tree, root, turns)
        # If the tree does not name all its players itself, we have assumed some of them. The caller
        # then checks whether any remark casts doubt on that assumption. A player that we took from
        # one remark counts as assumed too, because a second remark may disagree with the first.
        turn_is_assumed = tree.has_default_players() or root_player_is_from_remark
        return Setup(
            TreeNotation(tree, self._seed),
            ROOT,
            skipped.notes(),
            remarks=remarks,
            turn_is_assumed=turn_is_assumed,
            assumes_equal_chances=tree.has_default_probabilities(),
            is_written_tree=True,
        )

    def _empty_tree(self) -> WrittenTree:
        """Return an empty tree of the class that --players or --unknown calls for."""
        options = self._options
        if "players" in options:
            order = read_player_order(options["players"], options["turn"])
            return MultiplayerTree(options["players"], order)
        if "unknown" in options:
            return TreeWithUnknown(read_unknown(options["unknown"]))
        return WrittenTree()


def _with_line_and_column(error: TreeError, source: object) -> InputError:
    """Return the error as a full sentence. If the source is text, add the line and the column."""
    message = str(error)
    if isinstance(source, str) and error.place is not None:
        message = f"{describe_location(source, error.place)}: {message}"
    return InputError(message[0].upper() + message[1:])
