"""The sentences under a tree: what its numbers are, and what alpha-beta did."""

from collections.abc import Callable, Iterator
from textwrap import wrap

from minmax_cli.analysis.shape import Tree
from minmax_cli.core.errors import count
from minmax_cli.core.rules import MAX, Value
from minmax_cli.picture import words
from minmax_cli.picture.cards import ESTIMATE
from minmax_cli.picture.words import Signs
from minmax_cli.search.trace import Cut, Trace

FEW_CUTS = 8


def title(tree: Tree) -> str:
    state = tree.setup.state
    name = tree.notation.label(state) or tree.notation.position(state)
    subject = "Alpha-beta on the game tree" if tree.view.alpha_beta else "The game tree"
    return f"{subject} below {name}" if name else subject


def working(tree: Tree, signs: Signs, width: int) -> Iterator[str]:
    """Each cut with its reason, the counts, and the move that an estimate or a trace chooses."""
    for cut in tree.trace.cuts if tree.trace else ():
        reason, window = _cut(tree, cut, signs)
        yield from [f"{reason} {window}"] if len(reason + window) < width else [reason, window]
    yield from _summary(tree)


def caption(tree: Tree, width: int, spell: Callable[[str], str] = str) -> list[str]:
    """The lines under an exported figure. They give the cuts' reasons only if those are few."""
    sentences = ["The minmax line of play is bold."]
    if not tree.notation.grid(tree.setup.state):
        sentences[0] += " Max moves at a square and Min at a circle."
    cuts = tree.trace.cuts if tree.trace else []
    if cuts:
        sentences.append("A cut edge is crossed, and what is pruned is faded.")
    sentences += working(tree, Signs(), width) if len(cuts) <= FEW_CUTS else _summary(tree)
    return [line for sentence in sentences for line in wrap(spell(sentence), width)]


def _summary(tree: Tree) -> Iterator[str]:
    notation, heuristic = tree.notation, tree.view.heuristic
    if rules := notation.rules():
        yield rules
    if tree.trace:
        yield _counts(tree, tree.trace)
    if heuristic:
        yield f"{ESTIMATE} marks an estimate by the '{heuristic}' heuristic, not a proved value."
    if heuristic or tree.trace:
        root = tree.root
        if chosen := next((child for child in tree.children(root) if child.on_line), None):
            player = notation.player(tree.game.turn(root.state))
            move = "move " * notation.bare + notation.move_label(root.state, chosen.move)
            yield f"{player} chooses {move}, for {_number(tree, root.value)}."


def _number(tree: Tree, value: Value | None) -> str:
    return ESTIMATE * bool(tree.view.heuristic) + words.number(tree.notation, value)


def _cut(tree: Tree, cut: Cut, signs: Signs) -> tuple[str, str]:
    notation = tree.notation
    path = [notation.move_label(node[0], move) for node, move in cut.path]
    where = ("move " if len(path) == 1 else "moves ") + ", ".join(path)
    alpha, beta = _number(tree, cut.alpha), _number(tree, cut.beta)
    limit, sure = (f"at least {alpha}", beta) if cut.player == MAX else (f"at most {beta}", alpha)
    return (
        f"Cut below {where}: its value is {limit}, and {notation.player(-cut.player)} already has "
        f"{sure}",
        f"({signs.alpha} = {alpha}, {signs.beta} = {beta}).",
    )


def _counts(tree: Tree, trace: Trace) -> str:
    vertices, leaves = tree.size()
    return (
        f"Visited {trace.visited:,} of {count(vertices, 'vertex', 'vertices')} and evaluated "
        f"{trace.leaves_evaluated:,} of {count(leaves, 'leaf', 'leaves')}."
    )
