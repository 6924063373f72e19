"""A tic-tac-toe function in the user's Python file, as a program to audit.

The file is never loaded in this process. A worker process loads it (see `worker/`), and the methods
here send requests to the worker.

An audit normally asks the program about single positions, in an order that no game has. If the
program remembers its earlier calls, the audit also plays whole games against it.

The report also says how many calls the program makes to choose a move. A second worker counts those
calls during the audit, so that the count starts from a fresh program and costs no extra waiting.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, cast

from minmax_cli.audit.program import ProgramError
from minmax_cli.audit.worker.call_counter import SearchCount
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.audit.worker.protocol import AuditedFunction, DiscoveryOptions, Position, encode
from minmax_cli.audit.worker.scores import ScoreScale
from minmax_cli.audit.worker.state import ChangedVariable
from minmax_cli.audit.worker_program import WorkerProgram, request
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState, Player
from minmax_cli.games.tictactoe.rules import BoardRules
from minmax_cli.text import escaped


class BoardProgram(WorkerProgram):
    """A function of a board. Call `find_function` before asking it for a move."""

    function: AuditedFunction

    def __init__(self, path: str, notation: AnyNotation, seconds: float) -> None:
        game = notation.game
        assert isinstance(game, BoardRules)
        # The worker builds the same game from these numbers on its command line.
        rules = game.grid.columns, game.grid.rows, game.grid.k, int(game.misere)
        super().__init__(path, seconds, module="service", arguments=list(map(str, rules)))
        self._notation = notation
        self._counting_worker = self._create_worker()

    def stop(self) -> None:
        self._counting_worker.stop()
        super().stop()

    # Finding the function.

    def find_function(self, options: DiscoveryOptions) -> None:
        self.function = self._load_and_find_function(options)
        # Loading may have switched to another Python, which the second worker needs too.
        self._counting_worker = self._create_worker()
        self._encoded_function = encode(self.function)
        self.name = escaped(self.function.plan.call.name)
        # Some functions return a score for the position instead of a move.
        self.gives_scores = isinstance(self.function.answer_format, ScoreScale)

    def describe_call(self, state: AnyState) -> str:
        """Return the sentences that tell the user how we call the function."""
        return (
            f"We call it as {self._call_as_python(state)}. {self.function.answer_format.describe()}"
        )

    def _call_as_python(self, state: AnyState) -> str:
        return escaped(
            request(self._worker, "call_as_python", self.function, self._position(state))
        )

    def _position(self, state: AnyState) -> Position:
        return Position("".join(self._notation.grid(state)), self._notation.mover(state))

    # Calling the function.

    def move(self, state: AnyState) -> AnyMove:
        return int(self._answer(state))

    def value(self, state: AnyState) -> tuple[float, Player]:
        scale = self.function.answer_format
        assert isinstance(scale, ScoreScale)
        score = self._answer(state)
        return score, scale.result(score, self._notation.mover(state))

    def _answer(self, state: AnyState) -> Any:
        return self._request_answer(self._encoded_function, self._position(state))

    def should_reject_if_never_legal(self) -> bool:
        """Return whether to give up on a function that has given no legal move in the audit."""
        # An *adapter* is the function `audit_move`, which the user wrote for us to call. Any other
        # function gave legal answers in trial calls before the audit, so we do not give up on it.
        if not self.function.plan.is_adapter:
            return False
        # If the adapter's calls change the program's variables, the adapter may work only when it
        # gets a game's positions in order. The audit then goes on, and plays whole games later.
        # We ignore changed dictionaries, because they are probably only caches.
        has_memory = any(not variable.is_dictionary for variable in self.changed_variables())
        return not has_memory

    def reject(self, state: AnyState, error: str) -> NoReturn:
        """End the audit of a function that gave no legal move. `error` is its first failure."""
        remedy = (
            "It must return the number of a free cell, counted from 0. "
            "If it plays only one side, add --as x or --as o."
        )
        raise InputError(self._describe_failed_call(remedy, self._call_as_python(state), error))

    def reject_with_template(self, cause: str, details: Sequence[str]) -> NoReturn:
        """Raise an InputError that ends with a template for the function `audit_move`."""
        # The worker builds the InputError and sends it back, and `request` raises it here.
        request(self._worker, "reject_with_template", cause, details)
        raise AssertionError("The worker did not reject the program.")

    # Playing whole games.

    def changed_variables(self) -> list[ChangedVariable]:
        """Return the program's variables that have changed since the file was last loaded."""
        return cast(list[ChangedVariable], request(self._worker, "changed_variables"))

    def reload(self) -> None:
        """Load the file again, so that the next call is like the first call of a game."""
        request(self._worker, "reload")

    @contextmanager
    def undoing_calls(self) -> Iterator[None]:
        """Make the program forget the calls in the `with` block when the block ends."""
        request(self._worker, "save_checkpoint")
        yield
        # If the worker has died, its checkpoints are gone too.
        if self.is_running:
            # A limit of 0 seconds means no limit.
            request(self._worker, "restore_checkpoint", seconds=0)

    # Explaining the result.

    def start_counting(self, states: Sequence[AnyState]) -> "Future[list[SearchCount]]":
        """Start counting the search's calls in the background, one position after another.

        Counting stops after the first position in which the program really searches.
        """
        seconds = self.seconds

        def count() -> list[SearchCount]:
            counts: list[SearchCount] = []
            with suppress(InputError, ProgramError):
                for state in states:
                    arguments = self.function, self._position(state), seconds
                    found = request(self._counting_worker, "count_search_calls", *arguments)
                    if found is None:
                        # The function failed in this position.
                        break
                    counts.append(found)
                    has_searched = found.calls > 1
                    if has_searched:
                        break
            return counts

        return ThreadPoolExecutor(max_workers=1).submit(count)

    def diagnose(self, fault_states: Sequence[AnyState]) -> Culprit | None:
        """Return the function to blame in these positions, or None if none is found."""
        arguments = self.function, list(map(self._position, fault_states)), self.seconds
        with suppress(ProgramError):
            return cast(Culprit | None, request(self._worker, "diagnose", *arguments))
        return None
