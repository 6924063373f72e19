"""Count the calls that the user's search makes for one move, and see whether it prunes.

The *search* is the recursive part of the user's program, such as `minimax`, or `max_value` together
with `min_value`. Only calls of those functions are counted. A call's *depth* is the number of such
calls that it is nested in.

A search *prunes* if it skips some moves, as alpha-beta does. Pruning shows in the shape of the call
tree, whatever form the board has. In tic-tac-toe, all positions at one depth have the same number
of free cells. So in a search that never prunes, the calls at one depth all make the same number of
further calls, or none if the game is over. If two of them make different numbers of calls, and
neither number is 0, one has skipped a move.

`service.py` uses a `CallCounter` for one call of the program, and `audit/search_cost.py` interprets
the result.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any, NamedTuple

from minmax_cli.audit.worker.loading import LoadedProgram

# To *follow* a call is to watch it until it returns, to see how many calls it makes. After
# MAX_FOLLOWED_CALLS calls we only count, which is faster. The limit is enough to follow a whole
# search of a 3x3 board, if that search caches its results.
MAX_FOLLOWED_CALLS = 20_000


class SearchCount(NamedTuple):
    """What was seen of the search during one move."""

    #: The number of calls of the search. If `minimax` just passes its board on to `max_value`, the
    #: two calls count as one.
    calls: int
    #: Whether some call skipped a move. It is None if we cannot tell.
    skips_moves: bool | None
    #: Whether `skips_moves` is based on all the calls, and not only on the first ones.
    followed_every_call: bool


@dataclass
class _ActiveCall:
    """A call of the search that has not returned yet."""

    function: str
    calls_made: int = 0


class CallCounter:
    """Counts the search's calls during one call of the audited function."""

    def __init__(self, program: LoadedProgram) -> None:
        self._program = program
        #: The number of calls of each function of the search.
        self._calls: Counter[str] = Counter()
        self._total = 0
        self._stack: list[_ActiveCall] = []
        #: How many further calls we expect from a call, for each depth and function. The first such
        #: call to return sets the number. Calls that made no further calls are ignored.
        self._expected_call_counts: dict[tuple[int, str], int] = {}
        self._skips_moves = False
        #: The functions that loop over moves. We recognise one when it makes more than one call.
        self._looping: set[str] = set()
        #: Each pair of a caller and the function that it called.
        self._caller_callee_pairs: set[tuple[str, str]] = set()

    @contextmanager
    def tracing(self, _read_board: object) -> Iterator[None]:
        """Count the calls in the `with` block.

        The argument is not used. `calling.py` passes it because the recorder in `tracing.py` has a
        method of the same name, which does need the argument.
        """
        # Results that were cached during earlier moves would make this search look smaller.
        for function in self._program.cached_search_functions():
            function.cache_clear()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(None)

    def result(self) -> SearchCount:
        skips_moves: bool | None = self._skips_moves
        # A call that functools answers from its cache is invisible, and looks like a skipped move.
        has_hidden_calls = any(
            each.cache_info().hits for each in self._program.cached_search_functions()
        )
        # With such calls, or with no function that loops over moves, we cannot judge the pruning.
        if has_hidden_calls or not self._looping:
            skips_moves = None
        followed_every_call = self._total <= MAX_FOLLOWED_CALLS
        return SearchCount(self._count_vertices(), skips_moves, followed_every_call)

    def _count_vertices(self) -> int:
        """Return the number of calls, counting one call for each vertex of the game tree.

        A search may use two functions at one vertex. A *looping* function loops over the moves.
        A *forwarding* function only makes a move or picks a player, and then calls a looping one.
        Adding up both kinds of call would count a vertex twice. Some vertices may get only one
        kind of call, so we use the larger of the two counts.
        """
        if not self._looping:
            return self._total
        forwarding = {
            caller for caller, callee in self._caller_callee_pairs if callee in self._looping
        }
        forwarding -= self._looping
        looping_calls = sum(self._calls[name] for name in self._looping)
        forwarding_calls = sum(self._calls[name] for name in forwarding)
        return max(looping_calls, forwarding_calls)

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        """Count a call of the search. Return the trace function that will see it end, if any."""
        code, program = frame.f_code, self._program
        if code.co_name not in program.search_names or code.co_filename not in program.file_names:
            return None
        self._calls[code.co_name] += 1
        self._total += 1
        if self._total > MAX_FOLLOWED_CALLS:
            return None
        if self._stack:
            self._stack[-1].calls_made += 1
            self._caller_callee_pairs.add((self._stack[-1].function, code.co_name))
        self._stack.append(_ActiveCall(code.co_name))
        frame.f_trace_lines = False
        return self._on_event

    def _on_event(self, _frame: FrameType, event: str, _argument: object) -> Any:
        """When a followed call returns, compare its number of calls with others at its depth."""
        # Past the limit, `calls_made` may be too low, because we have stopped adding to it.
        if event == "return" and self._total <= MAX_FOLLOWED_CALLS:
            call = self._stack.pop()
            if call.calls_made > 1:
                self._looping.add(call.function)
            if call.calls_made > 0:
                depth = len(self._stack)
                expected = self._expected_call_counts.setdefault(
                    (depth, call.function), call.calls_made
                )
                if call.calls_made != expected:
                    self._skips_moves = True
        return self._on_event
