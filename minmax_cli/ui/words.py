"""Put values, players, moves and results into words.

Every screen and figure uses these functions, so they all say the same thing in the same way. Most
of the functions take the game's `Notation`, which knows the names of its players and moves.

In a game such as tic-tac-toe, the value +1, 0 or -1 stands for a win, a draw or a loss. Max is the
number +1 and Min is -1, so `sign(value)` is the player who wins. In other games a value is a
*score*, which is an amount such as 12.

A *written tree* is a tree that the user has typed in, such as `max(3,12)`. Its vertices have names
but its moves do not, so `notation.moves_have_names` is False.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from minmax_cli.engine.notation import AnyNotation, Notation
from minmax_cli.engine.solver import Ending
from minmax_cli.engine.steps import Bound, Path
from minmax_cli.engine.values import Compound, as_text, sign
from minmax_cli.game import AnyState, Move, Player, State, Value
from minmax_cli.text import count, escaped, join_words

# The text for a value that was not proved in time.
UNKNOWN = "?"
# The letter that marks a heuristic's estimate, as in "h=3".
ESTIMATE = "h"
# The space for an answer on a worksheet.
BLANK = "___"
# `expectation_formula` writes at most this many terms.
MAX_TERMS_IN_A_SUM = 12
# The *line of play* is the path that best play takes. It branches at a *chance vertex*, where a
# random event such as the roll of a die comes next. This sentence in a legend tells the user why.
CHANCE_LEGEND_SENTENCE = (
    "Chance makes no choice, so the line of play continues to each of its children."
)


class Signs(NamedTuple):
    """The mathematical symbols that a screen or a file format can show."""

    alpha: str = "α"
    beta: str = "β"
    at_least: str = "≥"
    at_most: str = "≤"
    infinity: str = "∞"
    times: str = "×"
    #: How the value 0 is written next to a board. In a terminal, a bare 0 looks like the mark O.
    zero: str = "=0"


SIGNS = Signs()
# For a stream that can encode only ASCII.
PLAIN_SIGNS = Signs(
    alpha="alpha", beta="beta", at_least=">=", at_most="<=", infinity="inf", times="x"
)
# A figure draws its marks as shapes, so a bare 0 is clear there.
FIGURE_SIGNS = Signs(zero="0")


# Values.


def number(notation: AnyNotation, value: Value | None, signs: Signs = SIGNS) -> str:
    """Write a value. A win for Max has a plus sign, as in "+1", but a score has none."""
    if value is None:
        return UNKNOWN
    if isinstance(value, float):
        # Finite values are exact integers or fractions, so a float is always infinite.
        return ("+" if value > 0 else "-") + signs.infinity
    if sign(value) > 0 and not notation.game.is_score(value):
        return "+" + as_text(value)
    return as_text(value)


def number_on_board(notation: AnyNotation, value: Value | None) -> str:
    """Write a value that stands on or under a board, where a bare 0 would look like the mark O."""
    return SIGNS.zero if value == 0 else number(notation, value)


def mark_bound_or_estimate(text: str, bound: Bound | None, estimated: bool, signs: Signs) -> str:
    """Mark a number that is not an exact value: "≤2" is a bound, and "h=+1" is an estimate."""
    if bound is Bound.LOWER:
        relation = signs.at_least
    elif bound is Bound.UPPER:
        relation = signs.at_most
    else:
        relation = "=" if estimated else ""
    prefix = ESTIMATE if estimated else ""
    return prefix + relation + text


def payoff_noun(notation: AnyNotation, value: Value, ending: Ending | None) -> str:
    """Return "payoff" or "expected payoff" for a score, and "" for a win, draw or loss.

    If the line of play reaches a chance vertex, the value is an average, and so it is always an
    "expected payoff". `ending` says where that line ends, and is None if that is not known.
    """
    may_depend_on_chance = ending is None and notation.game.traits.has_chance
    if ending is Ending.CHANCE or may_depend_on_chance:
        return "expected payoff"
    return "payoff" if notation.game.is_score(value) else ""


def outcome(
    notation: AnyNotation, value: Value | None, distance: int | None, ending: Ending | None
) -> str:
    """Say what a value means, such as "O wins in 2 moves", "draw" or "payoff 2".

    `distance` is the number of moves until the game ends, if that is known.
    """
    if value is None:
        return "not proved"
    if noun := payoff_noun(notation, value, ending):
        return f"{noun} {number(notation, value)}"
    is_draw = not value
    if is_draw:
        return "draw by endless play" if ending is Ending.REPETITION else "draw"
    winner = notation.player(sign(value))
    if distance:
        return f"{winner} wins in {count(distance, 'move')}"
    return f"{winner} wins"


def short_outcome(
    notation: AnyNotation, value: Value | None, distance: int | None, ending: Ending | None
) -> str:
    """Say what a value means in a column of a table, such as "O wins in 2".

    Return "" for a score, because the table already shows the number.
    """
    if value is not None and payoff_noun(notation, value, ending):
        return ""
    meaning = outcome(notation, value, distance=None, ending=ending)
    is_a_win = bool(value)
    if is_a_win and distance:
        return f"{meaning} in {distance:,}"
    return meaning


def tie_break_sentence(notation: AnyNotation, state: AnyState, value: Value) -> str:
    """Say why a move can have the same value as a best move, and yet not be best itself."""
    mover_wins = notation.game.turn(state) == sign(value)
    return "A faster win is better." if mover_wins else "A slower loss is better."


def expectation_formula(
    notation: AnyNotation,
    state: AnyState,
    expected_value: Value,
    child_values: Sequence[Value],
    signs: Signs,
) -> str:
    """Write out the value of a chance vertex as a sum, such as "0.5 × 4 + 0.5 × (-2) = 1"."""
    children = zip(notation.game.moves(state), child_values, strict=True)
    terms = []
    for move, value in islice(children, MAX_TERMS_IN_A_SUM):
        # A `Compound` is a value with several parts, such as the formula 2x+1.
        needs_brackets = isinstance(value, Compound) or value < 0
        factor = f"({as_text(value)})" if needs_brackets else as_text(value)
        terms.append(f"{notation.probability(state, move)} {signs.times} {factor}")
    if len(child_values) > MAX_TERMS_IN_A_SUM:
        terms.append("...")
    return f"{' + '.join(terms)} = {as_text(expected_value)}"


# Finished games.


def result(notation: AnyNotation, state: AnyState) -> str:
    """Say how a finished game came out, such as "X wins", "draw" or "payoff 2"."""
    payoff = notation.game.payoff(state)
    if notation.game.is_score(payoff):
        return f"payoff {number(notation, payoff)}"
    winner = notation.game.winner(state)
    return f"{notation.player(winner)} wins" if winner else "draw"


def game_over_sentence(notation: AnyNotation, state: AnyState) -> str:
    """Say how a game ended, such as "The game is over: X has won."

    If the state is not a leaf, the game ended because a position was repeated.
    """
    if not notation.game.is_leaf(state):
        return "The game is over: it is a draw, because this position has appeared three times."
    if notation.game.is_score(notation.game.payoff(state)):
        verdict = result(notation, state)
    elif winner := notation.game.winner(state):
        verdict = f"{notation.player(winner)} has won"
    else:
        verdict = "it is a draw"
    if reason := notation.ending(state):
        return f"The game is over: {verdict}, as {reason}."
    return f"The game is over: {verdict}."


def game_over_with_value(notation: AnyNotation, leaf: AnyState) -> str:
    """Say how a game ended, and give the value unless that sentence already has the number."""
    sentence, payoff = game_over_sentence(notation, leaf), notation.game.payoff(leaf)
    if notation.game.is_score(payoff):
        return sentence
    return f"{sentence} The value is {number(notation, payoff)}."


# Moves.


def move_with_player(notation: Notation[State, Move], state: State, move: Move) -> str:
    """Write the player and then the move: "X b2", or in a written tree "Max to B"."""
    mover = notation.mover(state)
    if notation.moves_have_names:
        return f"{mover} {notation.move(move)}"
    return f"{mover} to {on_one_line(notation, notation.game.result(state, move))}"


def action_with_player(notation: Notation[State, Move], state: State, move: Move) -> str:
    """Write the player and then the move, in words if possible: "Max takes 1 from pile 3"."""
    if action := notation.describe_move(move):
        return f"{notation.mover(state)} {action}"
    return move_with_player(notation, state, move)


def move_sentence(notation: Notation[State, Move], state: State, move: Move, unproved: bool) -> str:
    """Announce a move, as in "X plays b2."

    `unproved` means that the computer's search ended before it was sure of the move.
    """
    remark = " (unproved)" if unproved else ""
    mover, action = notation.mover(state), notation.describe_move(move)
    if not action:
        return f"{mover} plays {notation.move_label(state, move)}{remark}."
    position_after = on_one_line(notation, notation.game.result(state, move))
    return f"{mover} {action}, leaving {position_after}{remark}."


def move_with_meaning(notation: Notation[State, Move], state: State, move: Move) -> str:
    """Name a move in a sentence, and explain the name if needed: "3:1 (takes 1 from pile 3)"."""
    name, action = notation.move_label(state, move), notation.describe_move(move)
    return f"{name} ({action})" if action else name


def renumbering_note(notation: Notation[State, Move], moves: Iterable[tuple[State, Move]]) -> str:
    """Return the game's warning if any of these moves renames later moves, or else "".

    In Nim, for example, emptying a pile gives the later piles new numbers. Each move comes with the
    state that it is played in.
    """
    for state, move in moves:
        if note := notation.renumbering_note(state, move):
            return note
    return ""


def undo_sentence(notation: Notation[State, Move], moves: Sequence[Move]) -> str:
    """Say which moves an undo took back."""
    if not moves:
        return "You have no move to take back."
    return f"Took back {' and '.join(map(notation.move, moves))}."


# Players.


def player_with_role(notation: AnyNotation, player: Player) -> str:
    """Name a player and their *role*, which is Max or Min, as in "X (Max)".

    A player who is called Max is just "Max".
    """
    name = notation.player(player)
    role = Notation.players[player]  # The base class has the default names, "Max" and "Min".
    return name if name == role else f"{name} ({role})"


def mover_with_role(notation: AnyNotation, state: AnyState) -> str:
    """Name the player to move and their role. With more than two players, there are no roles."""
    player = notation.game.turn(state)
    name = notation.mover(state)
    # With --players, each player maximises their own payoff, so `turn` gives MAX for everyone.
    # `name` is then the player's own name, which differs from the usual name for MAX.
    is_one_of_many_players = name != notation.player(player)
    return name if is_one_of_many_players else player_with_role(notation, player)


def shape_legend(shapes: Mapping[Player, str]) -> str:
    """Explain the shapes in a picture, as in "Max moves at a square and Min at a circle."."""
    clauses: list[str] = []
    for player, role in Notation.players.items():
        if player in shapes:
            verb = "at" if clauses else "moves at"
            clauses.append(f"{role} {verb} {shapes[player]}")
    return f"{join_words(clauses, 'and')}."


# Positions and trees.


def on_one_line(notation: AnyNotation, state: AnyState) -> str:
    """Write a state on one line.

    We prefer the state's *label*, which is the text that a drawn tree shows for it, and join the
    label's lines with slashes. A state with no label is written as a position such as
    "X.O/.X./..O", or in a written tree as the vertex's name.
    """
    text = notation.label(state)
    if not text:
        text = (
            notation.position(state)
            if notation.moves_have_names
            else notation.vertex_name(state, ())
        )
    if not text:
        return "root"
    return escaped(text.replace("\n", "/"))


def vertex_in_sentence(notation: AnyNotation, state: AnyState, path: Path) -> str:
    """Name a vertex in a sentence. The name 3 becomes "vertex 3", so it is not read as a value."""
    name = notation.vertex_name(state, path)
    if name[0].isdigit() and not notation.moves_have_names:
        return f"vertex {name}"
    return name


def unusual_rules(notation: AnyNotation) -> list[str]:
    """Return a list with one sentence about the rules, or an empty list for the usual rules."""
    return [] if notation.usual_rules else [notation.rules()]


def keep_needs_proof_message(keep: str) -> str:
    """Say why --keep, which hides some moves of a tree, cannot be applied to a vertex yet."""
    return f"--keep {keep} needs the values of the children, which are not proved yet."
