"""Make the practice questions for a tree whose values are not plain numbers.

With --players, a value has a payoff for each player, such as (1, 2, 6). With --unknown, a leaf's
payoff is a letter such as x, and a value may be a formula such as 2x+1. No search is recorded for
those trees. Instead, the web page *backs up* the values: each *slide* of the page finds one
vertex's value from the values of its children. We make one question from each slide.

Vertices are identified by number, and a `Numbering` gives the vertex and the path for each number.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from minmax_cli.engine.values import Compound, as_text
from minmax_cli.game import Value
from minmax_cli.tree.annotation import Tree, Vertex
from minmax_cli.tree.web.numbering import Numbering
from minmax_cli.tree.web.practice import Accepted, Question, Topic, exact_text
from minmax_cli.tree.web.walkthrough import Slide, value_cases


def backing_up_questions(
    tree: Tree, numbering: Numbering, slides: Sequence[Slide]
) -> Iterator[Question]:
    """Yield a question for each slide, about the vertex whose value that slide finds."""
    for index, slide in enumerate(slides):
        vertex = numbering.vertices[slide.current]
        name = tree.notation.vertex_name(vertex.state, numbering.paths[slide.current])
        yield Question(
            vertex=slide.current,
            topic=Topic.VALUE,
            label=f"Value of {name}",
            explanation=slide.text,
            order=index,
            slide=index,
            accepted=_accepted_for_backed_up_value(tree, vertex),
        )


def _accepted_for_backed_up_value(tree: Tree, vertex: Vertex) -> Accepted:
    """Return what may be typed for a vertex's value, in a tree with --players or --unknown."""
    # The type of `vertex.value` lists only numbers, but here the value may also be a `Compound`.
    value: object = vertex.value
    if not isinstance(value, Compound):
        # The value is an ordinary number.
        return _accept_numbers([tree.partial_tree.value(vertex.node)])
    if value.payoffs:
        # The value has a payoff for each player.
        return _accept_numbers(value.payoffs)
    # The value depends on the unknown. We always accept the text that the page itself shows.
    texts = [value.text]
    # A *case* is a range of the unknown in which the value has one formula.
    cases = value_cases(tree, vertex.state)
    if len(cases) == 1:
        # The value has the same formula for every x. Accept the other ways to write that formula.
        texts += _ways_to_write(cases[0].formula, tree.game.traits.unknown_name)
    return Accepted(texts=texts)


def _accept_numbers(numbers: Sequence[Value]) -> Accepted:
    """Accept an answer that consists of exactly these numbers, in this order."""
    # `Accepted` takes a list of right choices for each number. Here each number has one choice.
    return Accepted(numbers=[[exact_text(number)] for number in numbers])


def _ways_to_write(formula: tuple[Value, Value], unknown: str) -> Iterator[str]:
    """Yield the usual ways to write `slope * unknown + offset`, such as "0.5x+1" and "1+x/2"."""
    slope, offset = formula
    fraction = Fraction(slope)
    # For example, half of x can be written as "x/2", "0.5x" or "1/2x". The last means (1/2)x.
    numerator = unknown if fraction.numerator == 1 else f"{fraction.numerator}{unknown}"
    as_quotient = numerator if fraction.denominator == 1 else f"{numerator}/{fraction.denominator}"
    terms = [as_quotient, f"{as_text(slope)}{unknown}", f"{fraction}{unknown}"]
    for term in terms:
        if offset == 0:
            yield term
            continue
        # The constant can be a decimal or a fraction, and can come first or last.
        for constant in (as_text(offset), str(offset)):
            yield f"{term}+{constant}".replace("+-", "-")
            yield f"{constant}+{term}"
