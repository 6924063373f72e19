"""Write the sentences that go with a tree: its title, its instructions and its summary.

The terminal prints the sentences below the tree, and a figure has them in its caption. For example:

    Cut at C: its value is at most 2, and Max already has 3 (α = 3, β = 2).
    Max chooses B, which is worth 3.

These sentences report a *search*, which is the run of alpha-beta or plain minmax that a tree shows.
`step_descriptions.py` has the words for each single step of a search.

A `PartialTree` is the part of the game tree that the user asked to see, and a `Tree` adds the
values to it. `tree.view` holds the user's options.

Many functions take `signs`, which says how to write α, β, ≥ and so on. Some terminals show only
ASCII, and need "alpha", "beta" and ">=".
"""

from collections.abc import Iterator
from itertools import islice
from math import inf

from minmax_cli.engine.steps import Cut, Path, Step, StepKind
from minmax_cli.engine.subtree import STATE, Subtree
from minmax_cli.game import CHANCE, MAX, MIN, Value
from minmax_cli.text import count, escaped
from minmax_cli.tree.annotation import SearchedTree, Tree, Vertex
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.view import Order, Show
from minmax_cli.ui import words
from minmax_cli.ui.cases import case_rows

# If a list of pruned leaves would exceed either of these limits, we give only their number.
MAX_LISTED_PRUNED_LEAVES = 64
MAX_PRUNED_LIST_CHARACTERS = 300

# `describe_turns` must be quick, so it looks no further than this.
MAX_DEPTH_FOR_TURNS = 9
MAX_VERTICES_FOR_TURNS = 100_000


def title(tree: Tree) -> str:
    """Return a title such as "The game tree below X.O/.X./..O", or the one from --title."""
    if tree.view.title:
        return tree.view.title
    notation, state = tree.notation, tree.partial_tree.history.state
    if isinstance(tree, SearchedTree) and tree.view.alpha_beta:
        text = "Alpha-beta on the game tree"
    else:
        text = "The game tree"
    root_has_text = bool(notation.label(state) or notation.position(state))
    if root_has_text:
        text += f" below {words.on_one_line(notation, state)}"
    if not notation.usual_rules:
        text += f". {notation.rules()}"
    return text


def summary(tree: Tree, signs: words.Signs) -> Iterator[str]:
    """Yield the sentences that sum up a tree.

    Any unusual rules or options come first. A *worksheet*, whose values are left blank for a
    student, then gets its instructions. A search gets a report of what it visited, chose and
    pruned.
    """
    view = tree.view
    yield from _explain_rules_and_options(tree)
    if view.show is Show.BLANK:
        # The quiz and the web page also show a blank tree, but they ask their own questions.
        if not view.asks_questions:
            yield instructions(tree, signs)
        return
    if view.heuristic:
        name = escaped(view.heuristic.name)
        # `--eval given` uses the estimates that the user wrote in the tree.
        source = "as given" if name == "given" else f"by the '{name}' heuristic"
        yield f"{words.ESTIMATE} marks an estimate {source}, not a proved value."
        if view.alpha_beta:
            yield f"{signs.alpha} and {signs.beta} are estimates too."
    if isinstance(tree, SearchedTree):
        yield from _search_summary(tree, signs)
    elif view.heuristic:
        yield from chosen_move_sentences(tree, signs)


def _explain_rules_and_options(tree: Tree) -> Iterator[str]:
    """Yield a sentence for each rule or option that a reader would not expect."""
    view = tree.view
    yield from words.unusual_rules(tree.notation)
    if tree.notation.label_meaning:
        yield f"Each vertex shows {tree.notation.label_meaning}."
    if tree.shows_moves:
        yield from explain_move_names(tree)
    if tree.game.traits.bounds:
        yield _payoff_range_sentence(tree, *tree.game.traits.bounds)
    if view.order.is_by_value and view.alpha_beta:
        amount = "fewest" if view.order is Order.BEST else "most"
        yield f"The moves are ordered so that alpha-beta evaluates the {amount} leaves."
    elif view.order.is_by_value:
        yield f"Each player's {view.order.value} move is drawn first."


def explain_move_names(tree: Tree) -> Iterator[str]:
    """Yield an example of what a move's name means, in a game such as Nim that needs one."""
    notation, moves = tree.notation, tree.game.moves(tree.partial_tree.history.state)
    if moves:
        example = moves[-1]
        if action := notation.describe_move(example):
            yield f"The move {notation.move(example)} {action}."


def instructions(tree: Tree, signs: words.Signs) -> str:
    """Return what a worksheet asks the student to do."""
    view = tree.view
    # With --unknown, a payoff is a variable such as x, and `unknown` is that variable's name.
    if unknown := tree.game.traits.unknown_name:
        and_pruning = ", and which leaves does alpha-beta prune" if view.alpha_beta else ""
        return f"For each value of {unknown}, what is the value of the root{and_pruning}?"
    if view.alpha_beta:
        order = "from right to left" if view.order is Order.REVERSED else "from left to right"
        return (
            f"Run alpha-beta {order}, cutting where {cut_condition(tree, signs)}. Write "
            f"in {signs.alpha}, {signs.beta} and each value, and cross out what is pruned."
        )
    return "Write in the minmax value of each vertex, and mark the line of play."


def _payoff_range_sentence(tree: Tree, lowest: Value, highest: Value) -> str:
    low, high = words.number(tree.notation, lowest), words.number(tree.notation, highest)
    if highest == inf:
        return f"Every payoff is at least {low}."
    if lowest == -inf:
        return f"Every payoff is at most {high}."
    return f"Every payoff is from {low} to {high}."


def _search_summary(tree: SearchedTree, signs: words.Signs) -> Iterator[str]:
    vertices, leaves = tree.partial_tree.size()
    yield (
        f"Visited {tree.trace.visited:,} of {count(vertices, 'vertex', 'vertices')} and "
        f"evaluated {tree.trace.leaves_evaluated:,} of {count(leaves, 'leaf', 'leaves')}."
    )
    yield from chosen_move_sentences(tree, signs)
    if tree.view.alpha_beta:
        yield _pruned_leaves_sentence(tree, total=leaves - tree.trace.leaves_evaluated)


def chosen_move_sentences(tree: Tree, signs: words.Signs) -> Iterator[str]:
    """Yield a sentence such as "Max chooses B, which is worth 3." if a player moves at the root."""
    notation, root = tree.notation, tree.root
    chosen = next((child for child in tree.children(root) if child.on_best_line), None)
    if chosen is None:
        return
    player = tree.game.turn(root.state)
    if player != CHANCE:
        number = words.number(notation, root.value)
        value = words.mark_bound_or_estimate(
            number, bound=None, estimated=bool(tree.view.heuristic), signs=signs
        )
        name = words.vertex_in_sentence(notation, chosen.state, (chosen.move,))
        yield f"{notation.mover(root.state)} chooses {name}, which is worth {value}."


def _pruned_leaves_sentence(tree: Tree, total: int) -> str:
    """Return a sentence such as "Pruned leaves: I (4), J (6).". `total` is how many there are."""
    names = []
    for name, leaf in islice(pruned_leaves(tree), min(total, MAX_LISTED_PRUNED_LEAVES)):
        if leaf.value is None:
            names.append(name)
        else:
            names.append(f"{name} ({words.number(tree.notation, leaf.value)})")
    # A name that is a path, such as "b2,a1", has commas of its own.
    separator = "; " if any("," in name for name in names) else ", "
    listed = separator.join(names)
    if total > len(names) or len(listed) > MAX_PRUNED_LIST_CHARACTERS:
        return f"Alpha-beta pruned {count(total, 'leaf', 'leaves')}."
    return f"Pruned leaves: {listed or 'none'}."


def pruned_leaves(tree: Tree) -> Iterator[tuple[str, Vertex]]:
    """Yield each leaf that alpha-beta pruned, with its name, from left to right."""

    def pruned_leaves_under(vertex: Vertex, path: Path) -> Iterator[tuple[str, Vertex]]:
        children = tree.children(vertex)
        for child in children:
            yield from pruned_leaves_under(child, (*path, child.move))
        if vertex.pruned and not children:
            yield tree.notation.vertex_name(vertex.state, path), vertex

    return pruned_leaves_under(tree.root, ())


def cuts(tree: Tree) -> list[Step]:
    """Return the steps at which alpha-beta cut, or an empty list if the tree shows no search."""
    if not isinstance(tree, SearchedTree):
        return []
    return [step for step in tree.trace.steps if step.kind is StepKind.CUT]


def cut_condition(tree: Tree, signs: words.Signs) -> str:
    """Return "α ≥ β", or "α > β" with --cut strict."""
    relation = ">" if tree.view.cut is Cut.STRICT else signs.at_least
    return f"{signs.alpha} {relation} {signs.beta}"


def cut_reason(tree: Tree, cut: Step, signs: words.Signs) -> tuple[str, str]:
    """Explain a cut in one sentence. Return the sentence in two parts, for use on two lines.

    For example, the two parts may be:

        Cut at C: its value is at most 2, and Max already has 3
        (α = 3, β = 2).
    """
    name = words.vertex_in_sentence(tree.notation, cut.state, cut.path)
    noun = "estimate" if tree.view.heuristic else "value"
    reason = f"Cut at {name}: its {noun} is {bound_and_cut_reason(tree, cut, signs)}"
    return reason, f"({window_text(tree, cut, signs)})."


def window_text(tree: Tree, step: Step, signs: words.Signs) -> str:
    """Write α and β as they are after a step, such as "α = 3, β = 2"."""
    alpha = words.number(tree.notation, step.alpha, signs)
    beta = words.number(tree.notation, step.beta, signs)
    return f"{signs.alpha} = {alpha}, {signs.beta} = {beta}"


def bound_and_cut_reason(tree: Tree, cut: Step, signs: words.Signs) -> str:
    """Give the bound on a vertex's value at a cut, and say why such a value cannot matter.

    Return a phrase such as "at most 2, and Max already has 3". A caller puts words such as "its
    value is" in front.
    """
    notation = tree.notation
    player = tree.game.turn(cut.state)
    # A cut at Max's vertex means that the value is too high for Min to allow. A cut at Min's vertex
    # means that the value is too low for Max.
    is_too_high = player == MAX
    if player == CHANCE:
        # A vertex of chance can be cut for either reason.
        is_too_high = cut.known_value >= cut.beta
    value = words.number(notation, cut.known_value, signs)
    threshold = words.number(notation, cut.beta if is_too_high else cut.alpha, signs)
    known_bound = f"at least {value}" if is_too_high else f"at most {value}"

    # --bounds gives the lowest and the highest possible payoff. By default there are no limits.
    lowest, highest = tree.game.traits.bounds or (-inf, inf)
    best_possible = highest if is_too_high else lowest
    if player != CHANCE and cut.known_value == best_possible:
        return f"{value}, and no payoff can be {'higher' if is_too_high else 'lower'}"
    if not tree.game.traits.bounds:
        opponent = MIN if player == MAX else MAX
        return f"{known_bound}, and {notation.player(opponent)} already has {threshold}"

    # The remaining phrases are for --bounds.
    if player == CHANCE:
        # The cut would still be right if every pruned child had the most extreme payoff.
        extreme_payoff = words.number(notation, lowest if is_too_high else highest)
        known_bound += f", even if the rest are all {extreme_payoff}"
    # With --bounds, α and β start at the lowest and the highest payoff. So the threshold may not be
    # the value of any move, and we cannot say that the opponent "already has" that number.
    comparison = "less" if is_too_high else "more"
    return f"{known_bound}, and only {comparison} than {threshold} could matter"


def cases(tree: Tree, signs: words.Signs) -> Iterator[str]:
    """Yield a sentence for each range of x, when `--unknown x` lets a leaf hold the variable x.

    The sentences are for figures. The terminal shows the same facts in a table.
    """
    history = tree.partial_tree.history
    for condition, value, best_move, pruned in case_rows(history, tree.cases, signs):
        sentence = f"For {condition}, the value is {value}"
        if best_move:
            sentence += f", and {tree.notation.mover(history.state)} chooses {best_move}"
        sentence += "."
        if pruned:
            sentence += f" Pruned: {pruned}."
        yield sentence


def describe_turns(partial_tree: PartialTree) -> str:
    """Write the pager's bottom line, such as "X moves at level 0, 2; O moves at level 1".

    The *pager* is the screen that lets the user scroll through a large tree.
    """
    game, root = partial_tree.game, partial_tree.start
    depth = min(partial_tree.depth, MAX_DEPTH_FOR_TURNS)
    # A `Subtree` is the game's tree down to a given depth.
    first_levels = Subtree(game, depth, partial_tree.value)
    sizes, _ = first_levels.level_sizes(root, MAX_VERTICES_FOR_TURNS, partial_tree.engine.clock)
    # `level_sizes` stops counting at the limit, so `sizes` covers only the levels that fit.
    levels_that_fit = islice(first_levels.levels(root), len(sizes))
    levels_by_mover: dict[str, list[str]] = {}
    for number, level in enumerate(levels_that_fit):
        # Each item of a level is a *node*: a state of the game, paired with the level's number.
        states = (node[STATE] for node in level)
        movers = (partial_tree.notation.mover(state) for state in states if not game.is_leaf(state))
        for mover in dict.fromkeys(movers):
            levels_by_mover.setdefault(mover, []).append(str(number))
    return "; ".join(
        f"{mover} moves at level {', '.join(levels)}" for mover, levels in levels_by_mover.items()
    )
