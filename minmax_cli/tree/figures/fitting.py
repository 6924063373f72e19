"""Make a tree as large as possible on a page of a fixed size, such as a slide or a sheet of paper.

`sheets.py` and `slides.py` call `fit_tree`. It tries three layouts, starting with the simplest:

1. *Upright* has the root at the top, and each level in one row.
2. *Sideways* has the root at the left.
3. *Stacked* has the root at the top, and the last level in several short rows.

`fit_tree` takes the first layout that can be drawn nearly as large as any other. If it takes the
upright layout, it then spreads the vertices over whatever room is left.

The enum `Layout` is the user's choice with --layout, which limits the layouts that we try. FIGURE
allows only upright, SIDEWAYS allows only sideways, and AUTO allows all three.

A *zoom* is the factor by which a tree is enlarged. Sizes are in pixels unless their names say
otherwise.
"""

from collections.abc import Collection
from typing import NamedTuple

from minmax_cli.tree.figures.arrangement import Arrangement
from minmax_cli.tree.figures.boxes import Point
from minmax_cli.tree.figures.measures import PIXELS_PER_POINT
from minmax_cli.tree.figures.sideways import arrange_sideways
from minmax_cli.tree.figures.stacked import arrange_stacked
from minmax_cli.tree.figures.upright import arrange_upright
from minmax_cli.tree.geometry import Size
from minmax_cli.tree.picture import Picture
from minmax_cli.tree.view import Layout

# A simpler layout is preferred if its zoom is at least this fraction of the largest zoom.
NEARLY_AS_LARGE = 0.85
# We try the stacked layout only if the last level has more vertices than this.
MAX_LEAVES_IN_ONE_ROW = 32
# The numbers of vertices that we try to put in each short row of the stacked layout.
STACKED_ROW_LENGTHS = 4, 2


class Paper(NamedTuple):
    """The size of a page without its margin, and the width of that margin."""

    width: int
    height: int
    margin: int


def _paper(width_in_points: int, height_in_points: int, margin: int) -> Paper:
    width = int(width_in_points * PIXELS_PER_POINT) - 2 * margin
    height = int(height_in_points * PIXELS_PER_POINT) - 2 * margin
    return Paper(width, height, margin)


# A sheet is as wide as A4 and as tall as Letter, so that it prints on either without scaling.
PORTRAIT = _paper(595, 792, margin=32)
LANDSCAPE = _paper(792, 595, margin=32)
SLIDE = _paper(720, 405, margin=8)


class Fit(NamedTuple):
    """An arrangement, with the place and the scale at which it fills a page."""

    arrangement: Arrangement
    #: Where the arrangement's top left corner is on the page.
    origin: Point
    zoom: float


class _Candidate(NamedTuple):
    """A layout that `fit_tree` may choose."""

    arrangement: Arrangement
    is_upright: bool = False
    #: A vertex's *window* is its α and β. This field lists the levels of an upright layout that
    #: have their windows below the vertices.
    windows_below: Collection[int] = ()


def fit_tree(picture: Picture, option: Layout, paper: Paper, top: int, max_zoom: float) -> Fit:
    """Fit a picture into the part of the page that is below the height `top`."""
    room = Size(paper.width, max(paper.height - top, 1))

    def zoom_of(candidate: _Candidate) -> float:
        arrangement = candidate.arrangement
        return min(room.width / arrangement.width, room.height / arrangement.height, max_zoom)

    candidates = _candidates(picture, option, room.width)
    acceptable_zoom = _smallest_acceptable_zoom(max(map(zoom_of, candidates)))
    chosen = next(candidate for candidate in candidates if zoom_of(candidate) >= acceptable_zoom)

    zoom, arrangement = zoom_of(chosen), chosen.arrangement
    if chosen.is_upright:
        fill = Size(int(room.width / zoom), int(room.height / zoom))
        arrangement = arrange_upright(picture, windows_below=chosen.windows_below, fill=fill)
    left = (room.width - zoom * arrangement.width) / 2
    return Fit(arrangement, (round(left), top), zoom)


def _smallest_acceptable_zoom(largest_zoom: float) -> float:
    """Return the zoom that a simpler layout must reach to be chosen over the largest layout."""
    if largest_zoom <= 1:
        # Even the largest layout does not enlarge the text, so we accept nothing smaller.
        return largest_zoom
    # A simpler layout may be a little smaller, but its text must have at least the usual size.
    return max(NEARLY_AS_LARGE * largest_zoom, 1)


def _candidates(picture: Picture, option: Layout, width: int) -> list[_Candidate]:
    """Return the layouts that the option --layout allows, with the simplest first."""
    inner_levels = len(picture.levels) - 1
    # α and β usually go beside a vertex. Moving them below the vertex saves width. Each choice
    # lists the levels on which they are moved.
    window_choices: list[Collection[int]] = [()]
    choice_for_stacked: Collection[int] = ()
    is_alpha_beta = picture.max_window_changes > 0
    if is_alpha_beta:
        every_inner_level = range(inner_levels)
        # The lowest inner level is the most crowded, so moving only its α and β may be enough.
        lowest_inner_level = [inner_levels - 1]
        window_choices += [every_inner_level, lowest_inner_level]
        choice_for_stacked = lowest_inner_level

    candidates = []
    if option in (Layout.AUTO, Layout.FIGURE):
        for levels in window_choices:
            upright = arrange_upright(picture, windows_below=levels)
            candidates.append(_Candidate(upright, is_upright=True, windows_below=levels))
    if option in (Layout.AUTO, Layout.SIDEWAYS):
        candidates.append(_Candidate(arrange_sideways(picture, width)))
    if option is Layout.AUTO and len(picture.levels[-1]) > MAX_LEAVES_IN_ONE_ROW:
        for row_length in STACKED_ROW_LENGTHS:
            stacked = arrange_stacked(picture, row_length, windows_below=choice_for_stacked)
            candidates.append(_Candidate(stacked))
    return candidates
