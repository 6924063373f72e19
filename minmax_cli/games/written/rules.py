"""A game tree that is written out in full, as a game that the engine can search.

Each vertex has a number, and the root is 0. That number is the game's state, so the code calls it
both `vertex` and `state`. A move is the index of a child among its siblings, from 0. An *inner*
vertex is one that has children.

`builder.py` fills the tree. `variants.py` has two subclasses for leaves that are not plain numbers.

The user may write a *label* on a vertex, such as "B (min)". Here "B" is the vertex's *given name*.
The rest of a label gives a player or a probability.

>>> tree = WrittenTree()
>>> tree.add_children(ROOT, [3, 12])
range(1, 3)
>>> [tree.payoff(tree.result(ROOT, move)) for move in tree.moves(ROOT)]
[3, 12]
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf

from minmax_cli.engine.rules import Rules, Traits
from minmax_cli.engine.values import as_text, ratio
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, MAX, MIN, Player, Value
from minmax_cli.games.written.letters import Letters
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.vertex import Payoff, Probability, Unknown
from minmax_cli.text import excerpt

ROOT = 0


class WrittenTree(Rules[int, int]):
    """A tree that is stored in tables, which are indexed by the number of a vertex.

    Tables take far less memory than an object for each vertex, which matters for a million leaves.
    """

    def __init__(self) -> None:
        #: The default player on each level. The sequence repeats if the tree has more levels.
        self.default_players: Sequence[Player] = MAX, MIN
        #: The lowest and the highest possible payoff, from --bounds.
        self.bounds: tuple[Value, Value] | None = None
        #: The number of vertices.
        self.size = 1

        # These tables have an entry for every vertex. "i" and "h" are integers of 4 and 2 bytes.
        self.parents = array("i", [ROOT])
        self.sibling_indexes = array("i", [0])  # 0 for a first child, 1 for a second, and so on.
        self.levels = array("h", [0])
        self.payoffs: list[Value] = [0]  # An inner vertex's entry is not used.

        # These tables have entries only for the vertices that need one.
        self.children: dict[int, array[int]] = {}
        #: Each label, as the user wrote it.
        self.labels: dict[int, str] = {}
        #: The player who moves at a vertex, where the user's text states one for that vertex.
        self.stated_players: dict[int, Player] = {}
        self.probabilities: dict[int, Probability] = {}
        #: The value that the user wrote on an inner vertex, for a search that stops there.
        self.estimates: dict[int, Value] = {}

    # Building the tree.

    def add_children(self, parent: int, payoffs: Sequence[Value]) -> range:
        """Give a vertex one child for each payoff, and return the numbers of the new vertices."""
        count = len(payoffs)
        new_vertices = range(self.size, self.size + count)
        self.size += count
        self.children[parent] = array("i", new_vertices)
        self.parents += array("i", [parent]) * count
        self.sibling_indexes += array("i", range(count))
        self.levels += array("h", [self.levels[parent] + 1]) * count
        self.payoffs += payoffs
        return new_vertices

    def set_payoff(self, leaf: int, payoff: Payoff) -> None:
        assert not isinstance(payoff, tuple | Unknown)  # The subclasses handle those payoffs.
        self.payoffs[leaf] = payoff

    def set_estimate(self, state: int, estimate: Payoff) -> None:
        """Store an inner vertex's estimate. It must be one number, not a tuple or an unknown."""
        if isinstance(estimate, tuple | Unknown):
            # The usual cause is a clash of names. With --unknown x, the letter x stands for an
            # unknown payoff. If the user also calls an inner vertex x, the parser mistakes that
            # name for the vertex's estimate. So the message asks for another name.
            raise InputError(
                f"{self.describe(state)} has children, so its estimate has to be one number.\n"
                "Only a leaf can be unknown. Give that vertex another name."
            )
        self.estimates[state] = estimate

    def set_numbered_player(self, state: int, number: int) -> bool:
        """Make a player such as "Player 2" move at a vertex, and return whether that worked.

        An ordinary tree has no numbered players, so this returns False. The subclass for --players
        overrides this method.
        """
        return False

    def finish(self) -> None:
        """Check the finished tree, and set the `traits` that tell the engine how to search it."""
        # Most trees never mention chance. Testing for that first saves a look at every vertex.
        mentions_chance = CHANCE in self.default_players or CHANCE in self.stated_players.values()
        inner_vertices = self.children.keys()
        has_chance = mentions_chance and CHANCE in map(self.turn, inner_vertices)
        self.traits = Traits(
            distance_breaks_ties=False,  # A quick win is no better than a slow win.
            has_chance=has_chance,
            written_tree_size=self.size,
            bounds=self.bounds,
        )
        if has_chance:
            self._require_finite_numbers(reason="chance")
        if self.bounds:
            self._check_bounds(*self.bounds)

    def _require_finite_numbers(self, reason: str) -> None:
        """Reject infinite payoffs, and drop infinite estimates.

        Some searches do arithmetic with the payoffs, and so need finite numbers. `reason` goes into
        the error message, as "chance" does in "A tree with chance needs finite payoffs."
        """
        for vertex, payoff in enumerate(self.payoffs):
            is_infinite = isinstance(payoff, float)  # A finite payoff is an int or a Fraction.
            if is_infinite:
                raise self._infinite_payoff_error(vertex, reason)
        # The tree may have been printed by a program. Programs often start an inner vertex at -inf
        # or inf, which only means "no estimate yet".
        self.estimates = {
            vertex: estimate for vertex, estimate in self.estimates.items() if abs(estimate) != inf
        }

    def _infinite_payoff_error(self, leaf: int, reason: str) -> InputError:
        return InputError(
            f"The payoff at {self.describe(leaf)} is infinite. "
            f"A tree with {reason} needs finite payoffs.\n"
            "Write a large number in its place, such as 1000 or -1000."
        )

    def _check_bounds(self, lowest: Value, highest: Value) -> None:
        for vertex, payoff in self._known_numbers():
            if not lowest <= payoff <= highest:
                raise InputError(
                    f"The payoff {as_text(payoff)}, at {self.describe(vertex)}, is outside "
                    "--bounds.\nWiden the bounds, or correct the leaf."
                )

    def _known_numbers(self) -> Iterator[tuple[int, Value]]:
        """Yield (vertex, number) for the payoff of each leaf, and then for each estimate."""
        for vertex, payoff in enumerate(self.payoffs):
            if self.is_leaf(vertex):
                yield vertex, payoff
        yield from self.estimates.items()

    # What was assumed because the user's text did not say.

    def has_default_players(self) -> bool:
        """Return whether any inner vertex got its player from its level."""
        # `children` has an entry for each inner vertex.
        return len(self.stated_players) < len(self.children)

    def has_default_probabilities(self) -> bool:
        """Return whether any chance vertex's children were assumed to be equally likely."""
        # Either all the children of a vertex have a probability or none has, so we test the first.
        return self.traits.has_chance and any(
            self.turn(state) == CHANCE and children[0] not in self.probabilities
            for state, children in self.children.items()
        )

    # The rules of the game.

    def moves(self, state: int) -> range:
        return range(len(self.children.get(state, ())))

    def result(self, state: int, move: int) -> int:
        return self.children[state][move]

    def payoff(self, state: int) -> Value:
        return self.payoffs[state]

    def is_leaf(self, state: int) -> bool:
        return state not in self.children

    def turn(self, state: int) -> Player:
        return (
            self.stated_players[state]
            if state in self.stated_players
            else self.default_player(state)
        )

    def default_player(self, state: int) -> Player:
        """Return the default player on a vertex's level."""
        return self.default_players[self.levels[state] % len(self.default_players)]

    def probability(self, state: int, move: int) -> Value:
        given = self.probabilities.get(self.result(state, move))
        return given.value if given else ratio(1, len(self.children[state]))

    def is_score(self, value: Value) -> bool:
        """Return True, because a written payoff is shown as a number, not as a win or a draw."""
        return True

    def estimate(self, state: int) -> Value:
        """Return the estimate for an inner vertex on the last level that --levels allows."""
        if state not in self.estimates:
            raise InputError(
                f"On the last level, {self.describe(state)} has no estimate.\n"
                "Give it one, as `B: 11` above its children, or choose other --levels."
            )
        return self.estimates[state]

    def heuristics(self) -> dict[str, Callable[[int], Value]]:
        """Offer the estimates that the user wrote as the only heuristic, named 'given'."""
        # The inherited `estimate_or_payoff` calls `payoff` at a leaf, and `estimate` elsewhere.
        return {"given": self.estimate_or_payoff}

    # Referring to a vertex.

    def position_of(self, state: int) -> str:
        """Return a vertex's *position*. "2.1" is the first child of the root's second child."""
        moves = []
        while state != ROOT:
            moves.append(str(self.sibling_indexes[state] + 1))
            state = self.parents[state]
        return ".".join(reversed(moves))

    def describe(self, state: int) -> str:
        """Refer to a vertex in an error message, by its label or else by its position."""
        if state in self.labels:
            return excerpt(self.labels[state])
        return "the root" if state == ROOT else f"vertex {self.position_of(state)}"

    def given_name(self, state: int) -> str:
        """Return the name in a vertex's label, or "" if there is none."""
        return read_label(self.labels.get(state, "")).name

    def name_in_picture(self, state: int) -> str:
        """Return the given name. If there is none, return a letter, or "" for a leaf."""
        name = self.given_name(state)
        if name or self.is_leaf(state):
            return name
        return self.unique_name(state)

    def unique_name(self, state: int) -> str:
        """Return a name that no other vertex has: the given name if possible, or else a letter."""
        if state in self._unique_names:
            return self._unique_names[state]
        return self._letters.letter_of(state)

    @cached_property
    def _unique_names(self) -> dict[int, str]:
        names = {vertex: self.given_name(vertex) for vertex in self.labels}
        uses = Counter(names.values())
        return {vertex: name for vertex, name in names.items() if name and uses[name] == 1}

    @cached_property
    def _letters(self) -> Letters:
        # A letter that we hand out must not look like a name that the user gave.
        taken = {self.given_name(vertex).upper() for vertex in self.labels}
        # With --unknown x, a vertex called X could be mistaken for the unknown payoff. The subclass
        # for --unknown stores the "x" in `traits.unknown_name`, which is otherwise "".
        taken.add(self.traits.unknown_name.upper())
        return Letters(self.children, self.parents, self.levels, self._unique_names, taken)
