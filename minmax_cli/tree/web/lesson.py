"""Gather everything that a web page needs for one tree.

The page has three tabs:

- "Answer" shows the tree with its values.
- "Step through" shows how the answer is reached, with a `Slide` for each press of "Next".
- "Practise" shows the *blank tree*, in which a student types the values into input boxes. For
  alpha-beta, the student also clicks a button on each edge that is cut.

Each tab needs its own kind of `Tree`: one with values, one with a recorded search, or a blank one.
`build_lesson` is given only one `Tree`. It builds the other kinds from `tree.partial_tree`, which
holds the vertices to draw, without their values.

`tree.view` holds the user's options. A `Picture` has a `Card` of text for each vertex of a tree.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from minmax_cli.tree import captions
from minmax_cli.tree.annotation import SearchedTree, Tree, UnsolvedTree, ValuedTree
from minmax_cli.tree.figures.blanks import Rectangle
from minmax_cli.tree.figures.legend import figure_caption, shape_legend
from minmax_cli.tree.picture import Card, Medium, Picture, build_picture
from minmax_cli.tree.view import Show
from minmax_cli.tree.web import practice, walkthrough
from minmax_cli.tree.web.backing_up_questions import backing_up_questions
from minmax_cli.tree.web.frames import Timeline
from minmax_cli.tree.web.layouts import PageLayout, choose_layouts
from minmax_cli.tree.web.numbering import Numbering
from minmax_cli.tree.web.practice import Question, Topic
from minmax_cli.tree.web.search_questions import SearchQuestions
from minmax_cli.tree.web.walkthrough import Slide
from minmax_cli.ui import words

# The order in which `PageLayout.input_boxes` returns a vertex's input boxes.
TOPICS_OF_INPUT_BOXES = Topic.VALUE, Topic.ALPHA, Topic.BETA
CUT_BUTTON_SIZE = 22


class Lesson(NamedTuple):
    """Everything that a web page shows for one tree."""

    #: How each vertex looks in the answer, in the blank tree, and on each slide.
    timeline: Timeline
    #: The first layout is for a wide screen. There may be a second one, for a phone.
    layouts: list[PageLayout]
    #: The paragraphs below the answer.
    caption: list[str]
    #: The slides of the tab "Step through". The list is empty if the page has only the figure.
    slides: Sequence[Slide] = ()
    #: The data for the tab "Practise", or None. It is the `Exercise` of `static/common.js`.
    exercise: dict[str, Any] | None = None


class _LessonParts(NamedTuple):
    """A tree's answer, with the slides that reach that answer and the questions about it."""

    answer: Tree
    answer_picture: Picture
    #: The picture as it is on the last slide. The page is laid out for this picture.
    last_picture: Picture
    numbering: Numbering
    slides: list[Slide]
    questions: list[Question]


def build_lesson(tree: Tree) -> Lesson:
    """Build the lesson for a tree. It may be any kind of `Tree`, with or without values."""
    hides_values = tree.view.show is Show.NONE
    # A tree is incomplete if some of its values were not proved.
    if hides_values or tree.incomplete or not tree.children(tree.root):
        # There is no search to step through or to practise.
        return _figure_alone(tree)

    # The sentences on the slides refer to the vertices by name, and --bare would hide those names.
    # So this copy has --bare turned off.
    partial_tree = tree.partial_tree.with_changes(show=Show.STEPS, bare=False)
    blank_tree = UnsolvedTree(partial_tree.with_changes(show=Show.BLANK, is_web_practice=True))
    blank_cards = _build_picture(blank_tree).cards

    # A value is *plain* if it is a single number. With --players, a value has a payoff for each
    # player, as in (1, 2, 6). With --unknown, a value may be a formula, such as 2x+1.
    if tree.game.traits.has_plain_values:
        parts = _parts_from_search(tree, SearchedTree(partial_tree))
    else:
        parts = _parts_from_backing_up(ValuedTree(partial_tree), blank_cards)

    picture = parts.last_picture
    caption, notes = [], []
    if tree.view.bare:
        # --bare still removes the labels of the levels, the caption and the notes.
        picture = picture._replace(level_labels=[[] for _ in picture.levels])
    else:
        caption = _caption(parts.answer, parts.answer_picture)
        notes = [*shape_legend(picture), *captions.summary(blank_tree, words.SIGNS)]

    layouts = choose_layouts(picture, tree.view.layout, has_input_boxes=True)
    exercise = {
        "instructions": [_instructions(tree, layout, notes) for layout in layouts],
        "parents": parts.numbering.parents,
        # The page offers buttons that type ∞ if an answer may need that sign.
        "needs_infinity": _may_need_infinity(picture, blank_cards),
        "questions": [_question_data(question, layouts) for question in parts.questions],
    }
    answer_and_blank_cards = [parts.answer_picture.cards, blank_cards]
    timeline = Timeline(picture, parts.numbering, answer_and_blank_cards, parts.slides)
    return Lesson(timeline, layouts, caption, parts.slides, exercise)


def _parts_from_search(tree: Tree, search: SearchedTree) -> _LessonParts:
    """Follow the steps of minmax or alpha-beta. `search` is a recorded search of `tree`."""
    picture = _build_picture(search)
    answer: Tree
    if tree.view.alpha_beta:
        # The answer is the finished search itself, because it must show the cuts and the bounds.
        answer = search
        answer_picture = picture
    else:
        answer = _with_exact_values(tree)
        answer_picture = _build_picture(answer)
    numbering = Numbering(search)
    slides = list(walkthrough.search_slides(search, numbering))
    questions = list(SearchQuestions(search, numbering, slides))
    return _LessonParts(
        answer=answer,
        answer_picture=answer_picture,
        last_picture=picture,
        numbering=numbering,
        slides=slides,
        questions=questions,
    )


def _parts_from_backing_up(answer: ValuedTree, blank_cards: Sequence[Card]) -> _LessonParts:
    """*Back up* the values: find each vertex's value from its children's values.

    Each slide does one vertex. We use this method for values that are not plain numbers, because no
    search is recorded for such values.
    """
    # A vertex's *window* is its α and β. Without a search there are no windows, so the picture must
    # not show any, or keep room for any.
    picture = _build_picture(answer)._replace(has_windows=False, max_window_changes=0)
    numbering = Numbering(answer)
    slides = list(walkthrough.backing_up_slides(answer, numbering, blank_cards, picture.cards))
    questions = list(backing_up_questions(answer, numbering, slides))
    return _LessonParts(
        answer=answer,
        answer_picture=picture,
        last_picture=picture,
        numbering=numbering,
        slides=slides,
        questions=questions,
    )


def _figure_alone(tree: Tree) -> Lesson:
    """Build a lesson that has only the tab "Answer", with no steps and no practice."""
    if tree.view.show is Show.BLANK:
        # This page has no input boxes to fill in, so it shows the values instead.
        tree = _with_exact_values(tree)
    picture = _build_picture(tree)
    timeline = Timeline(picture, Numbering(tree), [picture.cards], slides=[])
    layouts = choose_layouts(picture, tree.view.layout, has_input_boxes=False)
    return Lesson(timeline, layouts, figure_caption(tree, picture))


def _caption(answer: Tree, picture: Picture) -> list[str]:
    """Return the figure's caption, with the root's choice and any explanation of the moves."""
    caption = figure_caption(answer, picture)
    # `figure_caption` may not explain how a move is written, because a printed figure of Nim has
    # no moves on its edges. A web page does show the moves, so we add the explanation.
    additions = [
        *captions.explain_move_names(answer),
        *captions.chosen_move_sentences(answer, words.SIGNS),
    ]
    return caption + [sentence for sentence in additions if sentence not in caption]


def _build_picture(tree: Tree) -> Picture:
    return build_picture(tree, words.FIGURE_SIGNS)._replace(medium=Medium.WEB_PAGE)


def _with_exact_values(tree: Tree) -> ValuedTree:
    return ValuedTree(tree.partial_tree.with_changes(show=Show.VALUES))


def _may_need_infinity(picture: Picture, blank_cards: Sequence[Card]) -> bool:
    if picture.has_windows:
        # The page asks for α and β, which start at -∞ and +∞.
        return True
    # Otherwise an answer can be infinite only if a leaf's payoff is infinite.
    return any(words.SIGNS.infinity in card.value for card in blank_cards)


def _instructions(tree: Tree, layout: PageLayout, notes: Sequence[str]) -> list[str]:
    """Return two paragraphs: the task, and then the details with the notes on the tree."""
    # The wording of the task depends on the layout. If siblings share one row, it can simply say
    # "from left to right". Otherwise it must add "from top to bottom".
    task, *details = practice.instructions(tree, layout.may_split_siblings)
    return [task, " ".join([*details, *notes])]


def _question_data(question: Question, layouts: Sequence[PageLayout]) -> dict[str, Any]:
    """Return a question as the page's JavaScript reads it, with its place in each layout."""
    data = question._asdict()
    del data["topic"]
    data["accepted"] = question.accepted._asdict() if question.accepted else None
    data["places"] = [_place(question, layout) for layout in layouts]
    return data


def _place(question: Question, layout: PageLayout) -> Rectangle:
    """Return the area of a question's input box, or of the button that cuts its edge."""
    if question.topic is Topic.EDGE:
        # No edge leads to the root, which is vertex 0. So `edges[0]` leads to vertex 1.
        x, y = layout.arrangement.edges[question.vertex - 1].cut_at
        size = CUT_BUTTON_SIZE
        return Rectangle(x - size / 2, y - size / 2, size, size)
    return layout.input_boxes(question.vertex)[TOPICS_OF_INPUT_BOXES.index(question.topic)]
