"""Decide who moves at each vertex of a written tree.

A *written tree* is a game tree that the user types out. A vertex may state its player, as
`min(3, 5)` does. A vertex such as `[3, 5]` states no player, and gets the *default* player for its
level. Max is the default at the root, and then Min and Max alternate. --turn can change that order.

The default is safe only if nothing in the text suggests another player. For example, the name
"Opponent's reply" suggests Min. In a diagram, the shape of a vertex may suggest a player too. Most
of this module looks for such suggestions, and rejects the tree if one disagrees with the default.

`builder.py` uses a `PlayerAssigner` while it builds the tree. In this file, `vertex` is the number
of a vertex in the new tree, and `record` is what the text says about that vertex.
"""

from collections import defaultdict
from typing import NamedTuple

from minmax_cli.engine.notation import Notation
from minmax_cli.game import CHANCE, MAX, MIN, Player
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.reading.tree.vertex import Appearance, Place, TreeError, WrittenVertex
from minmax_cli.text import excerpt

NAME_THE_PLAYER = 'Name the player there, as in min(3, 5), B (min) or "type": "min".'
USE_TURN = (
    "Say who moves on each level, as in --turn max, --turn min or --turn max,chance. "
    'Or name the players in the labels, as in "B (min)".'
)


def player_name(player: Player) -> str:
    return Notation.players[player]


class DrawnVertex(NamedTuple):
    """An inner vertex of a diagram, with its *appearance*, which is mainly its shape.

    If all the inner vertices of a diagram look alike, the parser records no appearances.
    """

    vertex: int
    place: Place
    appearance: Appearance


class PlayerAssigner:
    """Gives each inner vertex its player.

    Call `assign` for each inner vertex, parents before children. Then call `check` once.
    """

    def __init__(self, tree: WrittenTree, turn_is_given: bool) -> None:
        self._tree = tree
        self._turn_is_given = turn_is_given
        #: The players that the text states on each level, other than chance.
        self._stated_on_level: dict[int, set[Player]] = defaultdict(set)
        #: Vertices that take the default player and have a chance vertex as their parent. The key
        #: is the level. One such vertex for each level is enough for an error message.
        self._unstated_below_chance: dict[int, tuple[int, Place]] = {}
        self._drawn: list[DrawnVertex] = []

    def assign(self, vertex: int, record: WrittenVertex, children: list[WrittenVertex]) -> None:
        """Set the player at one inner vertex, or check that the default is safe to use there."""
        tree = self._tree
        if record.appearance:
            self._drawn.append(DrawnVertex(vertex, record.place, record.appearance))

        if record.player is not None:
            tree.stated_players[vertex] = record.player
            if record.player != CHANCE:
                self._stated_on_level[tree.levels[vertex]].add(record.player)
        elif any(child.probability and child.probability.is_explicit for child in children):
            # A child has a label such as "p=0.25", so this vertex must be a chance vertex.
            tree.stated_players[vertex] = CHANCE
        else:
            self._handle_unstated_player(vertex, record)

    def _handle_unstated_player(self, vertex: int, record: WrittenVertex) -> None:
        """Handle a vertex that states no player. Raise TreeError if the default may be wrong."""
        tree = self._tree
        default = tree.default_player(vertex)
        # A *hint* is text that suggests a player, such as the name "Opponent's reply". If we cannot
        # tell which player the text means, `hint.player` is None.
        for hint in record.hints:
            if hint.player_number:
                # The hint is like "Player 2". Such a number is accepted only with --players, the
                # option for a game that has several numbered players.
                was_accepted = tree.set_numbered_player(vertex, hint.player_number)
                if was_accepted:
                    return
            if hint.player != default:
                cause = f"{excerpt(hint.text)} may say who moves at {tree.describe(vertex)}"
                turn_would_help = hint.player is not None and not self._turn_is_given
                remedy = USE_TURN if turn_would_help and vertex == ROOT else NAME_THE_PLAYER
                raise TreeError(record.place, f"{cause}.\n{remedy}")

        self._check_against_parent(vertex, record, default)

    def _check_against_parent(self, vertex: int, record: WrittenVertex, default: Player) -> None:
        """Check the default player against the player that the parent states.

        The vertex may be meant to alternate with its parent. In max(max([1, 2], 3), 4), the vertex
        [1, 2] gets Max from its level. But its parent is Max too, so the user may have meant Min.

        If the parent is a chance vertex, we only save the vertex, for `check` to look at later.
        """
        tree = self._tree
        parents_stated_player = tree.stated_players.get(tree.parents[vertex])
        if parents_stated_player is None:
            return
        players_alternate = tuple(tree.default_players) in ((MAX, MIN), (MIN, MAX))
        if not players_alternate:
            return  # The user chose another order, such as --turn max,max,min.
        if parents_stated_player == CHANCE:
            # This vertex must be compared with the others on its level, and some are not known yet.
            self._unstated_below_chance.setdefault(tree.levels[vertex], (vertex, record.place))
        elif parents_stated_player == default:
            raise TreeError(
                record.place,
                f"{player_name(default)} may move again at {tree.describe(vertex)}, "
                f"or it may be the other player's turn.\n{NAME_THE_PLAYER}",
            )

    def check(self) -> None:
        """Make the checks that compare a vertex with others, once every vertex has its player."""
        self._check_vertices_below_chance()
        self._check_appearances_within_levels()
        # --turn says who moves on each level, so the shapes need not agree from level to level.
        if not self._turn_is_given:
            self._check_appearances_across_levels()

    def _check_vertices_below_chance(self) -> None:
        """Reject a tree such as max(chance(min(1, 2), [3, 4])).

        The vertex [3, 4] would get Max from its level. But another vertex on that level states Min,
        so the user probably meant Min for both.
        """
        tree = self._tree
        for level, (vertex, place) in self._unstated_below_chance.items():
            opponent = -tree.default_player(vertex)  # Max is +1, and Min is -1.
            if opponent in self._stated_on_level[level]:
                raise TreeError(
                    place,
                    f"{tree.describe(vertex)} names no player, but another vertex on its level "
                    f"names {player_name(opponent)}.\n{NAME_THE_PLAYER}",
                )

    def _drawn_with_default_player(self) -> list[DrawnVertex]:
        return [drawn for drawn in self._drawn if drawn.vertex not in self._tree.stated_players]

    def _check_appearances_within_levels(self) -> None:
        """Reject two vertices on one level that take the default player but look different."""
        first_on_level: dict[int, Appearance] = {}
        for drawn in self._drawn_with_default_player():
            first = first_on_level.setdefault(self._tree.levels[drawn.vertex], drawn.appearance)
            if drawn.appearance != first:
                raise TreeError(
                    drawn.place,
                    f"{self._tree.describe(drawn.vertex)} has {drawn.appearance.description}, "
                    f"but another vertex on its level has {first.description}. "
                    "They may have different players.\n"
                    'Name the players in the labels, as in "B (min)", or draw the vertices alike.',
                )

    def _check_appearances_across_levels(self) -> None:
        """Check that each player has one appearance, and that each appearance has one player."""
        tree = self._tree
        players_drawn_as: dict[Appearance, set[Player]] = defaultdict(set)
        appearances_of: dict[Player, set[Appearance]] = defaultdict(set)
        for vertex, _, appearance in self._drawn:
            players_drawn_as[appearance].add(tree.turn(vertex))
            appearances_of[tree.turn(vertex)].add(appearance)

        for vertex, place, appearance in self._drawn_with_default_player():
            player = tree.turn(vertex)
            appearance_has_one_player = len(players_drawn_as[appearance]) == 1
            player_has_one_appearance = len(appearances_of[player]) == 1
            is_one_to_one = appearance_has_one_player and player_has_one_appearance
            # Some shapes have a usual player. In textbooks, a triangle that points up is Max.
            shape_suggests_another_player = appearance.usual_player not in (None, player)
            if not is_one_to_one or shape_suggests_another_player:
                cause = f"{appearance.description} may say who moves at {tree.describe(vertex)}"
                raise TreeError(place, f"{cause}.\n{USE_TURN}")
