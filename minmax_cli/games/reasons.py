"""Explain in a few words why a move wins, draws or loses. This is the "Why" column of `value`.

The explanations suit any game that is won by completing a line. Tic-tac-toe and Connect Four each
have a subclass of `MoveExplainer` that says where the threats are.

A player has a *threat* if they could complete a line with one move, were it their turn. In the
code, a threat is given as that winning move. A *fork* is a move that gives its player two threats.

Every explanation follows from the rules, or from values that the engine has proved by searching.
If the engine has proved the values, two moves with different values never get the same explanation.
On a 3x3 board an explanation is at most 30 characters long.

A player is +1 or -1, so `-player` is the opponent.

In this example, X plays c3, which is cell 8:

    >>> from minmax_cli.engine.engine import create_engine
    >>> from minmax_cli.games.registry import set_up
    >>> history = set_up("XX./OO./...")
    >>> history.notation.reason(history.state, 8, create_engine(history.game).value)
    'lets O win at c2'
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from minmax_cli.engine.notation import Notation, QuickValue
from minmax_cli.engine.values import sign
from minmax_cli.game import Move, Player, State
from minmax_cli.text import join_words

# If the position being explained has more legal moves than this, we ask the engine for no values,
# and say only what the rules show.
MAX_BRANCHING_TO_SEARCH = 16
# The most moves that one explanation lists by name.
MAX_MOVES_TO_NAME = 4

# Outcomes, always from the point of view of the player whose move is being explained.
WIN = 1
DRAW = 0
LOSS = -1


class MoveExplainer(ABC, Generic[State, Move]):
    """Explains each of the moves from one position.

    The *mover* is the player who moves in that position. In every method, `child` is the position
    after the mover's move. An empty explanation means that we have nothing certain to say.
    """

    def __init__(self, notation: Notation[State, Move], state: State, value_of: QuickValue) -> None:
        """`value_of` returns a position's value, or None if that cannot be proved quickly."""
        self.notation = notation
        self.game = notation.game
        self.state = state
        self.mover = self.game.turn(state)
        self.opponent_name = notation.player(-self.mover)
        self._value_of = value_of

    @abstractmethod
    def threats(self, state: State, player: Player) -> Sequence[Move]:
        """Return the moves that would complete a line for the player, if it were their turn."""

    def line_name(self, player: Player, move: Move) -> str:
        """Name the line that the player would complete by making the move.

        A subclass may give a more exact name than this default.
        """
        return "a line"

    def find_fork(self, state: State) -> Move | None:
        """Find a fork for the player whose turn it is in `state`, or return None.

        A fork does not count if the other player has a threat too, as that player would win first.
        """
        player = self.game.turn(state)
        for move in self.game.moves(state):
            child = self.game.result(state, move)
            if len(self.threats(child, player)) > 1 and not self.threats(child, -player):
                return move
        return None

    def find_move_that_prepares_fork(self, state: State) -> Move | None:
        """Find a move that makes a threat, and that allows a fork once the opponent has blocked.

        This default finds nothing. A subclass overrides the method if it has a quick way to look.
        """
        return None

    def explain(self, move: Move) -> str:
        """Return the explanation of one move, such as "lets O win at c2"."""
        child = self.game.result(self.state, move)
        if not self.game.is_leaf(child):
            return self.explain_non_final_move(move, child)
        is_drawn = self.game.payoff(child) == 0
        if not is_drawn:
            return f"completes {self.line_name(self.mover, move)}"
        return "blocks, and fills the board" if self.is_block(move) else "fills the board"

    def is_block(self, move: Move) -> bool:
        """Check whether the move fills a cell in which the opponent could have won next."""
        return move in self.threats(self.state, -self.mover)

    def explain_non_final_move(self, move: Move, child: State) -> str:
        """Explain a move that does not end the game."""
        if self.is_block(move):
            return self._explain_block(move, child)

        opponent_threats = self.threats(child, -self.mover)
        if opponent_threats:
            return f"lets {self.opponent_name} win at {self._list_moves(opponent_threats)}"

        own_threats = self.threats(child, self.mover)
        if len(own_threats) > 1:
            first, second = map(self.notation.move, own_threats[:2])
            return f"two threats at once: {first}, {second}"
        if own_threats:
            return self._explain_forcing_move(child, own_threats[0])
        return self._explain_quiet_move(child)

    def _explain_block(self, move: Move, child: State) -> str:
        """Explain a move that blocks a threat. Every such explanation begins with "blocks"."""
        opponent_threats = self.threats(child, -self.mover)
        if opponent_threats:
            return f"blocks, but {self.opponent_name} wins at {self._list_moves(opponent_threats)}"
        own_threats = self.threats(child, self.mover)
        if len(own_threats) > 1:
            return "blocks, and makes two threats"
        fork = self.find_fork(child)
        if fork is not None:
            return f"blocks; {self.opponent_name}'s {self.notation.move(fork)} makes 2 threats"

        outcome = self._outcome(child)
        if outcome == WIN:
            return "blocks, and goes on to win"
        if outcome == LOSS:
            return f"blocks, but {self.opponent_name} still wins"
        blocked_line = self.line_name(-self.mover, move)
        if outcome is None and own_threats:
            return f"blocks, and threatens {self._list_moves(own_threats)}"
        if outcome is None:
            return f"blocks {blocked_line} for now"

        # The only outcome left is a draw.
        missed_wins = self.threats(self.state, self.mover)
        if missed_wins:
            return f"blocks; misses the win at {self.notation.move(missed_wins[0])}"
        if own_threats:
            return f"blocks, and {self.opponent_name} must block at {self._list_moves(own_threats)}"
        return f"blocks {blocked_line}"

    def _explain_forcing_move(self, child: State, forced_reply: Move) -> str:
        """Explain a move that makes exactly one threat, which the opponent has to block."""
        after_reply = self.game.result(child, forced_reply)
        reply_name = self.notation.move(forced_reply)
        reply_draws = f"{self.opponent_name} blocks at {reply_name}, and draws"
        if self.game.is_leaf(after_reply):
            # The opponent had no threat, so the reply has not won. It must have filled the board.
            return reply_draws

        # In Connect Four, the blocking disc can make the winning cell above it playable.
        winning_moves = self.threats(after_reply, self.mover)
        if winning_moves:
            return f"{self.opponent_name} must block, then {self._list_moves(winning_moves)} wins"
        if len(self.threats(after_reply, -self.mover)) > 1:
            return f"{self.opponent_name}'s block {reply_name} makes two threats"
        fork = self.find_fork(after_reply)
        if fork is not None:
            return f"{self.opponent_name} blocks; {self.notation.move(fork)} makes two threats"

        outcome = self._outcome(child)
        if outcome == WIN:
            follow_ups = self._moves_with_outcome(WIN, after_reply)
            if follow_ups:
                follow_up = self.notation.move(follow_ups[0])
                return f"{self.opponent_name} must block, then {follow_up} wins"
            return f"{self.opponent_name} must block, and still loses"
        if outcome == LOSS:
            return f"{self.opponent_name} blocks at {reply_name}, and still wins"
        if outcome is None:
            return f"threatens {reply_name}"

        # The only outcome left is a draw.
        if self._mover_could_lose_but_not_win():
            return f"{self.opponent_name} must block, and cannot win"
        missed_win = self._describe_missed_win()
        return missed_win if missed_win else reply_draws

    def _explain_quiet_move(self, child: State) -> str:
        """Explain a move after which neither player has a threat."""
        fork = self.find_fork(child)
        if fork is not None:
            return f"{self.opponent_name}'s reply {self.notation.move(fork)} makes two threats"
        reply = self.find_move_that_prepares_fork(child)
        if reply is not None:
            return f"{self.opponent_name}'s {self.notation.move(reply)} leads to two threats"

        outcome = self._outcome(child)
        if outcome == WIN and self._every_reply_allows_a_fork(child):
            return "two threats follow any reply"
        if outcome == DRAW:
            if self._mover_could_lose_but_not_win():
                return f"leaves {self.opponent_name} no way to win"
            missed_win = self._describe_missed_win()
            if missed_win:
                return missed_win
        return self.describe_best_replies(child)

    def describe_best_replies(self, child: State) -> str:
        """Explain a move by what the opponent can do next. This works for any game."""
        outcome = self._outcome(child)
        if outcome is None:
            return ""
        if outcome == WIN:
            return "wins against any reply"
        if outcome == LOSS:
            winning_replies = self._moves_with_outcome(LOSS, child)
            if not winning_replies:  # A winning reply exists, but none could be proved quickly.
                return ""
            return f"{self.opponent_name} wins by playing {self.notation.move(winning_replies[0])}"

        # The move draws. We can list the drawing replies only if every reply has been solved.
        replies = self.game.moves(child)
        if any(self._outcome_of_move(child, reply) is None for reply in replies):
            return ""
        drawing_replies = self._moves_with_outcome(DRAW, child)
        if len(replies) > 1:
            if len(drawing_replies) == len(replies):
                return f"{self.opponent_name} draws with any reply"
            if len(drawing_replies) == 1:
                return f"{self.opponent_name} draws only with {self._list_moves(drawing_replies)}"
        if len(drawing_replies) > MAX_MOVES_TO_NAME:
            how_many = f"{len(drawing_replies)} of {len(replies)}"
            return f"{self.opponent_name} draws with {how_many} replies"
        return f"{self.opponent_name} draws with {self._list_moves(drawing_replies)}"

    def _outcome(self, state: State) -> int | None:
        """Return WIN, DRAW or LOSS for the mover, or None if that cannot be proved quickly."""
        # We count the moves in `self.state`, which is the position being explained. So either all
        # the explanations for that position may use the engine, or none may.
        if len(self.game.moves(self.state)) > MAX_BRANCHING_TO_SEARCH:
            return None
        value = self._value_of(state)
        if value is None:
            return None
        return sign(self.mover * value)

    def _outcome_of_move(self, state: State, move: Move) -> int | None:
        return self._outcome(self.game.result(state, move))

    def _moves_with_outcome(self, outcome: int, state: State) -> list[Move]:
        """Return the moves from `state` that are proved to lead to this outcome for the mover.

        `outcome` always refers to `self.mover`, whoever moves in `state`. For example, if the
        opponent moves in `state`, then LOSS selects the opponent's winning moves.
        """
        moves = self.game.moves(state)
        return [move for move in moves if self._outcome_of_move(state, move) == outcome]

    def _list_moves(self, moves: Sequence[Move]) -> str:
        """Name the first few moves, as in "a1, b2 or c3"."""
        return join_words(map(self.notation.move, moves[:MAX_MOVES_TO_NAME]), "or")

    def _mover_could_lose_but_not_win(self) -> bool:
        """Return whether the mover has a losing move and no winning move.

        A drawing move is then a good move, and its explanation should say what it prevents.
        """
        if self._moves_with_outcome(WIN, self.state):
            return False
        return bool(self._moves_with_outcome(LOSS, self.state))

    def _describe_missed_win(self) -> str:
        """Say where the mover could have won at once, if there was such a move."""
        winning_moves = self.threats(self.state, self.mover)
        if not winning_moves:
            return ""
        return f"misses the win at {self._list_moves(winning_moves)}"

    def _every_reply_allows_a_fork(self, child: State) -> bool:
        replies = self.game.moves(child)
        return all(self.find_fork(self.game.result(child, reply)) is not None for reply in replies)
