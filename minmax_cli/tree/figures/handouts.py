"""The pages of one document: a figure, the slides of a search, or a class set."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from minmax_cli.engine.steps import Step, StepKind
from minmax_cli.errors import InputError
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import SearchedTree, Tree
from minmax_cli.tree.figures.page import Limits, Page, page_within
from minmax_cli.tree.narration import narrate
from minmax_cli.tree.picture import picture_of
from minmax_cli.tree.view import Show
from minmax_cli.ui import words

MAX_STEPS_ON_SLIDES = 400
MAX_DRAWN = 50_000  # vertices, on all the pages together
# What is said in one breath with the step before, if that was of one of these kinds.
JOINS = {
    StepKind.ENTER: [StepKind.ENTER],
    StepKind.UPDATE: [StepKind.LEAF, StepKind.RETURN],
    StepKind.CUT: [StepKind.UPDATE],
}


def pages_of(
    trees: Sequence[Tree], limits: Limits, spell: Callable[[str], str] = str
) -> list[Page]:
    first = page_within(trees[0], limits, spell)
    if isinstance(trees[0], SearchedTree) and trees[0].view.show is Show.STEPS:
        return _slides(trees[0], first, spell)
    _require_room(len(trees), first)
    return [first, *(page_within(tree, limits, spell) for tree in trees[1:])]


def _require_room(pages: int, page: Page) -> None:
    if pages * len(page.boxes) > MAX_DRAWN:
        raise InputError(
            f"{pages:,} pages of {len(page.boxes):,} vertices are more than the {MAX_DRAWN:,} "
            "vertices that a document may have.\nUse a smaller tree, or fewer pages."
        )


def _slides(tree: SearchedTree, last: Page, spell: Callable[[str], str]) -> list[Page]:
    """They are all of one size, with each vertex in one place."""
    breaths, pages = _in_breaths(tree.listed_steps(MAX_STEPS_ON_SLIDES, "slides")), []
    _require_room(len(breaths), last)
    for number, breath in enumerate(breaths, 1):
        sentences = [f"Step {number} of {len(breaths)}. {' '.join(_said(tree, breath))}"]
        if number == len(breaths):
            sentences += captions.summary(tree, words.FIGURE_SIGNS)
        else:
            sentences += words.unusual_rules(tree.notation)
        picture = picture_of(tree.after(breath[-1] + 1), words.FIGURE_SIGNS, spell)
        caption = [] if tree.view.bare else list(map(spell, sentences))
        pages.append(Page(picture, last.placed, caption))
    height = max(page.height for page in pages)
    for page in pages:
        page.height = height
    return pages


def _in_breaths(steps: Sequence[Step]) -> list[list[int]]:
    """The steps' numbers, in the groups that a lecturer would say together."""
    breaths = [[0]]
    for number, (before, step) in enumerate(pairwise(steps), 1):
        if before.kind in JOINS.get(step.kind, ()):
            breaths[-1].append(number)
        else:
            breaths.append([number])
    return breaths


def _said(tree: SearchedTree, breath: list[int]) -> Iterator[str]:
    for number in breath:
        kind, told = tree.trace.steps[number].kind, narrate(tree, number, words.FIGURE_SIGNS)
        if kind is StepKind.LEAF:
            yield f"{told.vertex} is worth {told.value}."
        elif kind is StepKind.RETURN:
            yield f"{told.vertex} {told.reason}."
        elif kind is StepKind.CUT:
            yield f"Now {told.reason}."
        else:
            yield f"At {told.vertex}, {told.reason}."
