"""Choose a move where the best one cannot be proved.

A user's game is searched ever more levels deep. A large board is judged by its forced wins and its
likeliest replies.
"""

from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.subtree import Subtree
from minmax_cli.engine.values import sign
from minmax_cli.game import AnyMove, AnyState, Value

DECISIVE = 10**9  # so that a game that is won counts for more than any estimate

# The nodes to find a forced win, to find the opponent's, to see one prepared, and to look ahead.
NODES_TO_WIN = 5000
NODES_TO_LOSE = 1500
NODES_TO_PREPARE = 300
NODES_AHEAD = 16000
CANDIDATES = 12
DEFENCES = 8
REPLIES = 3
ROUNDS = 1  # of a reply and an answer to it


class Deepening:
    def __init__(self, engine: Engine, state: AnyState, move: AnyMove) -> None:
        """`move` is the one to play until a level has been searched."""
        self.game, self.clock, self.state = engine.game, engine.clock, state
        self.move = move
        self._estimate = self.game.heuristics().get("given")
        self._depth = 0
        self._engine = self._one_level_deeper()

    def deepen(self) -> None:
        """Go on until a win or a loss is in sight. If it is stopped, it resumes where it was."""
        root, mover = (self.state, 0), self.game.turn(self.state)
        while self._depth < LONGEST_GAME:
            self.clock.tick()
            value = mover * self._engine.value(root)
            if value < -DECISIVE and self._depth > 1:
                return  # every move loses, and the last one chosen holds out longest
            moves = [self.move, *self.game.moves(self.state)]
            self.move = next(move for move in moves if self._engine.keeps_value(root, move))
            if value > DECISIVE:
                return
            self._engine = self._one_level_deeper()

    def _one_level_deeper(self) -> Engine:
        self._depth += 1
        return Engine(Subtree(self.game, self._depth, self._score), self.clock)

    def _score(self, state: AnyState) -> Value:
        if self.game.is_leaf(state):
            payoff = self.game.payoff(state)
            return payoff + sign(payoff) * DECISIVE
        return self._estimate(state) if self._estimate else 0


class Judgement:
    def __init__(self, engine: Engine, state: AnyState) -> None:
        self.engine, self.game, self.state = engine, engine.game, state
        self._attempt = engine.clock.attempt
        #: The move to play. It improves as the search goes on, so the time limit finds one ready.
        self.move = self._likeliest(state, 1)[0]
        self.wins = False

    def think(self) -> None:
        if (
            win := self._attempt(NODES_TO_WIN, self.engine.adviser.forced_win, self.state)
        ) is not None:
            self.move, self.wins = win, True
            return
        moves = self._likeliest(self.state, 3 * CANDIDATES)
        if moves[1:]:
            self._attempt(NODES_AHEAD, self._look_ahead, moves)

    def _look_ahead(self, moves: list[AnyMove]) -> None:
        """Settle on the first move that holds for longest. One that prepares a win comes first."""

        def prepares(move: AnyMove) -> bool:
            child = self.game.result(self.state, move)
            return bool(
                self._attempt(NODES_TO_PREPARE, self.engine.adviser.has_prepared_win, child)
            )

        moves[:CANDIDATES] = sorted(moves[:CANDIDATES], key=prepares, reverse=True)
        clock, hardest = self.engine.clock, 0
        for rounds in range(ROUNDS + 1):
            while moves:
                before = clock.nodes
                if self._holds(self.game.result(self.state, moves[0]), rounds):
                    break
                # If every move loses, the one whose refutation is hardest may yet be missed.
                if not rounds and clock.nodes - before > hardest:
                    self.move, hardest = moves[0], clock.nodes - before
                del moves[0]
            else:
                return
            self.move = moves[0]

    def _holds(self, state: AnyState, rounds: int) -> bool:
        """Whether the opponent, to move, has no forced win, nor gets one in so many rounds."""
        game = self.game
        if game.is_leaf(state):
            return True
        if not self._attempt(NODES_TO_LOSE, self._has_no_forced_win, state):
            return False
        replies = self._likeliest(state, REPLIES) if rounds else []
        return all(self._has_answer(game.result(state, reply), rounds - 1) for reply in replies)

    def _has_answer(self, state: AnyState, rounds: int) -> bool:
        if self.game.is_leaf(state):
            return True
        children = (self.game.result(state, move) for move in self._likeliest(state, DEFENCES))
        return any(self._holds(child, rounds) for child in children)

    def _has_no_forced_win(self, state: AnyState) -> bool:
        return self.engine.adviser.forced_win(state) is None

    def _likeliest(self, state: AnyState, number: int) -> list[AnyMove]:
        ranked, at_once = self.engine.adviser.promising_moves(state), self.engine.at_once(state)
        wins = [move for move in at_once if self.game.turn(state) * at_once[move][0] > 0]
        return (wins or [move for move in ranked if move not in at_once] or list(ranked))[:number]
