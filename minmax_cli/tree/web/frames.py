"""Draw all the pictures of one tree as a single SVG element.

A web page shows one tree in many pictures, which we call *frames*:

- Frame 0 is the answer, which is the tree with its values.
- Frame 1 is the blank tree, which a student fills in.
- Each later frame is a *slide*, which shows the search after one more press of "Next".

Most parts of the drawing are the same in many frames. So each part is written once, with a list of
the frames that show it. For example, this number 12 is in frame 0 and in frames 5 to 9:

    <g data-frames="0 5-9"><text x="40" y="28">12</text></g>

`static/figure.js` reads those lists to show one frame at a time. Here, `Timeline` records how each
vertex changes from frame to frame, and `FrameWriter` turns a timeline into SVG.

Vertices are identified by number, and a `Numbering` gives the parent and the children of each. A
`Card` holds the text that is drawn for one vertex. A vertex's *window* is its α and β.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from typing import NamedTuple

from minmax_cli.tree.figures import svg
from minmax_cli.tree.figures.arrangement import Edge, edge_layer
from minmax_cli.tree.figures.blanks import Rectangle
from minmax_cli.tree.figures.measures import FONT_SIZE, PADDING, middle_to_baseline
from minmax_cli.tree.figures.text_room import WINDOW_LETTER_WIDTH
from minmax_cli.tree.picture import Card, Picture
from minmax_cli.tree.web.layouts import PageLayout, is_bent, shorten_window
from minmax_cli.tree.web.numbering import ROOT, Numbering
from minmax_cli.tree.web.walkthrough import Slide

ANSWER_FRAME = 0
BLANK_FRAME = 1
FIRST_SLIDE_FRAME = 2


class Look(NamedTuple):
    """How one vertex looks in some consecutive frames."""

    card: Card
    frames: range


class Timeline:
    """How each vertex of a tree looks in each frame, apart from its position."""

    def __init__(
        self,
        picture: Picture,
        numbering: Numbering,
        still_frames: Sequence[Sequence[Card]],
        slides: Sequence[Slide],
    ) -> None:
        """Record the frames.

        `still_frames` holds the cards of the answer, and then the cards of the blank tree. Each of
        the `slides` adds one more frame. A page that shows only the answer has just frame 0.
        """
        self.picture = picture
        self.frame_count = len(still_frames) + len(slides)

        # The answer and the blank tree set every card. A slide lists only cards that may change.
        changes = [dict(enumerate(cards)) for cards in still_frames]
        changes += [slide.changes for slide in slides]

        #: The looks of each vertex, in the order of their frames.
        self.looks: list[list[Look]] = [[] for _ in range(len(numbering))]
        # Only a vertex's value, α, β and highlighting may change from frame to frame. Everything
        # else, such as the vertex's name, comes from the vertex's card in `picture`.
        base_cards = picture.cards
        for frame, changed_cards in enumerate(changes):
            for number, card in changed_cards.items():
                self._start_look(number, _with_annotation(base_cards[number], card), frame)

        #: For each edge, the frames in which the edge is on the *search path*. That path leads from
        #: the root to the deepest vertex that the frame's slide mentions. An edge has the number of
        #: the vertex that it leads to.
        self.frames_on_search_path: dict[int, list[range]] = defaultdict(list)
        for frame, slide in enumerate(slides, FIRST_SLIDE_FRAME):
            for number in numbering.edges_to_root(slide.deepest):
                _add_frames(self.frames_on_search_path[number], range(frame, frame + 1))

    def _start_look(self, vertex: int, card: Card, frame: int) -> None:
        """End a vertex's present look at `frame`, and show `card` from there to the last frame."""
        looks = self.looks[vertex]
        if looks:
            previous = looks[-1]
            looks[-1] = Look(previous.card, range(previous.frames.start, frame))
        looks.append(Look(card, range(frame, self.frame_count)))


def _with_annotation(card: Card, annotated: Card) -> Card:
    """Return a copy of `card` that shows the value, α, β and highlighting of `annotated`."""
    return replace(
        card,
        value=annotated.value,
        # `window_history` lists the numbers that α and β have held. A long list is shortened.
        window_history=shorten_window(annotated),
        on_best_line=annotated.on_best_line,
        pruned=annotated.pruned,
        cut=annotated.cut,
        current=annotated.current,
    )


def _add_frames(ranges: list[range], later: range) -> None:
    """Add later frames to a list of ranges, and join them to the last range if they touch it."""
    if ranges and ranges[-1].stop == later.start:
        ranges[-1] = range(ranges[-1].start, later.stop)
    else:
        ranges.append(later)


class Parts:
    """The SVG elements of one vertex or one edge, each with the frames that it is in."""

    def __init__(self) -> None:
        self.drawing_order: list[str] = []
        self.frames: dict[str, list[range]] = {}

    def add(self, elements: Iterable[str], frames: range) -> None:
        """Record that `frames` show these elements. The elements are given in drawing order."""
        position = 0
        for element in elements:
            if element not in self.frames:
                # A new element is drawn straight after the element that precedes it in `elements`.
                self.drawing_order.insert(position, element)
                self.frames[element] = []
            position = self.drawing_order.index(element) + 1
            _add_frames(self.frames[element], frames)


class FrameWriter:
    """Writes the SVG of a tree for one size of screen. A `PageLayout` gives the positions."""

    def __init__(self, timeline: Timeline, layout: PageLayout, default_frame: int) -> None:
        """`default_frame` is the frame that a browser shows if it runs no script."""
        self._timeline = timeline
        self._layout = layout
        self._default_frame = default_frame
        #: Each edge, by the number of the vertex that it leads to. The root has no edge.
        self._edges = dict(enumerate(layout.arrangement.edges, start=ROOT + 1))

    def write(self, tree_number: int, layout_number: int) -> str:
        """Return the <svg> element. The script uses the two numbers to choose a figure to show."""
        arrangement = self._layout.arrangement
        # Until the script runs, only the first layout of the first tree is visible.
        is_first_figure = tree_number == 0 and layout_number == 0
        classes = "figure" if is_first_figure else "figure is-unused"
        width, height = arrangement.width, arrangement.height + PADDING // 2
        lines = [
            f'<svg class="{classes}" data-tree="{tree_number}" '
            f'data-layout="{layout_number}" '
            f'viewBox="0 0 {width} {height}" style="--width: {width}; --height: {height}" '
            f'role="img" aria-label="{escape(self._timeline.picture.title)}" {svg.TEXT_DEFAULTS}>',
            *(text for label in arrangement.level_labels for text in svg.draw_free_text(label)),
            *self._draw_search_path(),
            *self._draw_edges(),
            '<g class="vertices">',
            *self._draw_vertices(),
            "</g>",
            *self._draw_edge_targets(),
            "</svg>",
        ]
        return "\n".join(lines)

    def _draw_search_path(self) -> Iterator[str]:
        """Draw a band behind the edges from the root to the vertex that a slide is about."""
        for number, frames in self._timeline.frames_on_search_path.items():
            band = f'<polyline class="search-path" points="{_points(self._edges[number])}"/>'
            yield self._in_frames(band, frames)

    def _draw_edges(self) -> Iterator[str]:
        # Edges may overlap, so they are drawn in three *layers*: first the pruned edges, then the
        # ordinary edges, and last the path of best play. An edge may change its layer from one
        # frame to the next. So each key of `parts` is a layer and an edge's number.
        parts: dict[tuple[int, int], Parts] = defaultdict(Parts)
        for number, edge in self._edges.items():
            for card, frames in self._timeline.looks[number]:
                parts[edge_layer(card), number].add(svg.draw_edge(card, edge), frames)
        for layer, number in sorted(parts):
            style = ' class="bent"' if is_bent(self._edges[number]) else ""
            yield f'<g data-vertex="{number}"{style}>{self._write_parts(parts[layer, number])}</g>'

    def _draw_vertices(self) -> Iterator[str]:
        picture = self._timeline.picture
        for number, box in enumerate(self._layout.arrangement.boxes):
            parts = Parts()
            for card, frames in self._timeline.looks[number]:
                elements = list(svg.draw_vertex(picture, box._replace(card=card)))
                # In the blank tree, each vertex with children gets input boxes.
                if frames.start == BLANK_FRAME and card.children:
                    elements += _draw_input_boxes(self._layout.input_boxes(number))
                parts.add(elements, frames)
            yield f'<g data-vertex="{number}">{self._write_parts(parts)}</g>'

    def _draw_edge_targets(self) -> Iterator[str]:
        """Draw an invisible wide line on each edge, which a student clicks to cut the edge."""
        # `has_windows` is true if the page shows α and β. Without alpha-beta there are no cuts.
        if not self._timeline.picture.has_windows:
            return
        targets = []
        for number, edge in self._edges.items():
            # An edge with corners overlaps its siblings' edges until its last straight stretch. The
            # target covers only that stretch, so that a click cannot mean two edges.
            stretch = _points(edge._replace(points=edge.points[-2:]))
            targets.append(
                f'<polyline class="edge-target" data-edge="{number}" points="{stretch}"/>'
            )
        yield self._in_frames("".join(targets), [range(BLANK_FRAME, BLANK_FRAME + 1)])

    def _write_parts(self, parts: Parts) -> str:
        """Write the elements in order. Neighbours that are in the same frames share a <g>."""
        runs = groupby(parts.drawing_order, key=lambda element: parts.frames[element])
        return "".join(self._in_frames("".join(elements), frames) for frames, elements in runs)

    def _in_frames(self, elements: str, frames: Sequence[range]) -> str:
        """Return the elements in a group that is shown only in these frames."""
        is_in_every_frame = len(frames[0]) == self._timeline.frame_count
        if is_in_every_frame:
            return elements
        listed = " ".join(_range_text(each) for each in frames)
        hidden = "" if any(self._default_frame in each for each in frames) else " hidden"
        return f'<g data-frames="{listed}"{hidden}>{elements}</g>'


def _draw_input_boxes(areas: Sequence[Rectangle]) -> Iterator[str]:
    """Draw the outline of each input box of a vertex.

    The first box is for the value. Any others are for α and β, and get their letter on the left.
    """
    for letter, area in zip(["", "α", "β"], areas, strict=False):
        left, top, width, height = area
        place = f'x="{left:g}" y="{top:g}" width="{width}" height="{height}"'
        yield f'<rect class="box-outline" {place}/>'
        if letter:
            baseline = top + height / 2 + middle_to_baseline(FONT_SIZE)
            yield f'<text x="{left - WINDOW_LETTER_WIDTH / 2:g}" y="{baseline:g}">{letter}</text>'


def _points(edge: Edge) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in edge.points)


def _range_text(frames: range) -> str:
    return str(frames[0]) if len(frames) == 1 else f"{frames[0]}-{frames[-1]}"
