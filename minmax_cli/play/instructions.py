"""Recognise the instructions that a player may type instead of a move, such as "undo".

Three instructions have a one-letter shortcut, such as "h" for "hint". A shortcut can clash with a
move, and the move then has priority. There are two kinds of clash:

- The letter is the whole name of a legal move. `parse_instruction` checks for this clash.
- The letter begins a move, as "h" begins "h8" on a 19x19 board. This clash matters only in
  full-screen mode, where a shortcut acts without Enter. `may_begin_a_move` checks for this clash.
"""

from enum import Enum

from minmax_cli.engine.history import History
from minmax_cli.errors import InputError


class Instruction(Enum):
    """Something that a player can ask for during a game. Each value is the word to type."""

    HINT = "hint"
    UNDO = "undo"
    QUIT = "quit"
    HELP = "help"


INSTRUCTION_WORDS = {instruction.value: instruction for instruction in Instruction}
INSTRUCTION_WORDS["exit"] = Instruction.QUIT

SHORTCUTS = {"h": Instruction.HINT, "u": Instruction.UNDO, "q": Instruction.QUIT}


def parse_instruction(line: str, history: History) -> Instruction | None:
    """Return the instruction that a typed line gives, or None if the line is not an instruction.

    A single letter such as "q" is an instruction only if no legal move has that name.
    """
    word = line.strip().lower()
    if word in SHORTCUTS and not _is_legal_move(line, history):
        return SHORTCUTS[word]
    return INSTRUCTION_WORDS.get(word)


def may_begin_a_move(letter: str, history: History) -> bool:
    """Check whether the name of some move begins with the letter.

    The moves of the starting position count too. Otherwise the letter "h" would suddenly become a
    shortcut in the middle of a game, as soon as column h was full.
    """
    for state in (history.states[0], history.state):
        for move in history.game.moves(state):
            names = history.notation.move_names(state, move)
            if any(name.lower().startswith(letter) for name in names):
                return True
    return False


def _is_legal_move(text: str, history: History) -> bool:
    try:
        history.notation.read_move(history.state, text)
    except InputError:
        return False
    return True
