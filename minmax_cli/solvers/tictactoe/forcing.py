"""Forced wins on a large board, by proof-number search over the moves that threaten something.

It proves wins only, so the attacker's moves may be chosen in any way. Soundness rests on the
defender's replies, of which none is left out that could matter:

- Against a threat to complete a line, the one reply is to block it.
- Where the attacker would win by a chain of such threats were the defender to pass, a reply outside
  the chain's zone (see `chains`) leaves that chain standing.
- A chain that wins after one reply also wins without it, since an extra mark never hurts its owner.
  So its zone narrows the replies in the same way.
- After a quiet move, every empty cell is a reply, but for the mirror images of others.
"""

from collections import Counter
from operator import attrgetter

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import TABLE_BYTES, Table
from minmax_cli.games.tictactoe.grid import Grid, members
from minmax_cli.solvers.bits import has_several, lowest
from minmax_cli.solvers.tictactoe.chains import NEAR, Chains, Near
from minmax_cli.solvers.tictactoe.needs import (
    cells_of,
    heaviest_first,
    needs_of,
    scale,
    threats,
    union,
)

MOST_NODES = 300_000  # of about 400 bytes. A search begins afresh past that, and stops at twice it
MOST_QUIET = 2  # moves in a proof
OPENINGS = 2  # that are tried where no move comes near to a threat
LEAST_CROSSING = 4  # lines that must meet in a cell for it to be tried, where none is yet near
UNLIKELY = 5  # the proof number of such a move. That of a move on near lines is less
MARKS_A_POINT = 3  # of a new position's proof number, so that short proofs are tried first
SOLVED = 1 << 40
PROVED, DISPROVED = (0, SOLVED), (SOLVED, 0)


class Node:
    """`proof` guesses how many positions must yet be won, and `disproof` how many given up."""

    __slots__ = (
        "attacks",
        "cell",
        "children",
        "disproof",
        "other",
        "own",
        "proof",
        "quiet",
        "stage",
    )

    def __init__(self, own: int, other: int, attacks: bool, quiet: int, proof: int = 1) -> None:
        self.own, self.other = own, other  # the attacker's cells, and the defender's
        self.attacks, self.quiet = attacks, quiet
        self.proof, self.disproof = proof, 1
        self.children: list[Node] | None = None
        self.cell = 0  # that begins a winning chain
        self.stage = 0  # 1 once it is known that the move before was quiet


class ForcingSearch:
    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid, self.clock = grid, clock
        self.chains = Chains(grid, clock)
        self._root_marks = 0
        #: By the attacker's cells, the moves that have won against some reply, and may again.
        self._killers: Table[int, int] = Table(TABLE_BYTES // 5)
        self._nodes: dict[tuple[int, int, bool], Node] = {}

    def wins(self, own: int, other: int, to_move: bool, patience: int = SOLVED) -> bool:
        """True is a proof. False means only that none is in sight within `patience` positions."""
        if len(self._nodes) > MOST_NODES:
            self._nodes.clear()
        patience, self._root_marks = min(patience, SOLVED), (own | other).bit_count()
        root = self._node(own, other, to_move, MOST_QUIET)
        near = self.chains.near(own, other), self.chains.near(other, own)
        if to_move and root.children is None and root.proof:
            root.cell, _ = self.chains.find(own, other, *near, thorough=True)
            if root.cell:
                root.proof, root.disproof = PROVED
        while 0 < root.proof < patience and len(self._nodes) <= 2 * MOST_NODES:
            self._search(root, *near, patience, SOLVED)
        return root.proof == 0

    def has_chain(self, own: int, other: int) -> bool:
        near = self.chains.near(own, other), self.chains.near(other, own)
        return self.chains.find(own, other, *near)[0] != 0

    def is_quiet(self, own: int, other: int) -> bool:
        """Whether the attacker, who has just moved, has been found to threaten nothing."""
        node = self._nodes.get((own, other, False))
        return node is not None and node.stage > 0

    def winning_cell(self, own: int, other: int) -> int:
        """The move that begins the attacker's proof, or 0 if there is none."""
        node = self._nodes.get((own, other, True))
        if not node or node.proof:
            return 0
        return node.cell or next(c.own ^ own for c in node.children or () if not c.proof)

    def _node(self, own: int, other: int, attacks: bool, quiet: int, proof: int = 1) -> Node:
        key = own, other, attacks
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = Node(own, other, attacks, quiet, proof)
        return node

    def _search(self, node: Node, mine: Near, theirs: Near, proofs: int, disproofs: int) -> None:
        """Work below the node until one of its numbers reaches its limit."""
        self.clock.tick()
        if node.children is None:
            (self._attack if node.attacks else self._defend)(node, mine, theirs)
        while children := node.children:
            if node.attacks:
                children.sort(key=_proof)
                node.proof = children[0].proof
                if not node.proof:
                    self._killers.store(node.own, children[0].own ^ node.own)
                node.disproof = min(sum(map(_disproof, children)), SOLVED)
            else:
                children.sort(key=_disproof)
                node.disproof = children[0].disproof
                node.proof = min(sum(map(_proof, children)), SOLVED)
            if (
                node.proof >= proofs
                or node.disproof >= disproofs
                or len(self._nodes) > 2 * MOST_NODES
            ):
                return
            child = children[0]
            if node.attacks:
                rival = children[1].proof if children[1:] else SOLVED
                limits = (
                    min(proofs, rival + rival // 4 + 1),
                    _rest(disproofs, node.disproof, child.disproof),
                )
                near = self.chains.after(child.own ^ node.own, child.own, child.other, mine, theirs)
                self._search(child, *near, *limits)
            else:
                rival = children[1].disproof if children[1:] else SOLVED
                limits = (
                    _rest(proofs, node.proof, child.proof),
                    min(disproofs, rival + rival // 4 + 1),
                )
                near = self.chains.after(
                    child.other ^ node.other, child.other, child.own, theirs, mine
                )
                self._search(child, near[1], near[0], *limits)

    def _attack(self, node: Node, mine: Near, theirs: Near) -> None:
        own, other = node.own, node.other
        if threat := threats(theirs):
            weights = {} if has_several(threat) else {threat: UNLIKELY}
        else:
            # A cell on more needs is likelier to make a threat, and one that is hard to meet.
            weights = Counter(cell for need in mine for cell in cells_of(need))
            weights = weights or dict.fromkeys(self._openings(own, other), 1)
            for cell in self._long_shots(own, other, mine, theirs):
                weights.setdefault(cell, 0)
        depth, killer = self._depth(node), self._killers.get(own)
        guesses = {
            cell: 1 if cell == killer else max(UNLIKELY - n, 1) + depth
            for cell, n in weights.items()
        }
        node.children = [
            self._node(own | cell, other, False, node.quiet, guesses[cell])
            for cell in sorted(weights, key=lambda cell: (cell != killer, -weights[cell]))
        ]
        if not node.children:
            node.proof, node.disproof = DISPROVED

    def _long_shots(self, own: int, other: int, mine: Near, theirs: Near) -> list[int]:
        """Cells that may link the attacker's near needs into a chain, or break the defender's."""
        crossings: Counter[int] = Counter()
        if self.grid.k > NEAR + 1:  # on shorter lines, one mark already makes a need near
            near = union(mine)
            for line in self.grid.lines:
                if line & near and not line & other and (line & ~own).bit_count() == NEAR + 1:
                    crossings.update(cells_of(line & ~own))
        blocks = union([need for need in theirs if need.bit_count() == 2])
        return [*(cell for cell, n in crossings.items() if n >= LEAST_CROSSING), *cells_of(blocks)]

    def _defend(self, node: Node, mine: Near, theirs: Near) -> None:
        own, other = node.own, node.other
        empty = self.grid.all_cells & ~(own | other)
        if threats(theirs) or not empty:
            node.proof, node.disproof = DISPROVED
            return
        if threat := threats(mine):
            replies = lowest(threat)
        elif node.stage:
            replies = self._up_to_symmetry(own, other, empty)
        elif not (replies := self.chains.find(own, other, mine, theirs)[1] & empty):
            node.stage = 1  # its many replies are listed only if nothing more forcing works
            node.proof, node.disproof = (empty.bit_count(), 1) if node.quiet else DISPROVED
            return
        if not threat and self.chains.find(other, own, theirs, mine)[0]:
            node.proof, node.disproof = DISPROVED  # the defender's own chain comes first
            return

        children = []
        for cell in self._likeliest_first(replies, mine):
            if cell & replies:
                child = self._node(
                    own, other | cell, True, node.quiet - node.stage, 1 + self._depth(node)
                )
                if child.proof and child.children is None:
                    near = self.chains.after(cell, child.other, own, theirs, mine)
                    child.cell, zone = self.chains.find(own, child.other, near[1], near[0])
                    if child.cell:
                        child.proof, child.disproof = PROVED
                        replies &= zone if not threat else replies
                if child.proof:
                    children.append(child)
        node.children = [child for child in children if (child.other ^ other) & replies]
        if not node.children:
            node.proof, node.disproof = PROVED

    def _depth(self, node: Node) -> int:
        return max((node.own | node.other).bit_count() - self._root_marks, 0) // MARKS_A_POINT

    def _likeliest_first(self, replies: int, mine: Near) -> list[int]:
        """Those that block least come first, since a chain that survives one rules out others."""
        blocking = union([need for need in mine if need.bit_count() == 2])
        return [*cells_of(replies & ~blocking), *cells_of(replies & blocking)]

    def _up_to_symmetry(self, own: int, other: int, cells: int) -> int:
        pairs = zip(self.grid.images(own), self.grid.images(other), strict=True)
        mirrors = [i for i, pair in enumerate(pairs) if pair == (own, other)]
        if len(mirrors) == 1:
            return cells
        symmetries = [self.grid.symmetries[i] for i in mirrors]
        return union([1 << n for n in members(cells) if n == min(to[n] for to in symmetries)])

    def _openings(self, own: int, other: int) -> list[int]:
        return heaviest_first(self.grid, (needs_of(self.grid, own, other), scale(3)))[:OPENINGS]


def _rest(limit: int, total: int, part: int) -> int:
    return limit if limit >= SOLVED else limit - total + part


_proof, _disproof = attrgetter("proof"), attrgetter("disproof")
