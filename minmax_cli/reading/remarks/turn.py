"""Find what a title or a comment beside a position says about whose turn it is.

`reader.py` calls `turn_in_prose`, which returns a `Remarks` object. For example:

    "O to move"       sets `turn`. "After X's move" means the same.
    "O began"         sets `fallback_turn`, which is used only if the board does not show who moves.
    "O ist am Zug"    sets `unclear_turn`. The input is rejected unless the board shows who moves.
    "Exercise 3"      sets nothing, and is skipped.

Text that gives the move to both players sets `turns_conflict`.

Only the phrases in `phrases.py` can decide the turn. We read one kind of phrase at a time, and then
cross those phrases out. If the remaining text still mentions a player or a turn, we set
`unclear_turn`.

X is the player 1 (MAX) and O is the player -1 (MIN), so `-player` is the other player.
"""

import re
from collections.abc import Sequence

from minmax_cli.game import MAX, MIN, Player
from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.remarks.phrases import (
    ABOUT_TURNS,
    BEGAN,
    DENIAL,
    HARMLESS,
    MOVED,
    MOVES_SECOND,
    PLAYS_NAMED_CELL,
    PLAYS_NUMBERED_CELL,
    PROMPT,
    PROMPT_VERB,
    SUGGESTS_X,
    TO_MOVE,
    TYPED_ANSWER,
)
from minmax_cli.reading.remarks.player_names import apply_legend, with_marks_for_names
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.reading.words import may_say_who_moves


def turn_in_prose(above: str, below: str = "", board_rows: Sequence[str] = ()) -> Remarks:
    """Find who moves according to the text above and below a position.

    >>> turn_in_prose("Noughts to play").turn, turn_in_prose("O ist am Zug").unclear_turn
    (-1, 'O ist am Zug')
    """
    original = f"{above}\n{below}"
    quoted = " ".join(original.split())  # This is the text as an error message would show it.
    # Replace each player's name by "x" or "o". A *legend*, such as "you: O", defines more names.
    # The legend is *unusual* if it differs from the usual one, in which the user has X.
    text, has_unusual_legend = apply_legend(with_marks_for_names(original))
    # A prompt such as "Where next?" asks the user to move, but names no player. We normally skip
    # that prompt, because X moves by default. With an unusual legend, the user may have O instead.
    prompt_for_the_user = rf"{SUGGESTS_X}|\b{PROMPT_VERB}\b"
    has_unclear_prompt = has_unusual_legend and re.search(prompt_for_the_user, text) is not None

    # "Not O to move" contains "O to move", so no phrase can be trusted beside a word like "not".
    # The exception is a prompt that names its player, such as "O, enter your move:".
    if re.search(DENIAL, text) and not re.search(PROMPT, text):
        return Remarks(unclear_turn=quoted if _mentions_a_turn(text) else "")

    # First read the weaker evidence: who began, and whom a program asks for a move.
    fallback_movers = {_player_in(match) for match in re.finditer(BEGAN, text)}
    fallback_movers.update(-_player_in(match) for match in re.finditer(MOVES_SECOND, text))
    text = _cross_out(f"{BEGAN}|{MOVES_SECOND}", text)
    if mover := _mover_after_last_prompt(text, lines_above=above.count("\n") + 1):
        fallback_movers.add(mover)
    text = _cross_out(PROMPT, text)

    # Then read the phrases that say who has just moved, or who is to move.
    movers: set[Player] = set()
    if mover := _mover_after_last_reported_move(text, board_rows):
        movers.add(mover)
    text = _cross_out(f"{PLAYS_NAMED_CELL}|{MOVED}", text)
    # In "X plays 5" we cannot tell which cell is meant. So we cannot check whether the board
    # already shows that move.
    has_unclear_move = re.search(PLAYS_NUMBERED_CELL, text) is not None
    text = _cross_out(PLAYS_NUMBERED_CELL, text)
    movers.update(_player_in(match) for match in re.finditer(TO_MOVE, text))
    text = _cross_out(TO_MOVE, text)

    if len(movers) > 1 or len(fallback_movers) > 1:
        return Remarks(turns_conflict=True)
    is_unclear = has_unclear_move or has_unclear_prompt or _mentions_a_turn(text)
    return Remarks(
        turn=movers.pop() if movers else None,
        fallback_turn=fallback_movers.pop() if fallback_movers else None,
        unclear_turn=quoted if is_unclear else "",
    )


def _cross_out(pattern: str, text: str) -> str:
    """Replace each match by ";", which keeps the words around it from forming a new phrase."""
    return re.sub(pattern, ";", text)


def _mentions_a_turn(text: str) -> bool:
    """Return whether text that we did not understand may still say who moves."""
    text = _cross_out(HARMLESS, text)  # For example, "x wins" says nothing about the turn.
    # A phrase such as "your turn" suggests that X moves. X moves by default, so we can ignore the
    # phrase. But we must keep the phrase if a word such as "not" may reverse its meaning.
    if not re.search(DENIAL, text):
        text = _cross_out(SUGGESTS_X, text)
    # `ABOUT_TURNS` does not match "your move", which is still there in a text like "not your move".
    if "your move" in text:
        return True
    if re.search(ABOUT_TURNS, text):
        return True
    # `may_say_who_moves` knows more words. It expects the name and value of a field, but our text
    # has no name.
    return may_say_who_moves(name="", value=text)


def _mover_after_last_prompt(text: str, lines_above: int) -> Player | None:
    """Return who moves according to the last prompt, such as "X, enter your move:", or None.

    The first `lines_above` lines of the text stand above the board.
    """
    prompts = list(re.finditer(PROMPT, text))
    if not prompts:
        return None
    prompt = prompts[-1]
    player = _player_in(prompt)
    is_above_the_board = text.count("\n", 0, prompt.end()) < lines_above
    # In "X, enter your move: 5", the user has typed a move. A board below that line already shows
    # the move, so it is the other player's turn.
    has_moved = is_above_the_board and re.search(TYPED_ANSWER, prompt.group())
    return -player if has_moved else player


def _mover_after_last_reported_move(text: str, board_rows: Sequence[str]) -> Player | None:
    """Return who moves after the last report such as "X moved" or "X plays b2", or None."""
    reports = list(re.finditer(f"{PLAYS_NAMED_CELL}|{MOVED}", text))
    if not reports:
        return None
    report = reports[-1]
    player = _player_in(report)
    if named_move := re.match(PLAYS_NAMED_CELL, report.group()):  # For example, "x plays b2".
        mark, column_letter, row = named_move.groups()
        board_shows_the_move = _mark_at(board_rows, column_letter, int(row)) == mark.upper()
        if not board_shows_the_move:  # The player has yet to make this move.
            return player
    return -player


def _player_in(match: re.Match[str]) -> Player:
    """Return the player who is named in a match of a pattern such as `TO_MOVE`."""
    mark = next(group for group in match.groups() if group)
    return MAX if mark == "x" else MIN


def _mark_at(board_rows: Sequence[str], letter: str, row: int) -> str:
    """Return what a cell holds, or "" if the cell is off the board."""
    column = COLUMN_LETTERS.index(letter)
    if 1 <= row <= len(board_rows) and column < len(board_rows[0]):
        return board_rows[row - 1][column]
    return ""
