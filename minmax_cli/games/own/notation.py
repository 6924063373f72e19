"""Write the states and moves of a user's game as text, and read the moves that a person types.

A state is written by the game's `label` method.

Every move in this file is a string. The user's game may use any object as a move, but `UserRules`
replaces that object with its name, `str(move)`. The name is a `NamedMove`, which is a subclass of
`str`. A name may contain spaces, commas or brackets, as "(0, 1)" does.
"""

import re
from collections.abc import Hashable, Sequence

from minmax_cli.engine.notation import Notation, Options
from minmax_cli.errors import InputError
from minmax_cli.games.own.rules import NamedMove, UserRules
from minmax_cli.reading.pasted import COLOUR_CODE
from minmax_cli.text import escaped, excerpt

MOVE_SEPARATORS = " \t\n,;"
# Matches each place where a move could end in "0,1 1,1": a separator, or the end of the text.
POSSIBLE_END_OF_MOVE = rf"[{MOVE_SEPARATORS}]|\Z"
# Matches what a person may leave out when typing the move "('a', 1)": spaces, quotes and brackets.
OPTIONAL_PUNCTUATION = r"[\s'()\[\]]"

# The limits on a list of legal moves in a message.
MAX_MOVES_LISTED = 30
MAX_LIST_LENGTH = 200

# To choose how to write a probability, we look at this many moves of the same state.
MAX_PROBABILITIES_COMPARED = 50
# We write a probability as a fraction only if the fraction has at most this many characters.
MAX_FRACTION_LENGTH = 9


class UserNotation(Notation[Hashable, NamedMove]):
    """The notation that every user's game gets, built on its `label` and its moves' names."""

    game: UserRules
    move_help = "one of those that are listed"

    def position(self, state: Hashable) -> str:
        """Return the text that the user's game gives for the state, exactly as it is."""
        return self.game.label(state)

    def label(self, state: Hashable) -> str:
        """Return the same text for a terminal, without colour codes or other control characters."""
        text = re.sub(COLOUR_CODE, "", self.game.label(state))
        text = text.expandtabs().replace("\r\n", "\n").removesuffix("\n")
        return "\n".join(escaped(line) for line in text.split("\n"))

    def move(self, move: NamedMove) -> str:
        return str(move)

    def probability(self, state: Hashable, move: NamedMove) -> str:
        """Write a probability in the same style as the others at this state.

        If all the probabilities are whole percentages, they are written as decimals. Otherwise they
        are written as fractions. So 1/2 is written as 0.5 beside 0.25, but as 1/2 beside 1/3.
        """
        siblings = self.game.moves(state)[:MAX_PROBABILITIES_COMPARED]
        percentages = [100 * self.game.probability(state, sibling) for sibling in siblings]
        if any(percentage != int(percentage) for percentage in percentages):
            fraction = str(self.game.probability(state, move))
            if len(fraction) <= MAX_FRACTION_LENGTH:
                return fraction
        return super().probability(state, move)

    def read_move(self, state: Hashable, text: str) -> NamedMove:
        move = self._find_move(state, text)
        if move is None:
            raise InputError(f"{excerpt(text)} is not a legal move.\nMoves: {self.choices(state)}")
        return move

    def choices(self, state: Hashable) -> str:
        moves = self.game.moves(state)
        listed = f"{_separator_for(moves)} ".join(moves[:MAX_MOVES_LISTED])
        if len(moves) > MAX_MOVES_LISTED or len(listed) > MAX_LIST_LENGTH:
            return listed[:MAX_LIST_LENGTH] + " ..."
        return listed

    def _find_move(self, state: Hashable, text: str) -> NamedMove | None:
        """Return the legal move that the text names, or None.

        Letter case, spaces, quotes and brackets matter only if they tell two moves apart.
        """
        moves = self.game.moves(state)
        for simplify in (str.strip, _without_case_or_punctuation):
            matches = [move for move in moves if simplify(move) == simplify(text)]
            if len(matches) == 1:
                return matches[0]
        # Only an exact match can tell apart two names such as "a" and " a".
        return next((move for move in moves if move == text), None)

    def split_moves(self, state: Hashable, text: str) -> list[str]:
        """Split a list of moves into the text of each move.

        A move's name may itself contain separators. So at each step we take the longest piece of
        text that names a legal move.
        """
        move_texts = []
        text = text.lstrip(MOVE_SEPARATORS)
        while text:
            move_text = self._first_move_in(state, text)
            move_texts.append(move_text)
            move = self._find_move(state, move_text)
            if move is None:
                break  # `read_move` will report the illegal move.
            state = self.game.result(state, move)
            text = text.removeprefix(move_text).lstrip(MOVE_SEPARATORS)
        return move_texts

    def _first_move_in(self, state: Hashable, text: str) -> str:
        """Return the longest start of the text that is a legal move, or else the first word."""
        ends = [match.start() for match in re.finditer(POSSIBLE_END_OF_MOVE, text)]
        # Trying every end would be slow in a long text. So we skip the ends that are too far away.
        max_length = self._max_length_of_typed_move(state)
        for end in reversed(ends):
            if end <= max_length and self._find_move(state, text[:end]) is not None:
                return text[:end]
        return text[: ends[0]]

    def _max_length_of_typed_move(self, state: Hashable) -> int:
        """Return a limit on the number of characters that a person types for one move.

        A person may add spaces and brackets, and so type the move "0,1" as "( 0, 1 )". The limit is
        therefore twice the length of the longest name, plus a pair of brackets.
        """
        longest_name_length = max((len(move) for move in self.game.moves(state)), default=0)
        return 2 * longest_name_length + len("()")

    def join_moves(self, moves: Sequence[str]) -> str:
        return _separator_for(moves).join(moves)

    def vertex_name(self, state: Hashable, path: Sequence[str]) -> str:
        return self.join_moves(path) or "root"

    def restate(self, state: Hashable, options: Options) -> None:
        """Return None, which means that we cannot put the state into a command that we suggest.

        We could write the state only with the game's `label` method. The game's `read` method might
        not accept that text, so the command might not work.
        """


def _separator_for(moves: Sequence[str]) -> str:
    """Return a comma, or a semicolon if a move such as "(0, 1)" has a comma in its own name."""
    return ";" if any("," in move for move in moves) else ","


def _without_case_or_punctuation(name: str) -> str:
    return re.sub(OPTIONAL_PUNCTUATION, "", name).casefold()
