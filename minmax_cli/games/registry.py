"""The games, and the way from a POSITION, options and moves to one that is set up."""

from collections.abc import Sequence
from functools import cache, reduce

from minmax_cli.core.errors import InputError
from minmax_cli.core.family import Family, Reader, Reading
from minmax_cli.core.history import History, PositionReader
from minmax_cli.core.options import PLAYERS, Options, flag_of
from minmax_cli.core.text import either, excerpt
from minmax_cli.core.values import Player
from minmax_cli.games import board, connect4, nim, own, written
from minmax_cli.reading.likeness import may_be_a_board

FAMILIES = {
    family.name: family for family in (board.FAMILY, nim.FAMILY, written.FAMILY, connect4.FAMILY)
}
USUAL = board.FAMILY
OPTIONS = {
    option.keyword: option for family in reversed(FAMILIES.values()) for option in family.options
}


def family_of(options: Options, text: str = "") -> Family:
    """The game that is named, or else the only one that could be meant, or else the usual one."""
    name = options["game"]
    if name is None:
        return next((family for family in FAMILIES.values() if family.claims(options, text)), USUAL)
    if own.FAMILY.claims(options, text):
        return own.FAMILY
    if str(name).lower() not in FAMILIES:
        raise InputError(
            f"--game cannot be {excerpt(str(name))}.\n"
            f"Use {either(FAMILIES)}, or FILE.py for a game of your own."
        )
    return FAMILIES[name.lower()]


def most_characters(options: Options) -> int:
    """How much of a file is worth reading, before its text has had a say in which game it is."""
    families = FAMILIES.values() if options["game"] is None else [family_of(options)]
    return max(family.characters for family in families)


def reader(options: Options, moves: str | Sequence[str] = ()) -> PositionReader:
    """Check the options once, and return the function that sets up a position under them."""
    turn = PLAYERS.get(str(options["turn"]).lower())

    @cache
    def reader_of(name: str) -> Reader:
        family = FAMILIES.get(name, own.FAMILY)
        _check(options, family)
        return family.reader(options)

    reader_of(family_of(options).name)

    def set_up(text: str | None, stated_turn: Player | None) -> History:
        family = family_of(options, text or "")
        if turn and stated_turn == -turn:
            raise InputError(
                f"The row says that the other player moves, against --turn {options['turn']}.\n"
                "Leave out --turn."
            )
        if text is not None and len(text) > family.characters:
            raise InputError(
                f"The input is longer than the limit of {family.characters:,} characters.\n"
                "Check the file and the --game. For one position a line, use `value --batch`."
            )
        try:
            reading = reader_of(family.name)(text, turn or stated_turn)
        except InputError as refusal:
            if not (text and set(options) <= {"turn"} and not may_be_a_board(text)):
                raise
            reading = _as_a_tree(reader_of(written.FAMILY.name), text, turn or stated_turn, refusal)
        notation, state, notes, played = reading
        history = reduce(History.after, played, History(notation, (state,), (), notes))
        return _play(history, moves) if moves else history

    return set_up


def _as_a_tree(read: Reader, text: str, turn: Player | None, refusal: InputError) -> Reading:
    """A text that is no board is a tree, if it is a well-formed one."""
    try:
        reading = read(text, turn)
    except InputError:
        raise refusal from None
    if reading.notation.game.is_leaf(reading.state):
        raise refusal
    note = "Read this as a written tree, since it is no board. --game tree says so outright."
    return reading._replace(notes=[note, *reading.notes])


def is_users_file(options: Options) -> bool:
    """Whether reading a position under these options would run a user's code."""
    return own.FAMILY.claims(options, "")


def _check(options: Options, family: Family) -> None:
    for keyword in options:
        if keyword in OPTIONS and not _takes(family, keyword):
            owners = either(name for name, other in FAMILIES.items() if _takes(other, keyword))
            advice = family.advice.get(keyword, f"Leave it out, or use --game {owners}.")
            raise InputError(
                f"{flag_of(keyword)} does not apply to --game {family.name}.\n{advice}"
            )
    if not family.reads_turn:
        options.choice("turn", *PLAYERS)


def _takes(family: Family, keyword: str) -> bool:
    return any(option.keyword == keyword for option in family.options)


def _play(history: History, moves: str | Sequence[str]) -> History:
    notation, notes = history.notation, list(history.notes)
    texts = notation.split_moves(history.state, moves, notes) if isinstance(moves, str) else moves
    read_move = notation.move_reader(history.state, texts, notes)
    history = history._replace(notes=notes)
    for number, text in enumerate(texts, 1):
        if history.game.is_leaf(history.state):
            raise InputError(
                f"Move {number} of --moves, {excerpt(text)}, comes after the game has ended.\n"
                "Leave out that move and any after it."
            )
        try:
            history = history.after(read_move(history.state, text))
        except InputError as error:
            raise InputError(f"Move {number} of --moves: {error}") from None
    return history
