"""Decide what each key and click does in the full-screen mode of `play`.

The controller holds everything that `screen.py` draws. It never touches the terminal, so a test
can drive it in the same way as `full_screen_mode.py` does:

    controller.press("enter")
    while controller.is_busy:
        controller.work()

`work` runs the slow searches. It chooses the computer's move, finds the values of the user's moves
(the *hints*), or judges the moves of a finished game (the *review*).

In place of a move, the user may type an *instruction*, such as "undo". A *hotkey* is a letter that
gives an instruction at once, without Enter: "h" turns the hints on or off, "u" is undo, and "q" is
quit. The "?" key does the same as "h", and after a game the "n" key starts a new game.
"""

from minmax_cli.engine.solution import Review, Solution
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove
from minmax_cli.play.cursor import ARROWS, Cursor
from minmax_cli.play.instructions import (
    INSTRUCTION_WORDS,
    SHORTCUTS,
    Instruction,
    may_begin_a_move,
    parse_instruction,
)
from minmax_cli.play.match import Match
from minmax_cli.ui import words
from minmax_cli.ui.keyboard import edit_line

MAX_TYPED_LENGTH = 200


class Controller:
    """A match, together with the cursor, the typed text and the message that the screen shows."""

    def __init__(self, match: Match, shows_hints: bool) -> None:
        self.match = match
        #: Whether the screen shows the hints. The keys "?" and "h" turn them on and off.
        self.shows_hints = shows_hints
        self.cursor = Cursor(match.history)
        #: The text that the user has typed at the prompt, and not yet entered.
        self.typed = ""
        #: The latest news for the user, such as "O plays a3."
        self.message = ""
        self.wants_to_quit = False
        #: The values of the current position and its moves, which the hints show. This is None
        #: until `work` has found the values.
        self.solution: Solution | None = None
        #: The review of the finished game. None until `work` has made it.
        self.review: Review | None = None
        #: A user may go on typing "undo" after the hotkey "u" has acted. This holds the letters so
        #: far, such as "und", so that `_handle_rest_of_word` can ignore the rest.
        self._hotkey_letters = ""

    @property
    def is_busy(self) -> bool:
        """Whether the caller must call `work` before it passes on the next key."""
        if self.match.is_over:
            return self.review is None
        if self.match.is_humans_turn:
            return self.shows_hints and self.solution is None
        return True

    def work(self) -> None:
        """Run the search that is needed next: for a review, hints or the computer's move."""
        match = self.match
        if match.is_over:
            self.review = match.review_game()
        elif match.is_humans_turn:
            self.solution = match.solve_position()
        else:
            # `unproved` is true if the computer's search ended before it was sure of this move.
            move, unproved = match.choose_computer_move()
            sentence = words.move_sentence(match.notation, match.history.state, move, unproved)
            # The computer may move several times in a row, and the message keeps all those moves.
            self.message = f"{self.message} {sentence}".lstrip()
            self._play_move(move)

    @property
    def visible_solution(self) -> Solution | None:
        """The values that the screen should show now, if there are any."""
        if self.shows_hints and self.match.is_humans_turn:
            return self.solution
        return None

    def is_hotkey(self, letter: str) -> bool:
        """Check whether the letter is a hotkey in the current position.

        A letter that may begin a move is not a hotkey, or the user could not type that move.
        """
        if letter not in SHORTCUTS:
            return False
        return self.match.is_over or not may_begin_a_move(letter, self.match.history)

    def press(self, key: str) -> None:
        """Handle a key, which is either one character or a name such as "up" or "enter"."""
        if self._handle_rest_of_word(key):
            return
        letter = key.lower()
        if key in ARROWS:
            self.cursor.step(key)
        elif key == "?" and not self.typed:
            self._toggle_hints()
        elif not self.typed and self.is_hotkey(letter):
            self._hotkey_letters = letter
            self._follow_instruction(SHORTCUTS[letter])
        elif self.match.is_over:
            if letter == "n":
                self._start_new_game()
        elif key == "enter":
            self._submit()
        else:
            self.typed = edit_line(self.typed, key, MAX_TYPED_LENGTH)

    def click(self, cell: int | None) -> None:
        """Play in the cell that was clicked. `cell` is None for a click outside the board."""
        if cell is None or not self.match.is_humans_turn:
            return
        if self.cursor.go_to(cell):
            self.typed = ""
            self._submit()

    def _handle_rest_of_word(self, key: str) -> bool:
        """Handle a key that only continues the word of a hotkey. Return False for any other key.

        A user may type "undo" and Enter, not knowing that the "u" has already acted. The "ndo" must
        not reach the prompt, and the Enter must not play the move under the cursor.
        """
        letters = self._hotkey_letters
        self._hotkey_letters = ""
        if not letters:
            return False

        if key == "enter":
            if INSTRUCTION_WORDS.get(letters) is Instruction.HELP:
                # The "h" of "help" acted as a hotkey and toggled the hints, so toggle them back.
                self._toggle_hints()
                self._follow_instruction(Instruction.HELP)
            return True

        longer = letters + key.lower()
        if any(word.startswith(longer) for word in INSTRUCTION_WORDS):
            self._hotkey_letters = longer
            return True
        return False

    def _submit(self) -> None:
        """Act on the typed text. If nothing was typed, play the move under the cursor."""
        history = self.match.history
        line = self.typed.strip()
        self.typed = ""
        self.message = ""

        instruction = parse_instruction(line, history)
        if instruction is not None:
            self._follow_instruction(instruction)
        elif line:
            try:
                self._play_move(history.notation.read_move(history.state, line))
            except InputError as error:
                self.message = str(error)
        elif self.cursor.move is not None:
            self._play_move(self.cursor.move)
        else:
            self.message = "That cell is taken. Move to a free one."

    def _follow_instruction(self, instruction: Instruction) -> None:
        if instruction is Instruction.QUIT:
            self.wants_to_quit = True
        elif instruction is Instruction.HINT:
            self._toggle_hints()
        elif instruction is Instruction.HELP:
            self.message = f"A move is {self.match.notation.move_help}."
        elif instruction is Instruction.UNDO:
            taken_back = self.match.undo()
            self.message = words.undo_sentence(self.match.notation, taken_back)
            self._update_for_new_position()

    def _toggle_hints(self) -> None:
        self.shows_hints = not self.shows_hints

    def _play_move(self, move: AnyMove) -> None:
        self.match.play(move)
        self._update_for_new_position()

    def _start_new_game(self) -> None:
        self.match.start_new_game()
        self.cursor = Cursor(self.match.history)
        self.message = ""
        self._update_for_new_position()

    def _update_for_new_position(self) -> None:
        self.solution = None
        self.review = None
        if self.match.is_humans_turn:
            self.cursor.update_for(self.match.history)
