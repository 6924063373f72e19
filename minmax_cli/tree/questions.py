"""The questions of `tree --quiz`. Each is read from the record of the search's steps."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Cut, Step, StepKind
from minmax_cli.game import CHANCE, MAX, Value
from minmax_cli.reading.pasted import plain
from minmax_cli.text import either
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.captions import why_it_cannot_matter
from minmax_cli.ui import words

MOST_STEPS = 3000
MOST_RECALLED = 6  # of the children's numbers
NUMBER = r"h?\s*(<=|≤|>=|≥|=)?\s*([+-]?(?:\d{1,30}/0*[1-9]\d{0,30}|\d{0,30}\.?\d{1,30}))"
SIGNS = {"<=": Bound.UPPER, "≤": Bound.UPPER, ">=": Bound.LOWER, "≥": Bound.LOWER}
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Question(NamedTuple):
    text: str
    #: Whether a line is the right answer. None if it is no answer at all.
    is_right: Callable[[str], bool | None]
    explanation: str
    hint: str  # on how to answer
    taken: int = 0  # the steps that may be shown while it is asked


def questions(tree: SearchedTree, signs: words.Signs) -> Iterator[Question]:
    steps = tree.trace.steps
    entered: list[Step] = []  # the vertices that are open, each with the numbers of its children
    seen: list[list[Value]] = []
    for number, step in enumerate(steps):
        if step.kind is StepKind.ENTER:
            entered.append(step)
            seen.append([])
        elif step.kind is StepKind.UPDATE:
            seen[-1].append(steps[number - 1].number)
            following = steps[number + 1]
            if following.kind is not StepKind.RETURN and _can_cut(tree, step):
                cut = following if following.kind is StepKind.CUT else None
                question = _is_the_rest_pruned(tree, step, cut, seen[-1], signs)
                yield question._replace(taken=number + 1)
        elif step.kind is StepKind.RETURN:
            question = _what_does_it_return(tree, entered.pop(), step, seen.pop(), signs)
            yield question._replace(taken=number)


def _can_cut(tree: SearchedTree, step: Step) -> bool:
    is_a_players = tree.part.drawn.turn(step.node) != CHANCE
    return tree.view.alpha_beta and (is_a_players or tree.game.traits.bounds is not None)


def _name(tree: SearchedTree, step: Step) -> str:
    name = tree.notation.vertex_name(step.state, step.path)
    if name == "root":
        return "the root"
    return f"vertex {name}" if name[0].isdigit() or tree.notation.names_moves else name


def _at_the_start(name: str) -> str:
    """A name that the user gave keeps its case."""
    return name.capitalize()[0] + name[1:] if name.startswith(("the root", "vertex ")) else name


def _listed(tree: SearchedTree, numbers: list[Value]) -> str:
    texts = [words.number(tree.notation, number) for number in numbers]
    if len(texts) > MOST_RECALLED:
        texts = [f"{len(texts) - MOST_RECALLED + 1} numbers", *texts[1 - MOST_RECALLED :]]
    return either(texts, "and")


def _is_the_rest_pruned(
    tree: SearchedTree, step: Step, cut: Step | None, seen: list[Value], signs: words.Signs
) -> Question:
    name, number = _name(tree, step), partial(words.number, tree.notation, signs=signs)
    window = f"{signs.alpha} = {number(step.alpha)}, {signs.beta} = {number(step.beta)}"
    if cut:
        explanation = f"It is: {name} is worth {why_it_cannot_matter(tree, cut, signs)} ({window})."
    elif tree.part.drawn.turn(step.node) == CHANCE:
        explanation = f"It is not: the rest could still bring it into its window ({window})."
    else:
        relation = "is not above" if tree.view.cut is Cut.STRICT else "is still below"
        explanation = f"It is not: {signs.alpha} {relation} {signs.beta} ({window})."

    def is_right(line: str) -> bool | None:
        return YES_OR_NO[line.lower()] == bool(cut) if line.lower() in YES_OR_NO else None

    text = f"{_at_the_start(name)} has seen {_listed(tree, seen)}. Is the rest of {name} pruned?"
    return Question(text, is_right, explanation, "Answer y or n, or ? to be told.")


def _what_does_it_return(
    tree: SearchedTree, entered: Step, step: Step, seen: list[Value], signs: words.Signs
) -> Question:
    notation, player = tree.notation, tree.part.drawn.turn(step.node)
    was_cut = len(seen) < len(tree.part.drawn.moves(step.node))
    if player != CHANCE:
        which = "greatest" if player == MAX else "least"
        reason = f"{notation.player(player)} takes the {which} of {_listed(tree, seen)}"
    elif was_cut:
        reason = "that is as far as its expectation could go"
    else:
        reason = f"that is the expectation of {_listed(tree, seen)}"
    bound = "" if step.bound is Bound.EXACT else ", which is only a bound"
    explanation = f"It returns {words.number(notation, step.value, signs)}{bound}: {reason}."
    hint = "Answer with a number, such as 3, -0.5 or 1/3, or ? to be told."
    is_right = partial(_is_the_number, entered, step)
    return Question(f"What does {_name(tree, step)} return?", is_right, explanation, hint)


def _is_the_number(entered: Step, returned: Step, line: str) -> bool | None:
    """A fail-hard search returns the end of its window where ours returns a number beyond it."""
    if not (answer := re.fullmatch(NUMBER, plain(line))):
        return None
    value = returned.number
    true_signs = {None, returned.bound}
    true_signs |= {Bound.UPPER} if value <= entered.alpha else set()
    true_signs |= {Bound.LOWER} if value >= entered.beta else set()
    fail_hard = min(max(value, entered.alpha), entered.beta)
    decimals = len(answer[2].partition(".")[2])
    given = Fraction(answer[2])
    half_a_unit = Fraction(5, 10 ** (decimals + 1))
    is_rounded = decimals >= 2 and any(
        n - half_a_unit <= given <= n + half_a_unit for n in (value, fail_hard)
    )
    return SIGNS.get(answer[1]) in true_signs and (given in (value, fail_hard) or is_rounded)
