"""The nodes of a proof-number search, and the arithmetic that chooses which node to work on.

`proof_number_search` tries to prove that one player, the *attacker*, can force a win against the
other, the *defender*. Each position in its tree has two numbers:

- The *proof number* estimates how many positions must still be solved to prove the win. It is 0
  once the win is proved.
- The *disproof number* estimates how many must still be solved to disprove the win.

A position gets its numbers from its children. Suppose that two children have the proof numbers 2
and 5, and the disproof numbers 4 and 1.

- If the attacker moves, one winning move is a proof, but a disproof must refute both moves. So the
  proof number is min(2, 5) = 2, and the disproof number is 4 + 1 = 5. The first child is searched
  next, because it looks easiest to prove.
- If the defender moves, a proof must beat both replies, but one saving reply is a disproof. So the
  proof number is 2 + 5 = 7, and the disproof number is min(4, 1) = 1. The second child is searched
  next, because it looks easiest to disprove.
"""

from operator import attrgetter

# This stands for a number so large that the proof, or the disproof, can never be found.
INFINITE = 1 << 40

get_proof_number = attrgetter("proof_number")
get_disproof_number = attrgetter("disproof_number")


class Node:
    """A position in the search tree. A set of cells is stored as the bits of an integer."""

    __slots__ = (
        "attacker_cells",
        "attacker_to_move",
        "chain_start",
        "children",
        "defender_cells",
        "disproof_number",
        "follows_quiet_move",
        "proof_number",
        "quiet_moves_left",
    )

    def __init__(
        self,
        attacker_cells: int,
        defender_cells: int,
        attacker_to_move: bool,
        quiet_moves_left: int,
        proof_number: int,
    ) -> None:
        self.attacker_cells = attacker_cells
        self.defender_cells = defender_cells
        self.attacker_to_move = attacker_to_move
        self.proof_number = proof_number
        self.disproof_number = 1
        #: None until the search has listed the moves from this position.
        self.children: list[Node] | None = None
        #: A *chain* is a win in which each of the attacker's moves threatens to complete a line.
        #: This is the cell in which a chain from this position begins, or 0 if no chain is known.
        self.chain_start = 0
        #: Whether the last move was found to be *quiet*: an attacker's move that threatens nothing.
        self.follows_quiet_move = False
        #: How many more quiet moves a proof may use.
        self.quiet_moves_left = quiet_moves_left

    @property
    def is_proved(self) -> bool:
        return self.proof_number == 0

    def mark_proved(self) -> None:
        self.proof_number = 0
        self.disproof_number = INFINITE

    def mark_disproved(self) -> None:
        self.proof_number = INFINITE
        self.disproof_number = 0

    def move_to(self, child: "Node") -> int:
        """Return the one cell that is marked in the child and not in this position."""
        if self.attacker_to_move:
            return child.attacker_cells ^ self.attacker_cells
        return child.defender_cells ^ self.defender_cells

    def update_numbers(self) -> None:
        """Compute both numbers from the children, and sort the most promising child first."""
        children = self.children
        assert children
        if self.attacker_to_move:
            children.sort(key=get_proof_number)
            self.proof_number = children[0].proof_number
            self.disproof_number = min(sum(map(get_disproof_number, children)), INFINITE)
        else:
            children.sort(key=get_disproof_number)
            self.disproof_number = children[0].disproof_number
            self.proof_number = min(sum(map(get_proof_number, children)), INFINITE)

    def limits_for_first_child(self, proof_limit: int, disproof_limit: int) -> tuple[int, int]:
        """Return a limit for the first child's proof number, and one for its disproof number.

        The search keeps working on the first child until one of that child's numbers reaches its
        limit. The search then comes back to this node. We set the limits so that it comes back in
        two cases:

        - The first child looks clearly worse than the second child.
        - This node has reached one of its own limits, which are the arguments.
        """
        children = self.children
        assert children
        first = children[0]
        if self.attacker_to_move:
            second_number = children[1].proof_number if len(children) > 1 else INFINITE
            return (
                min(proof_limit, _a_little_above(second_number)),
                _limit_for_part(disproof_limit, self.disproof_number, first.disproof_number),
            )
        second_number = children[1].disproof_number if len(children) > 1 else INFINITE
        return (
            _limit_for_part(proof_limit, self.proof_number, first.proof_number),
            min(disproof_limit, _a_little_above(second_number)),
        )


def _a_little_above(number: int) -> int:
    """Add a quarter, so that the search does not keep switching between two similar children."""
    return number + number // 4 + 1


def _limit_for_part(limit: int, total: int, part: int) -> int:
    """Return how large one `part` of a sum may grow before the sum's `total` reaches `limit`."""
    if limit >= INFINITE:
        return limit
    return limit - total + part
