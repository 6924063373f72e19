"""The sentences under a tree: what its numbers are, and what the search did."""

from collections.abc import Iterator
from itertools import islice

from minmax_cli.analysis.annotation import SearchedTree, Tree, Vertex
from minmax_cli.analysis.view import Show
from minmax_cli.core.game import AnyState
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import count
from minmax_cli.core.values import CHANCE, MAX
from minmax_cli.picture import words
from minmax_cli.search.steps import Path, Step, StepKind

MOST_LISTED = 64  # pruned leaves


def title(tree: Tree) -> str:
    notation, state = tree.notation, tree.part.history.state
    searched = isinstance(tree, SearchedTree) and tree.view.alpha_beta
    subject = "Alpha-beta on the game tree" if searched else "The game tree"
    if notation.label(state) or notation.position(state):
        subject += f" below {words.on_one_line(notation, state)}"
    return subject if notation.usual_rules else f"{subject}. {notation.rules()}"


def _named(notation: AnyNotation, state: AnyState, path: Path) -> str:
    """In a sentence, a name that is only a number must not pass for a value."""
    name = notation.vertex_name(state, path)
    return f"vertex {name}" if name[0].isdigit() and not notation.names_moves else name


def cuts(tree: Tree) -> list[Step]:
    steps = tree.trace.steps if isinstance(tree, SearchedTree) else ()
    return [step for step in steps if step.kind is StepKind.CUT]


def cut_reason(tree: Tree, cut: Step, signs: words.Signs) -> tuple[str, str]:
    """Why the search stopped at a vertex, and its window then."""
    notation, player = tree.notation, tree.part.drawn.turn(cut.node)
    alpha, beta = (words.number(notation, end, signs) for end in (cut.alpha, cut.beta))
    limit, sure = (f"at least {alpha}", beta) if player == MAX else (f"at most {beta}", alpha)
    return (
        f"Cut at {_named(notation, cut.state, cut.path)}: its "
        f"{'estimate' if tree.view.heuristic else 'value'} is {limit}, and "
        f"{notation.player(-player)} already has {sure}",
        f"({signs.alpha} = {alpha}, {signs.beta} = {beta}).",
    )


def summary(tree: Tree, signs: words.Signs) -> Iterator[str]:
    """Any unusual rules, the counts, the move that a search chooses, and what it pruned."""
    view = tree.view
    yield from words.unusual_rules(tree.notation)
    if view.show is Show.BLANK:
        return
    if view.heuristic:
        source = "as given" if view.heuristic == "given" else f"by the '{view.heuristic}' heuristic"
        yield f"{words.ESTIMATE} marks an estimate {source}, not a proved value."
        if view.alpha_beta:
            yield f"{signs.alpha} and {signs.beta} are estimates too."
    if isinstance(tree, SearchedTree):
        vertices, leaves = tree.part.size()
        yield (
            f"Visited {tree.trace.visited:,} of {count(vertices, 'vertex', 'vertices')} and "
            f"evaluated {tree.trace.leaves_evaluated:,} of {count(leaves, 'leaf', 'leaves')}."
        )
        yield from _choice(tree, signs)
        if view.alpha_beta:
            yield _pruned(tree, leaves - tree.trace.leaves_evaluated)
    elif view.heuristic:
        yield from _choice(tree, signs)


def _choice(tree: Tree, signs: words.Signs) -> Iterator[str]:
    notation, root = tree.notation, tree.root
    chosen = next((child for child in tree.children(root) if child.on_line), None)
    if chosen and (player := tree.game.turn(root.state)) != CHANCE:
        value = words.number(notation, root.value)
        value = words.marked(value, None, bool(tree.view.heuristic), signs)
        name = _named(notation, chosen.state, (chosen.move,))
        yield f"{notation.player(player)} chooses {name}, for {value}."


def _pruned(tree: Tree, total: int) -> str:
    def leaves(vertex: Vertex, path: Path) -> Iterator[str]:
        children = tree.children(vertex)
        for child in children:
            yield from leaves(child, (*path, child.move))
        if vertex.pruned and not children:
            name, value = tree.notation.vertex_name(vertex.state, path), vertex.value
            yield name if value is None else f"{name} ({words.number(tree.notation, value)})"

    listed = list(islice(leaves(tree.root, ()), min(total, MOST_LISTED)))
    if total > len(listed):
        listed.append(f"and {total - len(listed):,} more")
    separator = "; " if any("," in name for name in listed[:MOST_LISTED]) else ", "
    return f"Pruned leaves: {separator.join(listed) or 'none'}."
