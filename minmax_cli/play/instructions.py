"""What a player may type in place of a move."""

from enum import Enum

from minmax_cli.engine.history import History
from minmax_cli.errors import InputError


class Instruction(Enum):
    HINT = "hint"
    UNDO = "undo"
    QUIT = "quit"
    HELP = "help"


WORDS = {instruction.value: instruction for instruction in Instruction} | {"exit": Instruction.QUIT}
LETTERS = {"h": Instruction.HINT, "u": Instruction.UNDO, "q": Instruction.QUIT}


def instruction_in(line: str, history: History) -> Instruction | None:
    """A letter is short for its word, unless a game has a move of just that name."""
    word = line.strip().lower()
    if word in LETTERS and not _is_move(line, history):
        return LETTERS[word]
    return WORDS.get(word)


def may_begin_a_move(letter: str, history: History) -> bool:
    """Whether the letter has to wait for the rest of a line, as h does on a board with column h."""
    notation = history.notation
    names = (
        name
        for state in (history.states[0], history.state)
        for move in history.game.moves(state)
        for name in notation.move_names(state, move)
    )
    return any(name.lower().startswith(letter) for name in names)


def _is_move(text: str, history: History) -> bool:
    try:
        history.notation.read_move(history.state, text)
    except InputError:
        return False
    return True
