"""Find forced wins on a board that is too large to solve in full, such as a gomoku puzzle.

The search tries to prove that one player, the *attacker*, wins against the other, the *defender*.

The method is a depth-first *proof-number search*. It keeps a tree of positions, and always works on
the position that looks easiest to settle. A position's *proof number* estimates the work that is
left to prove the win. Its *disproof number* estimates the work that is left to disprove the win.

The search proves only wins, so it may skip the attacker's moves that look unpromising. But it must
consider every reply that could save the defender.

Most proofs end with a *chain*. In a chain, each of the attacker's moves threatens to complete a
winning line, so the defender has to block. The last move makes two threats at once, and wins. A
chain's *zone* is the set of cells where one more mark by the defender could stop the chain.

An attacker's move is *quiet* if it makes no threat and prepares no chain.

A cell is an integer with a single 1 bit, and a set of cells is a sum of such integers. So 0 means
no cell.
"""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.table import TABLE_BYTES, Table
from minmax_cli.games.tictactoe.grid import Grid, cell_numbers
from minmax_cli.solvers.bits import lowest
from minmax_cli.solvers.tictactoe.attacker_moves import TOP_SCORE, score_attacker_moves
from minmax_cli.solvers.tictactoe.large_board_chains import ChainFinder
from minmax_cli.solvers.tictactoe.needs import Needs, cells_of, needs_of_size, threats, union
from minmax_cli.solvers.tictactoe.proof_tree import INFINITE, Node

# This limits the use of memory, at about 400 bytes for each node. If there are more nodes than
# this, the next search starts with an empty tree. A search that is running stops at twice as many.
MAX_NODES = 300_000
# The attacker may make this many quiet moves on any one path down from the root.
MAX_QUIET_MOVES = 2
# A deep node starts with a larger proof number, so that the search tries short proofs first. The
# penalty is the node's depth, in marks played since the root, divided by this number.
MARKS_PER_PENALTY = 3


class ProofNumberSearch:
    """Looks for a forced win for the attacker, and keeps its tree between calls.

    Each line that a player can still complete gives that player one *need*: the set of the line's
    empty cells. For example, with five in a row the line XX.X. gives X a need of two cells. A
    *threat* is a need of one cell. The search keeps track only of the *short needs*, which have at
    most three cells.
    """

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self.grid = grid
        self.clock = clock
        #: The search for chains. Its `find` returns a chain's first cell and zone, or two zeros.
        self.chains = ChainFinder(grid, clock)
        self._marks_at_root = 0
        #: A *killer move* has won against one of the defender's replies. The same move often wins
        #: against the other replies too, so we try it first. The key is the attacker's cells.
        self._killer_moves: Table[int, int] = Table(TABLE_BYTES // 5)
        #: Every node, by the attacker's cells, the defender's cells and whether the attacker moves.
        self._nodes: dict[tuple[int, int, bool], Node] = {}

    def wins(
        self,
        attacker_cells: int,
        defender_cells: int,
        attacker_to_move: bool,
        proof_limit: int = INFINITE,
    ) -> bool:
        """Try to prove that the attacker wins.

        True is a proof, and False means only that no proof was found. The search gives up when the
        root's proof number reaches `proof_limit`.
        """
        if len(self._nodes) > MAX_NODES:
            self._nodes.clear()
        self._marks_at_root = (attacker_cells | defender_cells).bit_count()
        root = self._node(
            attacker_cells, defender_cells, attacker_to_move, MAX_QUIET_MOVES, proof_number=1
        )
        attacker_needs = self.chains.short_needs(attacker_cells, defender_cells)
        defender_needs = self.chains.short_needs(defender_cells, attacker_cells)

        # A chain proves the win without building any tree. So before we list the root's children,
        # we look for a chain with the `thorough` search, which is slower but finds more chains.
        if attacker_to_move and root.children is None and not root.is_proved:
            root.chain_start, _ = self.chains.find(
                attacker_cells, defender_cells, attacker_needs, defender_needs, thorough=True
            )
            if root.chain_start:
                root.mark_proved()
        while not root.is_proved and root.proof_number < proof_limit and not self._is_full():
            self._search(root, attacker_needs, defender_needs, proof_limit, INFINITE)
        return root.is_proved

    def has_chain(self, attacker_cells: int, defender_cells: int) -> bool:
        """Return whether a quick search finds a winning chain, with the attacker to move."""
        attacker_needs = self.chains.short_needs(attacker_cells, defender_cells)
        defender_needs = self.chains.short_needs(defender_cells, attacker_cells)
        chain_start, _ = self.chains.find(
            attacker_cells, defender_cells, attacker_needs, defender_needs
        )
        return chain_start != 0

    def last_move_was_quiet(self, attacker_cells: int, defender_cells: int) -> bool:
        """Return whether the search has found that the attacker's last move was quiet."""
        attacker_to_move = False
        node = self._nodes.get((attacker_cells, defender_cells, attacker_to_move))
        return node is not None and node.follows_quiet_move

    def winning_cell(self, attacker_cells: int, defender_cells: int) -> int:
        """Return the attacker's first move in a win that has been proved, or 0 if none has."""
        attacker_to_move = True
        node = self._nodes.get((attacker_cells, defender_cells, attacker_to_move))
        if node is None or not node.is_proved:
            return 0
        if node.chain_start:
            return node.chain_start
        assert node.children
        winning_child = next(child for child in node.children if child.is_proved)
        return node.move_to(winning_child)

    def _node(
        self,
        attacker_cells: int,
        defender_cells: int,
        attacker_to_move: bool,
        quiet_moves_left: int,
        proof_number: int,
    ) -> Node:
        """Return the node of a position. The last two arguments are used only if it is new."""
        key = attacker_cells, defender_cells, attacker_to_move
        node = self._nodes.get(key)
        if node is None:
            node = Node(
                attacker_cells, defender_cells, attacker_to_move, quiet_moves_left, proof_number
            )
            self._nodes[key] = node
        return node

    def _is_full(self) -> bool:
        return len(self._nodes) > 2 * MAX_NODES

    def _search(
        self,
        node: Node,
        attacker_needs: Needs,
        defender_needs: Needs,
        proof_limit: int,
        disproof_limit: int,
    ) -> None:
        """Search below the node until its proof number or its disproof number reaches its limit."""
        self.clock.tick()
        if node.children is None:
            if node.attacker_to_move:
                self._expand_attacker_node(node, attacker_needs, defender_needs)
            else:
                self._expand_defender_node(node, attacker_needs, defender_needs)

        if not node.children:
            return  # Expanding the node has settled it, or has put it aside for a later visit.

        while True:
            node.update_numbers()
            child = node.children[0]  # `update_numbers` has sorted the most promising child first.
            move = node.move_to(child)
            if node.attacker_to_move and node.is_proved:
                self._killer_moves.store(node.attacker_cells, move)
            if node.proof_number >= proof_limit or node.disproof_number >= disproof_limit:
                return
            if self._is_full():
                return

            if node.attacker_to_move:
                new_attacker_needs, new_defender_needs = self.chains.short_needs_after(
                    move, child.attacker_cells, child.defender_cells, attacker_needs, defender_needs
                )
            else:
                new_defender_needs, new_attacker_needs = self.chains.short_needs_after(
                    move, child.defender_cells, child.attacker_cells, defender_needs, attacker_needs
                )
            child_limits = node.limits_for_first_child(proof_limit, disproof_limit)
            self._search(child, new_attacker_needs, new_defender_needs, *child_limits)

    def _expand_attacker_node(
        self, node: Node, attacker_needs: Needs, defender_needs: Needs
    ) -> None:
        """Give the node a child for each of the attacker's moves that is worth trying."""
        scores = score_attacker_moves(
            self.grid, node.attacker_cells, node.defender_cells, attacker_needs, defender_needs
        )
        killer = self._killer_moves.get(node.attacker_cells)
        penalty = self._depth_penalty(node)
        node.children = []
        # The killer move goes first, and then the moves with the highest scores.
        for cell in sorted(scores, key=lambda cell: (cell != killer, -scores[cell])):
            # A more promising move starts with a smaller proof number, so it is searched sooner.
            proof_number = 1 if cell == killer else max(TOP_SCORE - scores[cell], 1) + penalty
            child = self._node(
                node.attacker_cells | cell,
                node.defender_cells,
                attacker_to_move=False,
                quiet_moves_left=node.quiet_moves_left,
                proof_number=proof_number,
            )
            node.children.append(child)
        if not node.children:
            node.mark_disproved()

    def _expand_defender_node(
        self, node: Node, attacker_needs: Needs, defender_needs: Needs
    ) -> None:
        """Give the node a child for each reply that could save the defender.

        There are three cases:

        1. The attacker has a threat. The only reply is to block the threat.
        2. The attacker would win by a chain if the defender passed. The replies are the cells in
           the chain's zone. After any other reply, the same chain still wins.
        3. The attacker's move was quiet. Every empty cell is a reply. There are so many replies
           that we list them only on a second visit to the node.
        """
        attacker_cells, defender_cells = node.attacker_cells, node.defender_cells
        empty_cells = self.grid.all_cells & ~(attacker_cells | defender_cells)
        if threats(defender_needs) or not empty_cells:
            node.mark_disproved()  # The defender wins at once, or the game is drawn.
            return

        must_block = threats(attacker_needs)
        if must_block:
            # If there are several threats, every block loses, so it is enough to try one.
            self._add_replies(node, lowest(must_block), attacker_needs, defender_needs)
            return

        if node.follows_quiet_move:
            # This is the second visit to a node that `_postpone_quiet_move` put aside.
            replies = self._without_mirror_images(node, empty_cells)
        else:
            _, chain_zone = self.chains.find(
                attacker_cells, defender_cells, attacker_needs, defender_needs
            )
            replies = chain_zone & empty_cells
            if not replies:  # We found no chain, so the attacker's move counts as quiet.
                self._postpone_quiet_move(node, empty_cells)
                return

        # The defender moves next. If the defender wins by a chain, the attacker's win is disproved.
        counter_attack_start, _ = self.chains.find(
            defender_cells, attacker_cells, defender_needs, attacker_needs
        )
        if counter_attack_start:
            node.mark_disproved()
        else:
            self._add_replies(node, replies, attacker_needs, defender_needs)

    def _postpone_quiet_move(self, node: Node, empty_cells: int) -> None:
        """Give the node after a quiet move a large proof number, and no children for now.

        A quiet move has many replies. The search comes back to list them only if all the moves that
        do threaten something have failed.
        """
        node.follows_quiet_move = True
        if node.quiet_moves_left:
            node.proof_number = empty_cells.bit_count()  # Each empty cell is a reply to be beaten.
            node.disproof_number = 1
        else:
            node.mark_disproved()

    def _add_replies(
        self, node: Node, replies: int, attacker_needs: Needs, defender_needs: Needs
    ) -> None:
        """Give the node a child for each of the replies, except those that lose to a chain.

        One chain can rule out many replies. Suppose that we try one reply, and then find a winning
        chain for the attacker. The same chain also wins without the mark of that reply. Only a mark
        in the chain's zone could stop the chain. So all the replies outside that zone lose too.
        """
        quiet_moves_left = node.quiet_moves_left
        if node.follows_quiet_move:
            quiet_moves_left -= 1
        initial_proof_number = 1 + self._depth_penalty(node)

        # The attacker makes threats from needs of two cells. A reply that blocks no such need is
        # the most likely to lose to a chain. We test those replies first, so that a chain's zone
        # rules out other replies early.
        blocking = union(needs_of_size(attacker_needs, 2))
        in_order = [*cells_of(replies & ~blocking), *cells_of(replies & blocking)]

        children = []
        not_ruled_out = replies
        for cell in in_order:
            if not cell & not_ruled_out:
                continue  # The chain that beat an earlier reply beats this one too.
            child = self._node(
                node.attacker_cells,
                node.defender_cells | cell,
                attacker_to_move=True,
                quiet_moves_left=quiet_moves_left,
                proof_number=initial_proof_number,
            )
            if not child.is_proved and child.children is None:
                new_defender_needs, new_attacker_needs = self.chains.short_needs_after(
                    cell, child.defender_cells, child.attacker_cells, defender_needs, attacker_needs
                )
                child.chain_start, chain_zone = self.chains.find(
                    child.attacker_cells,
                    child.defender_cells,
                    new_attacker_needs,
                    new_defender_needs,
                )
                if child.chain_start:
                    child.mark_proved()
                    not_ruled_out &= chain_zone
            if not child.is_proved:
                children.append(child)

        # A chain that was found late may also rule out replies that were kept before it.
        node.children = [child for child in children if node.move_to(child) & not_ruled_out]
        if not node.children:
            node.mark_proved()

    def _depth_penalty(self, node: Node) -> int:
        """Return how much to add to the initial proof number of each of the node's children."""
        marks = (node.attacker_cells | node.defender_cells).bit_count()
        marks_below_root = marks - self._marks_at_root
        return max(marks_below_root, 0) // MARKS_PER_PENALTY

    def _without_mirror_images(self, node: Node, cells: int) -> int:
        """If the position is symmetric, keep only one of each group of equivalent cells."""
        attacker_images = self.grid.images(node.attacker_cells)
        defender_images = self.grid.images(node.defender_cells)
        symmetries = []
        for index, symmetry in enumerate(self.grid.symmetries):
            if (
                attacker_images[index] == node.attacker_cells
                and defender_images[index] == node.defender_cells
            ):
                symmetries.append(symmetry)
        if len(symmetries) == 1:
            return cells  # Only the identity leaves the position unchanged.

        # `symmetry[number]` is the number of a cell's mirror image. From each group of equivalent
        # cells, we keep the cell with the lowest number.
        kept = 0
        for number in cell_numbers(cells):
            if number == min(symmetry[number] for symmetry in symmetries):
                kept |= 1 << number
        return kept
