"""Comment on the moves that were played, for `value --moves` and for the end of a game in `play`.

A `Review` (see `engine/solution.py`) holds the facts, and this module turns them into sentences:

    Move 2, O b1, was a mistake: the value went from 0 to +1. Best was a1, c1, a3 or c3.

Moves are numbered from 1. A move that is not best can have one of these faults:

- A *mistake* changes the value of the position.
- A *slow win* keeps a win, but another move would have won sooner.
- An *early loss* is a move in a lost position, where another move would have lost later.

The review has three main dictionaries, each keyed by move number. A number is missing if the time
ran out before its entry was proved.

- `values` has the value after each move. Its key 0 gives the value before the first move.
- `was_best` says whether each move was best.
- `better` has an entry for each move that was not best. The entry has the best `moves`, and the
  `distance`, which is the number of moves that the game would have lasted with best play.
"""

from collections.abc import Collection, Container, Sequence

from minmax_cli.engine.history import History
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.solution import Review
from minmax_cli.engine.values import worth_to
from minmax_cli.game import MAX, MIN, AnyMove, AnyState, Player
from minmax_cli.text import count, join_words
from minmax_cli.ui import words

# A longer list of moves is cut down to its first few, as in "a1, b1, c1 or 9 others".
MAX_MOVES_IN_A_LIST = 8
MOVES_IN_A_SHORTENED_LIST = 3


def short_comment(review: Review, move_number: int) -> str:
    """Name the fault of a move in a few words. For a best move, say what the move does."""
    history = review.history
    state, move = history.played[move_number - 1]
    # The reason explains the move in the game's own terms, such as a fork or a block. It may be "".
    reason = history.notation.reason(state, move, review.engine.quick_value)
    if review.is_mistake(move_number):
        return f"mistake: {reason}" if reason else "mistake"
    if _better_move_is_known(review, move_number):
        fault = "slow" if _mover_was_winning(review, move_number) else "early loss"
        return f"{fault}: {_describe_better_distance(review, move_number)}"
    return reason


def fault_sentences(review: Review, who: str, players: Container[Player] = (MAX, MIN)) -> list[str]:
    """Write a sentence for each fault that one of `players` made.

    `who` is the name for those players, such as "You". If there was no fault, the result is the
    single sentence "You made no mistake."
    """
    history = review.history
    sentences = []
    for move_number in range(1, len(history.moves) + 1):
        if review.mover(move_number) in players:
            sentence = _describe_fault(review, move_number)
            if sentence:
                sentences.append(sentence)
    has_unchecked_move = len(review.was_best) < len(history.moves)
    has_unproved_value = len(review.values) < len(history.states)
    if has_unchecked_move or has_unproved_value:
        sentences.append("The time ran out before every move was checked.")
    if not sentences:
        sentences.append(f"{who} made no mistake.")
    return sentences


def _describe_fault(review: Review, move_number: int) -> str | None:
    """Write a sentence about the fault of one move. Return None if no fault is known."""
    history, notation = review.history, review.history.notation
    state, move = history.played[move_number - 1]
    subject = f"Move {move_number}, {notation.mover(state)} {notation.move_label(state, move)},"

    if review.is_mistake(move_number):
        before = words.number(notation, review.values[move_number - 1])
        after = words.number(notation, review.values[move_number])
        sentence = f"{subject} was a mistake: the value went from {before} to {after}."
        if _better_move_is_known(review, move_number):
            sentence += f" Best was {_list_better_moves(review, move_number)}."
        return sentence
    if _better_move_is_known(review, move_number):
        fault = "wins slowly" if _mover_was_winning(review, move_number) else "loses early"
        return f"{subject} {fault}: {_describe_better_distance(review, move_number)}."
    # With --unknown x, one payoff is the letter x, and the best move may depend on x. The entry
    # in `was_best` is then None.
    depends_on_unknown = move_number in review.was_best and review.was_best[move_number] is None
    if depends_on_unknown:
        return f"{subject} is best for only some values of {history.game.traits.unknown_name}."
    # If the time ran out, there may be no verdict on the move. But seeing that a move lets the
    # opponent win at once needs no search. `review.defences` then lists the safer moves.
    if move_number in review.defences:
        defences = list_moves(notation, state, review.defences[move_number])
        return f"{subject} lets the opponent win at once. The defence was {defences}."
    return None


def turning_point(review: Review, humans: Collection[Player]) -> str:
    """Describe the move that lost a finished game.

    A game has no loser if it ended in a draw, or if its result is just an amount, such as 7 points.
    For such a game, describe the first fault that a human player made, or say that there was none.
    """
    history = review.history
    game, notation = history.game, history.notation
    loser = _loser(history)
    if loser is None or game.is_score(game.payoff(history.state)):
        who = "You" if len(humans) == 1 else "The players"
        return fault_sentences(review, who, humans)[0]

    loser_name, move_number = notation.player(loser), find_losing_move(review)
    if move_number is None:
        has_unproved_value = len(review.values) < len(history.states)
        if has_unproved_value:
            return f"The time ran out before we found the move that lost the game for {loser_name}."
        return f"{loser_name} had a lost position from the start."

    state, move = history.played[move_number - 1]
    sentence = (
        f"{loser_name} lost the game at move {move_number}, {notation.move_label(state, move)}"
    )
    reason = notation.reason(state, move, review.engine.quick_value)
    sentence += f": {reason}." if reason else "."
    if _better_move_is_known(review, move_number):
        better_moves = _list_better_moves(review, move_number)
        sentence += f" Playing {better_moves} would have {missed_result(review, move_number)}."
    return sentence


def find_losing_move(review: Review) -> int | None:
    """Return the number of the move that gave away the loser's last chance to draw or win.

    Return None if the game was lost from the start, or if the time ran out before we could tell.
    """
    history = review.history
    # Max is +1 and Min is -1, so the loser is the negative of the winner.
    loser = -history.game.winner(history.state)
    for move_number in range(len(history.moves), 0, -1):
        value_before = review.values.get(move_number - 1)
        if value_before is None:
            return None
        could_still_draw_or_win = worth_to(loser, value_before) >= 0
        if could_still_draw_or_win:
            return move_number
    return None


def missed_result(review: Review, move_number: int) -> str:
    """Complete the sentence "A better move would have ..." for the move that lost the game."""
    # Before that move the loser was not yet losing, so the position was either a win or a draw.
    # A draw has the value 0.
    was_a_win = bool(review.values[move_number - 1])
    return "won" if was_a_win else "kept the draw"


def list_moves(notation: AnyNotation, state: AnyState, moves: Sequence[AnyMove]) -> str:
    """Name some moves as alternatives, such as "a1, b2 or c3"."""
    if len(moves) == 1:
        return words.move_with_meaning(notation, state, moves[0])
    names = [notation.move_label(state, move) for move in moves]
    if len(names) > MAX_MOVES_IN_A_LIST:
        other_count = len(names) - MOVES_IN_A_SHORTENED_LIST
        names = [*names[:MOVES_IN_A_SHORTENED_LIST], f"{other_count} others"]
    return join_words(names)


def _loser(history: History) -> Player | None:
    """Return the player who lost a finished game, or None if the game is a draw."""
    if history.is_drawn_by_repetition:
        return None
    winner = history.game.winner(history.state)
    return -winner if winner else None


def _better_move_is_known(review: Review, move_number: int) -> bool:
    return move_number in review.better


def _mover_was_winning(review: Review, move_number: int) -> bool:
    return worth_to(review.mover(move_number), review.values[move_number]) > 0


def _list_better_moves(review: Review, move_number: int) -> str:
    history = review.history
    state = history.states[move_number - 1]
    return list_moves(history.notation, state, review.better[move_number].moves)


def _describe_better_distance(review: Review, move_number: int) -> str:
    """Say how soon the best moves would have won, or how long they would have delayed the loss."""
    better_moves = _list_better_moves(review, move_number)
    distance = review.better[move_number].distance
    if not _mover_was_winning(review, move_number):
        return f"{better_moves} would have lasted {count(distance, 'move')}"
    if distance == 1:
        return f"{better_moves} would have won at once"
    return f"{better_moves} would have won in {distance} moves"
