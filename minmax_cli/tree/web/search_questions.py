"""Make a web page's practice questions about a search, with or without alpha-beta pruning.

Each vertex with children has an input box for its value. With alpha-beta it also has boxes for α
and β, and the student must say whether each edge is cut.

We read the answers from a recorded search, which is a list of *steps*. A step enters a vertex,
evaluates a leaf, updates a vertex with a child's result, cuts, or returns. Each question remembers
the step that decides its answer, so that the page can explain the earliest mistake first.

A vertex is *pruned* if it lies below a cut edge, so that the search never visits it. A pruned
vertex has the same boxes as any other vertex, because missing boxes would give the cut away. The
student must leave those boxes empty.

Vertices are identified by number (see `numbering.py`), and steps by their index in the search.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minmax_cli.engine.steps import Step, StepKind
from minmax_cli.game import CHANCE, MAX, MIN, Value
from minmax_cli.tree import captions, quiz_questions
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.quiz_answers import (
    RightAnswers,
    fail_soft_and_hard_values,
    right_return_values,
)
from minmax_cli.tree.view import Order
from minmax_cli.tree.web.numbering import ROOT, Numbering
from minmax_cli.tree.web.practice import Accepted, Question, Topic, exact_text
from minmax_cli.tree.web.walkthrough import Slide
from minmax_cli.ui import words

SIGNS = words.FIGURE_SIGNS


class BoxAnswer(NamedTuple):
    """The right answer for one input box."""

    #: The step that decides the answer.
    step_index: int
    accepted: Accepted
    explanation: str


class SearchQuestions:
    """Makes the questions about one search."""

    def __init__(self, tree: SearchedTree, numbering: Numbering, slides: Sequence[Slide]) -> None:
        """Prepare the questions about `tree`.

        `numbering` must be `Numbering(tree)`. The page can replay the search, and each of the
        `slides` is a group of steps that one press of "Next" takes.
        """
        self._tree = tree
        self._numbering = numbering
        self._steps = tree.trace.steps
        self._slides = slides
        self._slide_of_step = {
            step_index: slide_index
            for slide_index, slide in enumerate(slides)
            for step_index in slide.steps
        }
        self._topics = [Topic.VALUE]
        if tree.view.alpha_beta:
            self._topics = [Topic.ALPHA, Topic.BETA, Topic.VALUE]

    def __iter__(self) -> Iterator[Question]:
        """Yield the questions in the order in which a student would answer them."""
        return self._questions_below(ROOT)

    def _questions_below(self, vertex: int) -> Iterator[Question]:
        children: Sequence[int] = self._numbering.children[vertex]
        if not children:
            return
        if self._tree.view.order is Order.REVERSED:
            children = children[::-1]
        for child in children:
            if self._tree.view.alpha_beta:
                yield self._edge_question(child)
            yield from self._questions_below(child)
        for topic in self._topics:
            yield self._box_question(vertex, topic)

    def _edge_question(self, child: int) -> Question:
        parent = self._numbering.parents[child]
        label = f"Cut the edge from {self._name(parent)} to {self._name(child)}"
        edge = f"The edge from {self._name(parent)} to {self._name(child)}"
        is_cut = False
        if self._is_pruned(parent):
            step_index = self._index_of_pruning_step(parent)
            explanation = f"{edge} is below an earlier cut. {self._explain_cut(step_index)}"
        elif self._is_pruned(child):
            is_cut = True
            step_index = self._index_of_pruning_step(child)
            explanation = f"{edge} is cut. {self._explain_cut(step_index)}"
        else:
            # The search enters the child. One step earlier, the search decided not to cut.
            entering_index = self._step_indexes_at(child)[0]
            step_index = entering_index - 1
            reason = self._explain_no_cut(self._steps[step_index], parent)
            explanation = f"{edge} is not cut. {reason}"
        slide = self._slide_of_step[step_index]
        return Question(child, Topic.EDGE, label, explanation, step_index, slide, is_cut=is_cut)

    def _explain_no_cut(self, step: Step, parent: int) -> str:
        if step.kind is StepKind.ENTER:
            return "The search always visits the first child of a vertex."
        if not quiz_questions.can_cut(self._tree, step):
            return "At a vertex of chance every child counts, so the search visits them all."
        reason = quiz_questions.why_there_is_no_cut(self._tree, step, SIGNS)
        return f"At {self._name(parent)}, {reason}."

    def _explain_cut(self, step_index: int) -> str:
        return " ".join(captions.cut_reason(self._tree, self._steps[step_index], SIGNS))

    def _box_question(self, vertex: int, topic: Topic) -> Question:
        name = self._name(vertex)
        label = f"Value of {name}" if topic is Topic.VALUE else f"{topic.value} at {name}"
        if self._is_pruned(vertex):
            step_index = self._index_of_pruning_step(vertex)
            accepted = Accepted()  # The box must stay empty, so anything typed in it is wrong.
            explanation = f"The search never visits {name}. {self._explain_cut(step_index)}"
        elif topic is Topic.VALUE:
            step_index, accepted, explanation = self._answer_for_value(vertex)
        else:
            step_index, accepted, explanation = self._answer_for_alpha_or_beta(vertex, topic)
        slide = self._slide_of_step[step_index]
        return Question(vertex, topic, label, explanation, step_index, slide, accepted)

    def _answer_for_value(self, vertex: int) -> BoxAnswer:
        """Return the answer for a vertex's value, which is decided when the vertex returns."""
        steps, step_indexes = self._steps, self._step_indexes_at(vertex)
        entering_step, returning_step = steps[step_indexes[0]], steps[step_indexes[-1]]
        # An update comes straight after a child's last step, which holds the child's result.
        updates = [each for each in step_indexes if steps[each].kind is StepKind.UPDATE]
        child_values = [steps[update - 1].known_value for update in updates]
        result = quiz_questions.what_it_returns(self._tree, returning_step, child_values, SIGNS)
        explanation = f"{quiz_questions.capitalise(self._name(vertex))} {result}."
        right = right_return_values(entering_step, returning_step)
        return BoxAnswer(step_indexes[-1], _accept(right), explanation)

    def _answer_for_alpha_or_beta(self, vertex: int, topic: Topic) -> BoxAnswer:
        """Return the answer for a vertex's last α or β, which is decided at its last change."""

        def number_at(step_index: int) -> Value:
            step = self._steps[step_index]
            return step.alpha if topic is Topic.ALPHA else step.beta

        step_indexes = self._step_indexes_at(vertex)
        final_number = number_at(step_indexes[-1])
        # α only rises and β only falls, so neither returns to an earlier number. The step that set
        # the final number is therefore the first step that has it.
        setting_index = next(each for each in step_indexes if number_at(each) == final_number)
        if setting_index == step_indexes[0]:
            reason = self._explain_no_change(vertex, topic)
        else:
            reason = self._slides[self._slide_of_step[setting_index]].text
        value = words.number(self._tree.notation, final_number, SIGNS)
        explanation = f"At {self._name(vertex)}, the last {topic.value} is {value}. {reason}"
        # Courses teach two kinds of alpha-beta. The fail-hard kind keeps every number between the
        # vertex's first α and β, and the fail-soft kind does not. We accept the number from either.
        right = RightAnswers(fail_soft_and_hard_values(self._steps[step_indexes[0]], final_number))
        return BoxAnswer(setting_index, _accept(right), explanation)

    def _explain_no_change(self, vertex: int, topic: Topic) -> str:
        """Say where a vertex gets its α or β from, and why that number then stays the same."""
        parent = self._numbering.parents[vertex]
        if vertex == ROOT:
            source = "The search starts with that number."
        elif self._player(parent) != CHANCE:
            source = f"That number is passed down from {self._name(parent)}."
        elif self._tree.game.traits.bounds:
            # The parent is a vertex of chance. --bounds limits the payoffs, and so lets the search
            # work out an α and a β for each child of such a vertex.
            source = (
                f"A value beyond that number could not change the result at {self._name(parent)}."
            )
        else:
            source = "Below a vertex of chance, α and β start again from -∞ and +∞."

        # Only Max changes α, and only Min changes β.
        player = MAX if topic is Topic.ALPHA else MIN
        player_name = self._tree.notation.player(player)
        if self._player(vertex) == player:
            return f"{source} No child returns anything better for {player_name}."
        return f"{source} {topic.value} changes only where {player_name} moves."

    def _step_indexes_at(self, vertex: int) -> list[int]:
        """Return the indexes of the steps at a vertex. A pruned vertex has none."""
        visit = self._numbering.vertices[vertex].visit
        return visit.step_indexes if visit else []

    def _is_pruned(self, vertex: int) -> bool:
        return not self._step_indexes_at(vertex)

    def _index_of_pruning_step(self, vertex: int) -> int:
        """Return the index of the step that prunes a vertex."""
        while self._is_pruned(vertex):
            vertex = self._numbering.parents[vertex]
        # `vertex` is now the nearest visited ancestor. Its last two steps are a cut and a return.
        return self._step_indexes_at(vertex)[-2]

    def _player(self, vertex: int) -> int:
        return self._tree.game.turn(self._numbering.vertices[vertex].state)

    def _name(self, vertex: int) -> str:
        state, path = self._numbering.vertices[vertex].state, self._numbering.paths[vertex]
        return quiz_questions.vertex_name(self._tree, state, path)


def _accept(right: RightAnswers) -> Accepted:
    """Accept one typed number, which may be any of `right.numbers`.

    `right.relations` lists the signs that may come before the number, such as the "≤" in "≤2".
    """
    choices = [exact_text(number) for number in right.numbers]
    # `Accepted` takes a list of choices for each number in the box. This box holds a single number.
    return Accepted(numbers=[choices], relations=right.relations)
