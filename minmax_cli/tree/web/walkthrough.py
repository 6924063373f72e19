"""List the *slides* on the "Step through" tab of a web page.

Each press of "Next" shows one slide. A slide covers a few steps of minmax or alpha-beta, with a
sentence about each step. It also says how the picture changes.

A `Card` holds the text that is drawn for one vertex. A slide holds only the cards that may have
changed since the previous slide. Building every card for every slide would take minutes for a tree
of a thousand vertices.

With --players a value has a payoff for each player, and with --unknown it may be a formula in x.
No search is recorded for such values. Each slide then *backs up* one value: it finds a vertex's
value from the values of its children.

Vertices are identified by number (see `numbering.py`).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from minmax_cli.engine.cases import Case
from minmax_cli.engine.steps import StepKind
from minmax_cli.engine.unknown import merge_neighbours
from minmax_cli.game import CHANCE, MAX, AnyState
from minmax_cli.text import join_words
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import SearchedTree, Tree, Vertex
from minmax_cli.tree.picture import Card, build_card
from minmax_cli.tree.step_descriptions import group_steps_into_slides, step_sentence
from minmax_cli.tree.web.numbering import ROOT, Numbering
from minmax_cli.ui import words
from minmax_cli.ui.cases import case_rows


class Slide(NamedTuple):
    """The steps that one press of "Next" takes, and what those steps change in the picture."""

    text: str
    #: The new card of each vertex that may have changed. The first slide has every vertex.
    changes: dict[int, Card]
    #: The vertex at which the search stands after the slide.
    current: int
    #: The deepest vertex that the slide mentions. That vertex is `current`, or a child that the
    #: search has just finished. The page highlights the path from the root to that vertex.
    deepest: int
    #: The indexes of the search's steps on this slide. It is empty if there is no search.
    steps: Sequence[int] = ()
    has_cut: bool = False


def search_slides(tree: SearchedTree, numbering: Numbering) -> Iterator[Slide]:
    """Yield the slides of minmax or alpha-beta."""
    steps = tree.trace.steps
    groups = group_steps_into_slides(steps)
    current = ROOT
    for group in groups:
        # Drawing may go on for a short *grace period* after the user's time limit. This call raises
        # OutOfTimeError once the grace period is over.
        tree.partial_tree.engine.clock.check_grace_period()
        visited = [numbering.number_by_path[steps[index].path] for index in group]
        # The vertex that was current loses its highlight, so its card changes too.
        changed = {current, *visited}
        current = visited[-1]
        has_cut = steps[group[-1]].kind is StepKind.CUT
        if has_cut:
            # The cut prunes vertices below the current vertex.
            changed.update(numbering.subtree_children_first(current))

        sentences = [step_sentence(tree, index) for index in group]
        if group is groups[-1]:
            sentences += captions.chosen_move_sentences(tree, words.FIGURE_SIGNS)
        if group is groups[0] or group is groups[-1]:
            # The first slide needs every card. The last slide highlights the *best line*, which is
            # the path that best play takes. That path can pass through any vertex.
            changed = set(range(len(numbering)))

        cards = _build_cards(tree.after(steps_taken=group[-1] + 1), numbering, changed)
        # Vertices are numbered level by level, so the largest number is the deepest vertex.
        deepest = max(visited)
        yield Slide(" ".join(sentences), cards, current, deepest, group, has_cut)


def _build_cards(tree: Tree, numbering: Numbering, numbers: set[int]) -> dict[int, Card]:
    """Build the cards of the vertices in `numbers`, without walking the rest of the tree."""
    vertices: dict[int, Vertex] = {ROOT: tree.root}

    def vertex_at(number: int) -> Vertex:
        if number not in vertices:
            parent = numbering.parents[number]
            siblings = tree.children(vertex_at(parent))
            vertices.update(zip(numbering.children[parent], siblings, strict=True))
        return vertices[number]

    cards = {}
    for number in numbers:
        parent = None if number == ROOT else vertex_at(numbering.parents[number])
        cards[number] = build_card(tree, vertex_at(number), parent, words.FIGURE_SIGNS)
    return cards


def backing_up_slides(
    tree: Tree, numbering: Numbering, blank_cards: Sequence[Card], answer_cards: Sequence[Card]
) -> Iterator[Slide]:
    """Yield a slide that fills in the value of each inner vertex. Children come before parents."""
    changes = dict(enumerate(blank_cards))
    for number in numbering.subtree_children_first(ROOT):
        if not numbering.children[number]:
            continue
        if number == ROOT:
            # The root comes last. Its slide shows the whole answer, with the best line.
            changes = dict(enumerate(answer_cards))
            card = answer_cards[ROOT]
        else:
            # The best line is not known until the root has its value.
            card = replace(answer_cards[number], on_best_line=False)
        changes[number] = replace(card, current=True)
        text = _explain_value(tree, numbering, answer_cards, number)
        yield Slide(text, changes, current=number, deepest=number)
        # The next slide removes this vertex's highlight.
        changes = {number: card}


def _explain_value(tree: Tree, numbering: Numbering, cards: Sequence[Card], number: int) -> str:
    """Say how a vertex gets its value, in a tree with several players or with an unknown."""
    card, state = cards[number], numbering.vertices[number].state
    children = numbering.children[number]
    if card.player == CHANCE:
        terms = [f"{cards[child].probability} × ({cards[child].value})" for child in children]
        rule = f"the expected value is {' + '.join(terms)}"
    elif tree.game.traits.unknown_name:
        extreme = "greatest" if card.player == MAX else "least"
        values = join_words([cards[child].value for child in children], "and")
        rule = f"{card.player_name} takes the {extreme} of {values}"
    else:
        engine = tree.partial_tree.engine
        best = [each for each in children if engine.is_best(state, numbering.vertices[each].move)]
        rule = (
            f"{card.player_name} compares only their own payoffs, and takes {cards[best[0]].name}"
        )

    cases = value_cases(tree, state)
    if len(cases) <= 1:
        return f"At {card.name}, {rule}. So {card.name} is worth {card.value}."
    rows = case_rows(tree.partial_tree.history, cases, words.SIGNS)
    by_case = ", or ".join(f"{row.value} if {row.condition}" for row in rows)
    return f"At {card.name}, {rule}. That is {by_case}. We write it as {card.value}."


def value_cases(tree: Tree, state: AnyState) -> list[Case]:
    """Return the ranges of the unknown in which a vertex's value has one formula.

    Each range is a *case*. The solver also starts a new case wherever the best move changes. Only
    the value matters here, so we remove the best moves and join neighbouring cases that are then
    alike. A tree without an unknown has no cases.
    """
    return merge_neighbours(
        [case._replace(best=[]) for case in tree.partial_tree.engine.cases(state)]
    )
