"""Play a match by reading and printing whole lines.

`play` uses this mode when its input or output is a pipe, when the terminal cannot move its
cursor, and when the computer plays both sides. Each line of input is a move or an instruction:

    printf 'b2\\nhint\\nquit\\n' | minmax play
"""

import sys

from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN, AnyMove
from minmax_cli.play.instructions import Instruction, parse_instruction
from minmax_cli.play.match import Match
from minmax_cli.play.screen import HIGHLIGHTED_MOVE_COUNT, draw_plain_position
from minmax_cli.text import escaped
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.output import stdout, write, write_lines
from minmax_cli.value import commentary, verdicts
from minmax_cli.value.move_table import position_and_moves

# The answer to "help".
HELP = """\
hint: show every move's value
undo: take back your last move
quit: stop, and print a command that resumes the game"""

# A line that comes from a pipe is printed after the prompt, up to this many characters.
MAX_ECHO_LENGTH = 80


class LineMode:
    """Plays one game, with a prompt for each of the user's moves."""

    def __init__(self, match: Match, shows_hints: bool) -> None:
        self.match = match
        self.notation = match.notation
        self.shows_hints = shows_hints
        self._input_lines = read_lines("-")  # "-" stands for standard input.
        #: In Nim, emptying a pile gives the later piles new numbers. We explain that only once.
        self._has_explained_renumbering = False

    def run(self) -> None:
        """Play until the game ends, the user quits, or there is no more input."""
        try:
            self._play_game()
        except KeyboardInterrupt:
            # End the prompt's line, so that the next output starts on a line of its own.
            write("\n")
            raise

    def _play_game(self) -> None:
        match = self.match
        self._print_welcome()
        self._print_position()
        while not match.is_over:
            if match.is_humans_turn:
                wants_to_continue = self._handle_next_line()
                if not wants_to_continue:
                    return
            else:
                choice = match.choose_computer_move()
                self._play_move(choice.move, choice.unproved)
        self._print_result()

    def _handle_next_line(self) -> bool:
        """Read one line and act on it. Return False if the user quits or the input has ended."""
        line = self._prompt()
        if line is None:
            return False
        instruction = parse_instruction(line, self.match.history)
        if instruction is Instruction.QUIT:
            return False

        if instruction is Instruction.HINT:
            self._print_hint()
        elif instruction is Instruction.UNDO:
            self._undo()
        elif instruction is Instruction.HELP or line == "?":
            self._print(f"A move is {self.notation.move_help}.\n{HELP}")
        elif line:
            try:
                self._play_move(self.notation.read_move(self.match.history.state, line))
            except InputError as error:
                self._print(str(error))
        return True

    def _prompt(self) -> str | None:
        """Ask for a move. Return the line that was typed, or None at the end of the input."""
        legal_moves = self.notation.choices(self.match.history.state)
        if legal_moves:
            self._print(f"Moves: {legal_moves}")
        write(f"{self.notation.player(self.match.mover)} to move> ")

        line = next(self._input_lines, None)
        if line is None:
            write("\n")
            return None
        if not (sys.stdin.isatty() and stdout().isatty()):
            # No terminal has echoed the line, so echo it here to keep the transcript readable.
            write(escaped(line[:MAX_ECHO_LENGTH]) + "\n")
        return line.strip()

    def _play_move(self, move: AnyMove, unproved: bool = False) -> None:
        """Announce and play a move. `unproved` says that the computer is not sure of this move."""
        sentence = words.move_sentence(self.notation, self.match.history.state, move, unproved)
        self._print(sentence, "strong")
        note = self.notation.renumbering_note(self.match.history.state, move)
        if note and not self._has_explained_renumbering:
            self._print(note)
            self._has_explained_renumbering = True
        self.match.play(move)
        self._print_position()

    def _undo(self) -> None:
        taken_back = self.match.undo()
        self._print(words.undo_sentence(self.notation, taken_back))
        if taken_back:
            self._print_position()

    def _print_welcome(self) -> None:
        humans = self.match.humans
        opponent = self.match.opponent.name
        if humans:
            names = [self.notation.player(side) for side in (MAX, MIN) if side in humans]
            sides = " and ".join(names)
            against = f" against the {opponent} opponent" if len(humans) == 1 else ""
            self._print(f"You play {sides}{against}. A move is {self.notation.move_help}.")
            self._print("You can also type hint, undo, help or quit.")
        else:
            self._print(f"The {opponent} opponent plays both sides.")
        rules = self.notation.rules()
        if rules:
            self._print(rules)

    def _print_position(self) -> None:
        """Print the position, unless the computer is about to reply to a person's move.

        The user thus sees one board for each turn, which shows both the move and the reply.
        """
        match = self.match
        is_computers_turn = not match.is_humans_turn and not match.is_over
        if match.humans and is_computers_turn:
            return
        if self.shows_hints and not match.is_over:
            self._print_hint()
        else:
            console = _new_console()
            write_lines(console.lines("", draw_plain_position(console, match, console.width), ""))

    def _print_hint(self) -> None:
        solution = self.match.solve_position()
        console = _new_console()
        drawing = position_and_moves(console, solution, HIGHLIGHTED_MOVE_COUNT)
        write_lines(console.lines("", drawing, ""))
        self._print(verdicts.describe_answer(solution))

    def _print_result(self) -> None:
        """Say how the game ended, and list the mistakes that people made in it."""
        match = self.match
        self._print(words.game_over_sentence(self.notation, match.history.state), "strong")
        if match.humans and match.history.moves:
            who = "You" if len(match.humans) == 1 else "The players"
            sentences = commentary.fault_sentences(match.review_game(), who, match.humans)
            self._print("\n".join(sentences))

    def _print(self, text: str, *styles: str) -> None:
        console = _new_console()
        write_lines(console.lines(console.text(text, *styles)))


def _new_console() -> ThemedConsole:
    """Return a console of the window's present size, since the user may have resized it."""
    return ThemedConsole(stdout())
