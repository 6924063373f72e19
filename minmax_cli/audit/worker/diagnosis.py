"""Find the function at fault in a user's tic-tac-toe program that has made wrong moves.

`diagnose` runs the program again on the positions where it went wrong, and records a tree of calls
for each position:

    best_move           The *root*, which chooses the move.
        minimax         A *child* of the root. This recursive function is the program's *search*.
            winner      A *helper*, which is any function that the search calls apart from itself.
            minimax     A child of the call above, on the board after one more move.

`Diagnosis` then runs some checks on the trees, and stops at the first check that finds a fault. The
first three checks look for a search that is broken throughout, such as one that never undoes a
move. The other checks go from the leaves up to the root, because a fault lower down makes
everything above it wrong too.

A *score* is the program's own number for a board, such as 10. A *result* is MAX (+1) if X wins, MIN
(-1) if O wins, and 0 for a draw. The checks compare the result that a score claims with the true
result, which comes from our engine.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from minmax_cli.audit.worker.boards import BoardFormat
from minmax_cli.audit.worker.faulty_helpers import find_short_move_list, find_unusual_answer
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.move_formats import cells_named_by
from minmax_cli.audit.worker.plain_data import is_number
from minmax_cli.audit.worker.probes import Oracle, SideAndOrder, state_of
from minmax_cli.audit.worker.protocol import AuditedFunction, Position
from minmax_cli.audit.worker.recording import record_calls
from minmax_cli.audit.worker.traced_search import DEPTH_PATTERN, TracedSearch, numeric_argument
from minmax_cli.audit.worker.tracing import TracedCall
from minmax_cli.game import MAX, MIN
from minmax_cli.games.tictactoe.rules import Marks

RESULT_NAMES = {MAX: "a win for X", 0: "a draw", MIN: "a win for O"}

# To conclude that a search returns moves instead of scores, we need this many different returned
# values. Fewer values, such as 0 and 1, could be scores that happen to name free cells.
MIN_DIFFERENT_MOVES = 4


class Culprit(NamedTuple):
    """The function at fault, and one call that shows the fault."""

    function: str
    state: Marks
    returned: Any
    #: The source line at which the call returned, or 0 if the call did not return.
    line: int
    #: For each move that the call tried: the side, the cell, and what the search returned for it.
    tried: list[tuple[str, int, Any]]
    explanation: str
    #: The name of the well-known bug that this fault matches, or else "". For example, "swapped"
    #: means that the program has the two sides the wrong way round.
    pattern: str


def diagnose(
    program: LoadedProgram,
    oracle: Oracle,
    function: AuditedFunction,
    failing: Sequence[Position],
    seconds: float,
) -> Culprit | None:
    """Return the function at fault, or None if the recorded calls do not show one.

    `failing` has the positions in which the program went wrong. `seconds` is the time limit for
    each position.
    """
    # Some easy test positions are traced too, to show what the program does when all goes well.
    probes = [
        Position(probe.cells, probe.mover)
        for side in function.sides
        for probe in oracle.probes.get(SideAndOrder(side, function.begins), [])
    ]
    positions = dict.fromkeys([*probes, *failing])
    roots = record_calls(program, function, positions, seconds)
    if roots is None:
        return None

    # Keep only the positions that failed again. A program that moves at random may have chosen a
    # right move this time.
    failing_roots = [
        roots[position]
        for position in failing
        if position in roots and roots[position].chosen_cell not in oracle.right_cells(*position)
    ]
    search = TracedSearch(oracle, list(roots.values()))
    return Diagnosis(search, failing_roots, function.plan.board_format).find_culprit()


class Diagnosis:
    """The checks that look for a fault in the recorded calls.

    In each recorded call, `cells` is the board, such as "X.O.X...O", and `mover` is the side to
    move. `move` is the move that led to that board from the parent's board. `move` is None unless
    the two boards differ by exactly one new mark.

    A check's `witness` is the one call that the report will show as evidence of the fault.
    """

    def __init__(
        self, search: TracedSearch, failing_roots: Sequence[TracedCall], board_format: BoardFormat
    ) -> None:
        """`failing_roots` has the calls of the audited function that gave a wrong move."""
        self._search = search
        self._failing_roots = failing_roots
        self._board_format = board_format

    def find_culprit(self) -> Culprit | None:
        checks = [
            self._check_moves_are_undone,
            self._check_players_alternate,
            self._check_search_returns_scores,
            self._check_finished_boards,
            self._check_first_player,
            self._check_search_scores,
            self._check_chooser,
        ]
        for check in checks:
            culprit = check()
            if culprit:
                return culprit
        return None

    def _check_moves_are_undone(self) -> Culprit | None:
        """Look for a move that is still on the board when the search tries the next move."""
        for call in *self._search.calls, *self._search.roots:
            for earlier, later in pairwise(call.children):
                # A child's board should be its parent's board plus one mark, or else unchanged.
                has_one_more_mark = later.move is not None
                is_unchanged = later.cells == call.cells
                later_board_is_wrong = not (has_one_more_mark or is_unchanged)
                if earlier.move and later_board_is_wrong:
                    # If the earlier child left its board as it found it, the parent is at fault.
                    at_fault = call if earlier.cells_after == earlier.cells else earlier
                    explanation = "It does not undo a move, so it tries the next on a wrong board."
                    return _blame(at_fault, explanation)
        return None

    def _check_players_alternate(self) -> Culprit | None:
        """Look for a call whose child moves for the same side as the call did."""
        search = self._search
        calls = list(search.calls)
        # A root may seem to be at fault when the fault is in the search. Suppose that the search
        # has its marks swapped, and places X on O's turn. The root places X, and then the search
        # places X again. This search also chooses the move that is best for O, although it places
        # an X. So it never takes the best move for the mark that it places. If we see that symptom,
        # we do not check the roots.
        may_have_swapped_marks = self._never_takes_the_best(search.calls)
        if not may_have_swapped_marks:
            calls += search.roots
        for call in calls:
            # `child.move` led to the child's board, and `child.mover` is the side that moves next.
            if any(child.move and child.move.side == child.mover for child in call.children):
                return _blame(call, f"It lets {call.mover} move twice in a row.", "swapped")
        return None

    def _never_takes_the_best(self, calls: Sequence[TracedCall]) -> bool:
        """Check that these calls made at least one choice, and that every choice was wrong."""
        return set(self._search.choices_were_best(calls)) == {False}

    def _check_search_returns_scores(self) -> Culprit | None:
        """Look for a search whose recursive calls return a move, where a score is needed."""
        search = self._search
        inner_calls = [call for call in search.calls if call.children and call.move]
        # Some programs rightly return a score and a move together, and that pair may look like a
        # row and a column. Such programs return a pair at the leaves too. So we suspect a search
        # only if all its leaves return plain numbers.
        leaves = [call for call in search.calls if not call.children]
        if not inner_calls or not all(is_number(leaf.returned) for leaf in leaves):
            return None
        if len({repr(call.returned) for call in inner_calls}) < MIN_DIFFERENT_MOVES:
            return None
        # One way of naming cells must fit every call, so that it cannot be a coincidence.
        if not set.intersection(*map(self._styles_that_name_a_free_cell, inner_calls)):
            return None
        witness = next((call for call in inner_calls if len(call.children) > 1), inner_calls[0])
        explanation = (
            "That is a move, but its caller uses it as a score. Return the best score from the "
            "search, or return the score and the move together."
        )
        return _blame(witness, explanation, "move-for-score")

    def _styles_that_name_a_free_cell(self, call: TracedCall) -> set[object]:
        """Return each way to read the returned value as a free cell, such as a number from 1."""
        return {
            (style, counts_from)
            for style, counts_from, cell in cells_named_by(call.returned, self._board_format)
            if 0 <= cell < len(call.cells) and call.cells[cell] == "."
        }

    def _check_finished_boards(self) -> Culprit | None:
        """Look for a finished game that got the wrong score."""
        search = self._search
        witness = next(filter(search.is_finished, search.wrong_calls), None)
        if not witness:
            return None
        pattern = self._pattern_of_missed_wins()
        truth = f"The game is over, and it is {RESULT_NAMES[search.true_result(witness)]}."
        faulty_helper = find_unusual_answer(search, witness)
        if faulty_helper:
            return _blame(
                witness, f"{truth} {faulty_helper.explanation}", pattern, faulty_helper.call
            )

        # If the score came straight from a helper, such as `evaluate`, the helper is at fault.
        scorer = None
        if not witness.children:
            for helper in witness.helpers:
                if is_number(helper.returned) and helper.returned == search.score(witness):
                    scorer = helper
        return _blame(witness, f"{truth} {self._explain_score(witness)}", pattern, scorer)

    def _pattern_of_missed_wins(self) -> str:
        """Return the well-known bug that explains the wrong scores of won boards, or else "".

        "swapped" means that every win is scored as a win for the other side.
        "full-before-win" means that the program tests for a full board before it tests for a win.
        "misses-lines" means that the program overlooks some winning lines, such as a diagonal.
        """
        search = self._search
        finished = filter(search.is_finished, search.calls)
        wins = [call for call in finished if search.true_result(call) != 0]
        if wins and all(search.claimed_result(win) == -search.true_result(win) for win in wins):
            return "swapped"
        # A call has missed a win if it went on searching, or if it scored the board as a draw.
        missed = [win for win in wins if win.children or search.claimed_result(win) == 0]
        wins_on_a_full_board = [win for win in wins if "." not in win.cells]
        misses_exactly_the_full_boards = missed == wins_on_a_full_board
        if missed and misses_exactly_the_full_boards:
            return "full-before-win"
        plays_on_after_a_win = any(win.children for win in missed)
        notices_some_wins = missed != wins
        if plays_on_after_a_win and notices_some_wins:
            return "misses-lines"
        return ""

    def _check_first_player(self) -> Culprit | None:
        """Look for a search that is started as the wrong player.

        Such a search maximizes where it should minimize, and the reverse. So it takes the worst
        move for both sides, all the way down.
        """
        search = self._search
        # In a negamax, a high score is good for whichever side is to move. Every call of a negamax
        # maximizes, so a negamax cannot mix up maximizing and minimizing.
        gains_when_x_moves = search.scale.who_gains_from_high_score(mover="X")
        gains_when_o_moves = search.scale.who_gains_from_high_score(mover="O")
        is_negamax = gains_when_x_moves != gains_when_o_moves
        if is_negamax:
            return None
        # `choices_were_best` gives a list, with True or False for each call that had a choice.
        roots_with_errors = [
            root
            for root in search.roots
            if not all(search.choices_were_best(search.calls_below(root)))
        ]
        # This bug makes every choice below a root wrong. A mix of right and wrong is another bug.
        for root in roots_with_errors:
            if any(search.choices_were_best(search.calls_below(root))):
                return None
        for root in roots_with_errors:
            sides_that_chose_wrongly = {
                call.mover
                for call in search.calls_below(root)
                if self._never_takes_the_best([call])
            }
            if sides_that_chose_wrongly == {"X", "O"}:
                explanation = (
                    "It starts its search as the wrong player, so each side takes its worst move."
                )
                return _blame(root, explanation, "swapped")
        return None

    def _check_search_scores(self) -> Culprit | None:
        """Look for the wrong score that is nearest to the end of the game."""
        search = self._search
        if not search.wrong_calls:
            return None
        # `wrong_calls` is sorted with the fullest boards first.
        witness = search.wrong_calls[0]
        faulty_helper = find_short_move_list(search, witness)
        if not faulty_helper and not witness.children:
            faulty_helper = find_unusual_answer(search, witness)
        if faulty_helper:
            explanation = f"The game is not over. {faulty_helper.explanation}"
            return _blame(witness, explanation, helper=faulty_helper.call)

        deepest_level = max(call.level for call in search.calls)
        stopped_at_a_depth_limit = not witness.children and witness.level == deepest_level
        if stopped_at_a_depth_limit:
            return self._blame_depth_limit(witness)
        return _blame(
            witness,
            f"With best play this is {RESULT_NAMES[search.true_result(witness)]}. "
            f"{self._explain_score(witness)} The search is right on every board below this one.",
        )

    def _blame_depth_limit(self, witness: TracedCall) -> Culprit:
        """Blame the root if it passed a depth that counted down to 0. Else blame the search."""
        search = self._search
        root = next(root for root in search.roots if witness in search.calls_below(root))
        first_depth = numeric_argument(root.children[0], DEPTH_PATTERN, default=0)
        last_depth = numeric_argument(witness, DEPTH_PATTERN, default=inf)
        depth_ran_out = first_depth != 0 and last_depth == 0
        explanation = f"The search stops {witness.level} moves ahead, where the game is not over."
        return _blame(root if depth_ran_out else witness, explanation, "depth-limit")

    def _check_chooser(self) -> Culprit | None:
        """Blame the function that chooses the move, since the search has passed every check."""
        search = self._search
        completed = [
            root
            for root in self._failing_roots
            if all(child.has_returned for child in root.children)
        ]
        if not completed:
            return None
        root = completed[0]
        if not root.children:
            return _blame(root, "It does not search here.")

        # Find the call that loops over the first moves. That is the root, unless the root only
        # passes its unchanged board to one call of the search.
        first_loop = root
        if [child.cells for child in root.children] == [root.cells]:
            first_loop = root.children[0]

        search_is_right = "The search is right on every board that it saw."
        if any(child.move and child.move.side != root.mover for child in first_loop.children):
            return _blame(root, f"{search_is_right} But it is for the wrong side.", "swapped")
        returns_move_with_score = isinstance(first_loop.returned, Collection)
        if first_loop is not root and returns_move_with_score:
            return _blame(first_loop, "Its score is right here, but its move is not.")
        if self._never_takes_the_best(search.roots):
            explanation = f"{search_is_right} But the move with the worst score is taken."
            return _blame(root, explanation, "swapped")
        # A child's score may still differ from the true result. Alpha-beta may return only a bound,
        # such as "at most a draw" for a board that is lost. The earlier checks accept a bound as
        # right, but a bound can mislead the function that chooses the move.
        if any(
            search.claimed_result(child) != search.true_result(child)
            for child in first_loop.children
        ):
            return _blame(
                root,
                f"{search_is_right} But some of those scores are only bounds, because of the alpha "
                "and beta that the search was given.",
            )
        return _blame(root, f"{search_is_right} The mistake is in how its scores are used.")

    def _explain_score(self, call: TracedCall) -> str:
        result = self._search.claimed_result(call)
        if result is None:
            return "That is not a score."
        return f"Its score of {self._search.score(call):g} counts as {RESULT_NAMES[result]}."


def _blame(
    call: TracedCall, explanation: str, pattern: str = "", helper: TracedCall | None = None
) -> Culprit:
    """Blame `call`. If `helper` is given, blame that helper instead, on the board of `call`."""
    state = state_of(call.cells, call.mover)
    if helper:
        return Culprit(
            helper.function, state, helper.returned, helper.return_line, [], explanation, pattern
        )
    tried = [(*child.move, child.returned) for child in call.children if child.move]
    return Culprit(
        call.function, state, call.returned, call.return_line, tried, explanation, pattern
    )
