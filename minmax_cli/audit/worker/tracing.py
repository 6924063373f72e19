"""Record the calls that the audited program's search makes, using `sys.settrace`.

A `Tracer` builds a tree of `TracedCall`s. Each call of the search is one vertex of the game tree,
with the board that it was given and the value that it returned. `trials.py` reads the first few
calls, to see which marks the search places. `diagnosis.py` reads the whole tree.

The *search* is the program's recursive function. The *root* is the function that starts the search.
A *helper* is any other function that the root or the search calls:

    best_move           The root, which chooses the move.
        minimax         A child of the root, on the board after one move.
            winner      A helper of that child.
            minimax     A grandchild of the root, on the board after two moves.

A board is recorded as a string of cells, such as "X.O.X...O".
"""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from types import FrameType
from typing import Any

from minmax_cli.audit.worker.boards import OPPONENT, Placement, placement_between
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.plain_data import Scalar, to_plain_data
from minmax_cli.audit.worker.watchdog import CallTimeout

#: A function that returns the cells of the board in a stack frame, or "" if it finds none.
BoardReader = Callable[[FrameType], str]

NO_CELL = -1


@dataclass(eq=False)
class TracedCall:
    """A recorded call of one of the program's functions."""

    function: str = ""
    #: The arguments that are single values, such as `depth` and `alpha`.
    scalar_arguments: dict[str, Scalar] = field(default_factory=dict)
    #: The board when the call began, and when it ended.
    cells: str = ""
    cells_after: str = ""
    returned: Any = None
    #: The source line at which this call returned, or 0 if this call did not return.
    return_line: int = 0
    #: The calls of the search that this call made.
    children: list["TracedCall"] = field(default_factory=list)
    #: The calls of helpers that this call made, in the order in which the helpers returned.
    helpers: list["TracedCall"] = field(default_factory=list)

    # `link_moves` fills in the next three fields.
    #: The call's depth in the tree. The root has level 0, and its children have level 1.
    level: int = 0
    #: The side that the call was seen to play for. In a faulty program it may be the wrong side.
    mover: str = ""
    #: The move that led from the parent's board to this one, if they differ by exactly one move.
    move: Placement | None = None

    #: At the root, the cell that the program played, or NO_CELL if it played none.
    chosen_cell: int = NO_CELL

    @property
    def has_returned(self) -> bool:
        """Whether the call returned normally, and was not ended by an exception or a timeout."""
        return bool(self.return_line)

    @property
    def just_passes_its_board(self) -> bool:
        """Whether this call tries no moves, and only passes its board on to one child."""
        return len(self.children) == 1 and self.children[0].cells == self.cells

    @property
    def repeats_parents_mark(self) -> bool:
        """Whether this call places the same mark that its parent has just placed."""
        parents_move = self.move
        return parents_move is not None and parents_move.side == self.mover

    def first_helper_calls(self) -> dict[str, "TracedCall"]:
        """Return the first call of each helper, by its name and scalar arguments.

        The first call of a helper examines this vertex's own board. A later call may examine the
        board after a move has been tried, so we leave the later calls out.
        """
        first_calls: dict[str, TracedCall] = {}
        for helper in self.helpers:
            first_calls.setdefault(f"{helper.function}{helper.scalar_arguments}", helper)
        return first_calls

    def link_moves(self) -> None:
        """Work out which move led to each call below this one, and which side moves next."""
        self._merge_children_with_same_board()
        for child in self.children:
            child.level = self.level + 1
            child.move = placement_between(self.cells, child.cells)
            # Assume that the child plays for the opponent of the side that has just moved. If no
            # move was seen, or it placed neither X nor O, the child keeps this call's side.
            child.mover = self.mover
            if child.move and child.move.side in OPPONENT:
                child.mover = OPPONENT[child.move.side]
            child.link_moves()
            # If the child was seen to make a move, that is better evidence than the assumption.
            sides_moved = [each.move.side for each in child.children if each.move]
            if sides_moved:
                child.mover = sides_moved[0]

    def _merge_children_with_same_board(self) -> None:
        """Merge this call with any child that has the same board.

        For example, `minimax` may just pass its board to `max_value`, which tries the moves. The
        two calls are one vertex of the game tree. The merged call gets the children of `max_value`,
        and usually its name too:

            Before the merge:                   After the merge:
            minimax                             max_value
                max_value                           the call for move 1
                    the call for move 1             the call for move 2
                    the call for move 2
        """
        if self.just_passes_its_board:
            if self.level == 0:
                # The root stays separate from its only child. The root chooses the move and the
                # child searches, and a diagnosis must be able to blame either function.
                return
            self._take_name_of(self.children[0])
        children = []
        for child in self.children:
            children += child.children if child.cells == self.cells else [child]
        self.children = children

    def _take_name_of(self, child: "TracedCall") -> None:
        """Copy the child's function name and return line, if the child clearly does the work.

        If this vertex turns out to be wrong, the audit then blames the child's function.
        """
        tries_several_moves = len(child.children) > 1
        scores_the_board_itself = not child.children
        if tries_several_moves or scores_the_board_itself:
            self.function, self.return_line = child.function, child.return_line


class Tracer:
    """Records the search during one call of the audited function."""

    def __init__(
        self,
        program: LoadedProgram,
        max_search_calls: float,
        max_recorded_calls: float = inf,
        max_recorded_helpers: int = 0,
    ) -> None:
        """Set the limits on the trace.

        - After `max_search_calls` calls of the search, the program is stopped.
        - After `max_recorded_calls` calls of the search, later calls run without being recorded.
        - After `max_recorded_helpers` calls of helpers, later helpers run without being recorded.
        """
        self._program = program
        self._max_search_calls = max_search_calls
        self._max_recorded_calls = max_recorded_calls
        self._helpers_left = max_recorded_helpers
        self.search_calls = 0
        #: The call that chooses the move. It stays blank until `_name_root_after` fills it in.
        self.root = TracedCall()
        #: The root, and the calls of the search that have not returned yet.
        self._stack = [self.root]
        #: The calls that saw an exception, whether or not the program caught the exception.
        self._calls_with_exceptions: dict[FrameType, TracedCall] = {}

    @contextmanager
    def tracing(self, read_board: BoardReader) -> Iterator[None]:
        """Record the calls that are made in the `with` block."""
        self._read_board = read_board
        # A cache would answer without running the search, and then there would be nothing to see.
        for function in self._program.cached_search_functions():
            function.cache_clear()
        sys.settrace(self._on_call)
        try:
            yield
        except Exception as error:
            # Python reports a "return" even for a call that an exception ended. So we have wrongly
            # recorded a line for each such call. We reset that line to 0, for "did not return".
            self.root.return_line = 0
            for frame, _ in traceback.walk_tb(error.__traceback__):
                if frame in self._calls_with_exceptions:
                    self._calls_with_exceptions[frame].return_line = 0
            raise
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        """Return the trace function for a new frame, or None to leave the frame untraced."""
        code = frame.f_code
        if code.co_filename not in self._program.file_names:
            return None
        if code.co_name in self._program.search_names:
            self.search_calls += 1
            if self.search_calls > self._max_search_calls:
                raise CallTimeout
            if self.search_calls > self._max_recorded_calls:
                return None
            return self._record(frame, is_search=True)
        if not self._helpers_left:
            return None
        # This is a helper. It counts towards the limit on helpers even if we skip it below.
        self._helpers_left -= 1
        is_lambda_or_comprehension = code.co_name.startswith("<")
        if is_lambda_or_comprehension or code.co_flags & inspect.CO_GENERATOR:
            return None
        return self._record(frame, is_search=False)

    def _record(self, frame: FrameType, is_search: bool) -> Any:
        """Record the start of a call, and return the trace function that will record its end."""
        parent = self._stack[-1]
        search_calls_before = self.search_calls
        scalars = {name: value for name, value in arguments_of(frame) if isinstance(value, Scalar)}
        call = TracedCall(frame.f_code.co_name, scalars)
        if is_search:
            call.cells = self._read_board(frame)
            parent.children.append(call)
            self._stack.append(call)

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            if event == "exception":
                self._calls_with_exceptions[frame] = call
            elif event == "return":
                call.returned = to_plain_data(argument, depth=3)
                call.return_line = frame.f_lineno
                ran_the_search = self.search_calls > search_calls_before
                is_outside_the_search = parent is self.root
                if is_search:
                    call.cells_after = self._read_board(frame)
                    self._stack.pop()
                elif is_outside_the_search and ran_the_search:
                    # This is a function such as `best_move`.
                    self._name_root_after(call)
                else:
                    parent.helpers.append(call)
            return on_event

        # We need no event for each line, and such events would slow the program down.
        frame.f_trace_lines = False
        return on_event

    def _name_root_after(self, call: TracedCall) -> None:
        """Let the root stand for a call that ran the search, unless the root already has a name.

        Suppose that `computer_turn` calls `best_move`, which calls the search. We want the root to
        be `best_move`, which chooses the move. That function returns first, so its name is kept.
        """
        if not self.root.function:
            self.root.function = call.function
            self.root.returned, self.root.return_line = call.returned, call.return_line


def arguments_of(frame: FrameType) -> list[tuple[str, object]]:
    """Return the name and current value of each positional parameter in a stack frame."""
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    return [(name, frame.f_locals.get(name)) for name in names]
