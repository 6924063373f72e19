"""From a POSITION, options and moves to a game that is ready to be searched."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from minmax_cli.core.errors import InputError, excerpt
from minmax_cli.core.notation import AnyNotation, Options, Reader, choose
from minmax_cli.core.rules import MAX, MIN, AnyGame, Player


class Registration(NamedTuple):
    module: str  # has `reader(options)`, and is imported only when it is wanted
    flags: tuple[str, ...]  # the options that apply, besides --turn
    characters: int  # the most that a position may take


GAMES = {
    "tictactoe": Registration("board.notation", ("--size", "-k", "--misere"), 20_000),
    "nim": Registration("nim.notation", ("--last-stone", "--merge-piles", "--payoff"), 1000),
    "tree": Registration("written.notation", ("--branching",), 32_000_000),
}
PLAYERS = {"x": MAX, "o": MIN, "max": MAX, "min": MIN}


class Setup(NamedTuple):
    """A game from the position given, with any moves that have been played since."""

    notation: AnyNotation
    states: tuple[Any, ...]  # the position given, then the state after each move
    moves: tuple[Any, ...] = ()
    notes: Sequence[str] = ()

    @property
    def game(self) -> AnyGame:
        return self.notation.game

    @property
    def state(self) -> Any:
        return self.states[-1]

    def after(self, move: Any) -> "Setup":
        state = self.game.result(self.state, move)
        return self._replace(states=(*self.states, state), moves=(*self.moves, move))

    def before(self, number: int) -> "Setup":
        """The game as it stood after that many moves."""
        return self._replace(states=self.states[: number + 1], moves=self.moves[:number])


# Sets up a position, or the usual start for None, given who moves there if its source says.
SetUp = Callable[[str | None, Player | None], Setup]


def table_widths(options: Options) -> Sequence[int]:
    """The numbers of a table's columns that one position may fill, if the game fixes them."""
    module = import_module(f"minmax_cli.games.{GAMES[options.game.lower()].module}")
    return module.table_widths(options) if hasattr(module, "table_widths") else ()


def reader(options: Options, moves: str | Sequence[str] = ()) -> SetUp:
    """Check the options once, and return the function that sets up a position under them."""
    registration = GAMES[choose("--game", options.game, list(GAMES))]
    for flag in options.given():
        if flag not in ("--game", "--turn", *registration.flags):
            owners = " or ".join(name for name, game in GAMES.items() if flag in game.flags)
            raise InputError(
                f"{flag} does not apply to --game {options.game}.\n"
                f"Leave it out, or use --game {owners}."
            )
    turn = None if options.turn is None else PLAYERS[choose("--turn", options.turn, list(PLAYERS))]
    module = import_module(f"minmax_cli.games.{registration.module}")
    read: Reader = module.reader(options)

    def set_up(text: str | None, stated_turn: Player | None) -> Setup:
        if turn and stated_turn == -turn:
            raise InputError(
                f"The row says that the other player moves, against --turn {options.turn}.\n"
                "Leave out --turn."
            )
        if text is not None and len(text) > registration.characters:
            raise InputError(
                f"The input is longer than the limit of {registration.characters:,} characters.\n"
                "Check the file and the --game. For one position a line, use `value --batch`."
            )
        notation, state, notes = read(text, turn or stated_turn)
        setup = Setup(notation, (state,), (), notes)
        return _play(setup, moves) if moves else setup

    return set_up


def _play(setup: Setup, moves: str | Sequence[str]) -> Setup:
    texts = setup.notation.split_moves(moves) if isinstance(moves, str) else moves
    for number, text in enumerate(texts, 1):
        if setup.game.is_leaf(setup.state):
            raise InputError(
                f"Move {number} of --moves, {excerpt(text)}, comes after the game has ended.\n"
                "Leave out that move and any after it."
            )
        try:
            setup = setup.after(setup.notation.read_move(setup.state, text))
        except InputError as error:
            raise InputError(f"Move {number} of --moves: {error}") from None
    return setup
