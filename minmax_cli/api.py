"""The Python API: `analyze` is `minmax value` as a function, and `draw` is `minmax tree`.

Both functions turn their keywords into the `Arguments` that the command line would build, and then
run the same code as the commands. They are safe to use in an ordinary program: they leave standard
output and the signal handlers alone, and may be called from several threads.

The file has four parts: the two functions, the `Figure` that `draw` returns, the conversion of
keywords, and the search for `analyze`.
"""

import copy
import io
import os
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from minmax_cli.cli.arguments import Arguments, search_depth
from minmax_cli.copying import copy_game
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import Engine, create_engine
from minmax_cli.engine.estimated_solution import create_solution
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.solution import Solution
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.game import Game
from minmax_cli.games.heuristics import (
    EvalOption,
    HeuristicChoice,
    heuristic_file,
    heuristic_or_default,
    require_heuristic,
)
from minmax_cli.games.registry import DEFAULT_FAMILY, game_file, set_up
from minmax_cli.games.registry import OPTIONS as GAME_OPTIONS
from minmax_cli.reading.data import check_nesting
from minmax_cli.reading.seeds import seeds_of
from minmax_cli.text import excerpt
from minmax_cli.value.report import (
    Analysis,
    MoveValue,
    PlayedMove,
    attach_html_renderer,
    build_analysis,
)

if TYPE_CHECKING:
    from minmax_cli.tree.annotation import Tree
    from minmax_cli.tree.request import TreeRequest

__all__ = ["Analysis", "Figure", "InputError", "MoveValue", "PlayedMove", "analyze", "draw"]

DEFAULT_TIME_LIMIT = 30
# The keywords of `draw` that say how the tree is shown. Together they are called the *view*.
VIEW_KEYWORDS = (
    "levels", "depth", "symmetry", "keep", "layout", "alpha_beta", "cut", "order", "eval", "show",
    "shapes", "bare", "title",
)  # fmt: skip
# Every keyword that `draw` accepts. GAME_OPTIONS holds the games' own options, such as `size`.
DRAW_KEYWORDS = {"game", "turn", "moves", "time_limit", *GAME_OPTIONS, *VIEW_KEYWORDS}
BOOLEAN_KEYWORDS = {"symmetry", "alpha_beta", "bare"} | {
    keyword for keyword, option in GAME_OPTIONS.items() if option.takes is bool
}
INTEGER_KEYWORDS = {keyword for keyword, option in GAME_OPTIONS.items() if option.takes is int}
# We take only this many items from a list option such as `take`, since an iterator may be endless.
MAX_OPTION_ITEMS = 1000
SVG_MIME_TYPE = "image/svg+xml"
HTML_MIME_TYPE = "text/html"

# Each thread keeps its latest `engine` and `solution` here. A program that analyses one position
# after another then reuses the engine's tables, which hold the positions that it has searched.
_thread_cache = threading.local()


def analyze(
    position: Any = None,
    *,
    moves: str | Iterable[object] = (),
    turn: str | Iterable[str] | None = None,
    game: str | Game[Any, Any] = "tictactoe",
    size: str | tuple[int, int] | None = None,
    k: int | None = None,
    misere: bool = False,
    zero_based: bool = False,
    one_based: bool = False,
    last_stone: str | None = None,
    take: str | Iterable[int] | None = None,
    merge_piles: bool = False,
    payoff: str | None = None,
    branching: int | str | Iterable[int] | None = None,
    random: int | str | None = None,
    cuts: int | None = None,
    players: int | None = None,
    unknown: str | None = None,
    bounds: str | Iterable[object] | None = None,
    depth: int | None = None,
    eval: EvalOption | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Analysis:
    """Find a position's value, the value of every move, and the minmax line of play.

    The *minmax line of play* is the sequence of moves when both players play their best.

    The position may be any text that the command line reads. It may also be made of lists, tuples,
    dicts or arrays. The keywords are the command line's options, and `size` may be (columns, rows).
    `game` may be an instance of your own subclass of `Game`.

    With `depth`, the search looks only that many moves ahead, and every value is an estimate.
    `eval` is the heuristic. It may be a name such as "lines", or a function of your own.

    Raises InputError, which is a ValueError, if the position, a move or an option cannot be used.

        >>> analyze([["X", "O", None], [None] * 3, [None] * 3]).winner
        'X'
        >>> analyze([2, 2, 1], game="nim").line
        ('3:1', '1:1', '2:2')
    """
    # No other variable exists yet, so `locals()` holds exactly the parameters above.
    arguments = _read_arguments(position, keywords=locals())
    if bounds is not None and unknown is None:
        raise InputError("In analyze, bounds needs unknown.\nGive unknown, or leave out bounds.")
    search = _read_search_settings(arguments, depth, eval)
    history = arguments.set_up()
    # A notebook shows an Analysis as HTML, and may ask for that HTML much later. By then the caller
    # may have changed their own game object, so the HTML is made from a copy of such a game.
    if isinstance(game, Game):
        render_html = partial(_set_up_and_render_html, arguments.copied(), search)
    else:
        render_html = partial(_render_html, history, search)
    return attach_html_renderer(build_analysis(_solve(history, search)), render_html)


def draw(position: Any = None, **options: Any) -> "Figure":
    """Return a position's tree as a Figure, which a notebook shows and `save` writes to a file.

    The keywords are those of `analyze`, and the options of `minmax tree` that say what is drawn.
    The figure keeps a copy of its arguments, so you may change your board afterwards.

        >>> print(draw([[3, 12], [2, 4]], game="tree", bare=True))
                3*
           ┏━━━━┹────┐
           3*        2
         ┏━┹──┐    ┌─┴──┐
         3*  12    2    4
    """
    unexpected = options.keys() - DRAW_KEYWORDS
    if unexpected:
        raise TypeError(f"draw() got an unexpected keyword argument {min(unexpected)!r}")
    return Figure(_read_arguments(position, options), _convert_options(options, VIEW_KEYWORDS))


class PythonArguments(Arguments):
    """The position, moves, game options and time limit of a Python call.

    Unlike on the command line, the position may be a list, and no progress is shown.
    """

    def set_up(self) -> History:
        """Read the position and play the given moves. A `History` holds both."""
        check_nesting(self.position)
        return set_up(self.position, self.moves, **self.options)

    def clock(self) -> Clock:
        return Clock(self.time_limit)

    def copied(self) -> "PythonArguments":
        """Return arguments that the caller's later changes cannot affect.

        Call `set_up` first, because it rejects a position that is too large to copy.
        """
        game = self.options["game"]
        if isinstance(game, Game):
            game = copy_game(game)
        elif game_file(self.options):
            # `game` is a path, and the caller may later change the working directory.
            game = os.path.abspath(game)
        return self._replace(
            position=copy.deepcopy(self.position),
            moves=copy.deepcopy(self.moves),
            options=self.options.changed(game=game),
        )


class Figure:
    """A tree that is ready to be shown or saved. As text, it is what `minmax tree` prints.

    A figure holds its arguments, and draws the tree from them whenever it is printed or saved. So
    it can be pickled, and several threads can save it at once. Only the output for a notebook is
    cached.
    """

    def __init__(self, arguments: PythonArguments, view: Options) -> None:
        self._arguments = arguments  # A copy replaces these arguments once they have been checked.
        self._view = view
        # `_read_request` checks all the arguments, and returns them as one object, the *request*.
        # We call it now, so that a wrong argument raises its error in `draw`, and not later when
        # the figure is shown.
        request = self._read_request(self._suitable_format())
        #: A *worksheet* is a tree whose values a student fills in. Several random seeds, as in
        #: random="1-30", make a set with one worksheet for each seed. This field is the size of
        #: that set, or None for an ordinary figure.
        self._sheet_count: int | None = None
        if request.view.has_several_seeds:
            self._sheet_count = 1 + len(request.other_seed_arguments)

        # `_read_request` has called `set_up`, so the position is not too large to copy.
        self._arguments = arguments.copied()
        if heuristic_file(view["eval"]):
            # `eval` is a path, and the caller may later change the working directory.
            self._view = view.changed(eval=os.path.abspath(view["eval"]))

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the figure to a file.

        The file's ending chooses the format, such as .svg, .png, .pdf, .html or .txt. Raises
        InputError if the tree is too large for that format, or was not solved in time.
        """
        from minmax_cli.tree.drawing import save

        request = self._read_request(path=os.fspath(path))
        with self._build_trees(request) as trees:
            save(trees, request.format, os.fspath(path))

    def __str__(self) -> str:
        if self._sheet_count is not None:
            return f"<A set of {self._sheet_count} pages. Save it as a PDF to see them.>"
        return self._render("text").rstrip("\n")

    def __repr__(self) -> str:
        # A debugger or a notebook calls this method without being asked, so it must not raise.
        try:
            return str(self)
        except InputError as error:
            return _cannot_show_message(error)

    def _repr_svg_(self) -> str | None:
        """Return the picture that a notebook shows, or None if there is no picture."""
        return self._notebook_output.get(SVG_MIME_TYPE)

    def _repr_mimebundle_(
        self, include: Collection[str] | None = None, **_others: object
    ) -> dict[str, str]:
        """Return what a notebook shows, by MIME type.

        If the figure is too large to draw, the result is a short message as plain text. With no
        such message, the notebook would fall back on `repr` and show the whole tree as text.

        IPython may list the types that it wants in `include`. If it wants neither SVG nor HTML,
        nothing is rendered.
        """
        if include and SVG_MIME_TYPE not in include and HTML_MIME_TYPE not in include:
            return {}
        return dict(self._notebook_output)

    @cached_property
    def _notebook_output(self) -> dict[str, str]:
        """Render the figure for a notebook once, and return the text for each MIME type."""
        format_name = self._suitable_format()
        # show="blank" makes a worksheet, which gets both a web page and a picture. The notebook
        # normally shows the page. It shows the picture where no script can run, such as in an
        # export to PDF.
        is_one_worksheet = self._view["show"] == "blank" and self._sheet_count is None
        output = {}
        try:
            if format_name == "svg" or (format_name == "html" and is_one_worksheet):
                output[SVG_MIME_TYPE] = self._render("svg")
            if format_name == "html":
                from minmax_cli.tree.web.writer import embed_in_notebook

                output[HTML_MIME_TYPE] = embed_in_notebook(self._render("html"))
        except InputError as error:
            # If only the web page failed, the picture can still be shown.
            if not output:
                output["text/plain"] = _cannot_show_message(error)
        return output

    def _suitable_format(self) -> str:
        """Return the name of a format that can show what the options ask for."""
        is_text_only_layout = self._view["layout"] in ("levels", "outline")
        if is_text_only_layout:
            return "text"
        # A web page lets the reader step through a search, or fill in a worksheet.
        is_interactive = self._view["show"] in ("steps", "blank")
        if is_interactive:
            return "html"
        has_several_seeds = bool(seeds_of(self._arguments.options["random"]))
        if has_several_seeds:
            # Several seeds make a set of worksheets, which needs a format with pages: PDF or TikZ.
            # The format serves only to check the options, and nothing is rendered in it. We choose
            # TikZ because the check for PDF fails unless an optional package is installed.
            return "tikz"
        return "svg"

    def _read_request(
        self, format_name: str | None = None, path: str | None = None
    ) -> "TreeRequest":
        """Check the figure's options, and turn them into a request for one format or file."""
        from minmax_cli.tree.request import read_request

        view = self._view
        if format_name == "text":
            # A figure must be printable even if its options were meant for a picture. Text has no
            # shapes for its vertices, so that option is dropped. layout="figure" puts the root at
            # the top, which may be too wide for the terminal, so that option is dropped too.
            view = view.changed(shapes=None)
            if view["layout"] == "figure":
                view = view.changed(layout=None)
        return read_request(self._arguments, view, format_name, path)

    def _render(self, format_name: str) -> str:
        from minmax_cli.tree.drawing import write_tree

        request = self._read_request(format_name)
        text = io.StringIO()
        with self._build_trees(request) as trees:
            write_tree(trees, request.format, text)
        return text.getvalue()

    @contextmanager
    def _build_trees(self, request: "TreeRequest") -> Iterator[list["Tree"]]:
        """Build and solve the trees. The time limit also covers the caller's `with` block."""
        from minmax_cli.tree.drawing import build_trees, solve_trees

        clock = self._arguments.clock()
        try:
            with request.history.game.timed_by(clock):
                trees = build_trees(request, clock)
                solve_trees(trees, request.format)
                yield trees
        except OutOfTimeError:
            raise InputError(
                "The tree was not drawn in time.\nAllow a longer time_limit."
            ) from None


def _cannot_show_message(error: InputError) -> str:
    message = f"This figure cannot be shown. {error}"
    # The error was written for the command line, so its advice may need translating into Python.
    mentions_a_flag = "--" in message
    if mentions_a_flag:
        message += "\nIn Python, write an option such as --levels 3 as the keyword levels=3."
    return message


# From Python's values to the command line's arguments.


def _read_arguments(position: Any, keywords: dict[str, Any]) -> PythonArguments:
    """Collect the position and the keywords that every command shares."""
    time_limit = keywords.get("time_limit", DEFAULT_TIME_LIMIT)
    _check_type("time_limit", time_limit, int | float, "a number of seconds")

    options = _convert_options(keywords, ["turn", *GAME_OPTIONS])
    game = keywords.get("game")
    if game != DEFAULT_FAMILY.name:
        # The option is set only for a game other than tic-tac-toe, which is the default. While it
        # is unset, a position such as "max(3,5)" can still imply a game of its own.
        options = options.changed(game=game)

    moves: Any = keywords.get("moves", ())
    _check_type("moves", moves, Iterable, "text or a list")
    if not isinstance(moves, str):
        moves = list(moves)
    return PythonArguments(position, file=None, moves=moves, options=options, time_limit=time_limit)


def _convert_options(keywords: dict[str, Any], names: Iterable[str]) -> Options:
    """Pick out the keywords with these names, and give each the type that Click would give it.

    `Options` is a dict that returns None for an option that was not given.
    """
    converted: dict[str, object] = {}
    for name in names:
        value = keywords.get(name)
        if value is None:
            continue
        if name in BOOLEAN_KEYWORDS:
            # `bool` is a subclass of `int`, so this check accepts True and False, and also 1 and 0.
            _check_type(name, value, int, "True or False")
            converted[name] = bool(value)
        elif name in INTEGER_KEYWORDS:
            _check_type(name, value, int, "a whole number")
            converted[name] = value
        elif name == "eval" and callable(value):
            converted[name] = value
        elif isinstance(value, Iterable) and not isinstance(value, str):
            # For example, size=(4, 3) becomes "4x3", and take=[1, 3] becomes "1,3".
            separator = "x" if name == "size" else ","
            converted[name] = separator.join(map(str, islice(value, MAX_OPTION_ITEMS)))
        else:
            converted[name] = str(value)
    return Options(**converted)


def _check_type(name: str, value: object, expected_type: Any, description: str) -> None:
    if not isinstance(value, expected_type):
        raise InputError(f"{name} cannot be {excerpt(repr(value))}.\nGive {description}.")


# Solving, for `analyze`.


class _SearchSettings(NamedTuple):
    """The keywords of `analyze` that say how to search."""

    time_limit: float
    depth: int | None
    heuristic: HeuristicChoice | None


def _read_search_settings(
    arguments: PythonArguments, depth: int | None, eval: EvalOption | None
) -> _SearchSettings:
    options = _convert_options({"depth": depth, "eval": eval}, ["depth", "eval"])
    # `depth` and `eval` cannot be combined with `players`, `unknown` or `bounds`.
    # `reject_special_trees` raises an error only if the caller gave one of those three.
    for given_keyword in options:
        arguments.reject_special_trees(f"--{given_keyword}")
    return _SearchSettings(
        arguments.time_limit, search_depth(options["depth"]), arguments.read_eval(options["eval"])
    )


def _solve(history: History, search: _SearchSettings) -> Solution:
    """Find every value that an Analysis reports, and keep the solution for `_render_html`."""
    heuristic = heuristic_or_default(search.heuristic, history.notation)
    if search.depth is not None:
        require_heuristic(heuristic, history.game)
    engine = _engine_for(history.game, search.time_limit)
    solution = create_solution(history, engine, heuristic, search.depth)
    _thread_cache.solution = solution
    solution.compute_all()
    return solution


def _engine_for(game: AnyRules, time_limit: float) -> Engine:
    """Return this thread's latest engine if it has the same game and limit, or else a new one."""
    engine: Engine | None = getattr(_thread_cache, "engine", None)
    if engine is None or engine.game is not game or engine.clock.seconds != time_limit:
        engine = create_engine(game, Clock(time_limit))
        _thread_cache.engine = engine
    engine.clock.restart()
    return engine


def _render_html(history: History, search: _SearchSettings) -> str:
    """Render the screen of `minmax value` for a notebook.

    An Analysis does not keep its engine, because the engine's tables may be large. So unless this
    analysis is the thread's latest one, its position has to be solved again.
    """
    from minmax_cli.value.screen import as_html

    solution = getattr(_thread_cache, "solution", None)
    if solution is None or solution.history is not history:
        solution = _solve(history, search)
    return as_html(solution)


def _set_up_and_render_html(arguments: PythonArguments, search: _SearchSettings) -> str:
    return _render_html(arguments.set_up(), search)
