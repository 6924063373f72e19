"""Write the sentences that `screen.py` prints below a drawing of a tree.

The *legend* explains the symbols in the drawing, such as the star, and says how to see more or less
of the tree. The *explanation* says why alpha-beta made each cut, and sums up the tree. SVG and the
other formats use the same explanation, so its wording is in `tree/captions.py`.

A `Picture` has a *card* for each vertex, which says what was drawn there (see `tree/picture.py`).
"""

from collections.abc import Iterator

from minmax_cli.tree import captions
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.picture import Card, Picture
from minmax_cli.tree.terminal.vertex import STAR, in_brackets, make_needs_brackets
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole


def explain_symbols(console: ThemedConsole, picture: Picture, has_edges: bool) -> Iterator[str]:
    """Explain each symbol in the picture.

    `has_edges` is False for `--layout levels`, which lists the vertices without any edges.
    """
    cards = picture.cards
    if any(card.on_best_line for card in cards):
        if has_edges and len(cards) > 1:
            yield f"{STAR} and the heavy edges mark the minmax line of play."
        else:
            yield f"{STAR} marks the minmax line of play."
    if picture.line_passes_chance:
        # This sentence says that the line of play continues to every child of a chance vertex.
        yield words.CHANCE_LEGEND_SENTENCE

    # Brackets show who moves at a vertex: [ ] for Max, and ( ) for Min. We explain the brackets
    # only in a zero-sum game, because any other game has no Max and Min.
    someone_moves = bool(picture.players)
    if picture.is_zero_sum and someone_moves and _shows_brackets(picture):
        brackets = {player: in_brackets(" ", player) for player in picture.players}
        yield words.shape_legend(brackets)

    if has_edges and any(card.pruned for card in cards):
        yield f"{console.glyphs.cut} is on the edge to each vertex that is pruned."
    # A card's `window_history` lists the numbers that α and β have had at the vertex.
    shows_alpha_and_beta = any(card.window_history for card in cards)
    # On a worksheet, α and β need no explanation, because they are blanks for a student to fill in.
    if shows_alpha_and_beta and not picture.is_worksheet:
        signs = console.glyphs.signs
        names = f"{signs.alpha} and {signs.beta}"
        yield f"{names} list every value that they had. The last is the current value."


def _shows_brackets(picture: Picture) -> bool:
    """Whether any label or value is drawn in the brackets that show who moves."""
    # `needs_brackets(card)` says whether a card's value is drawn in brackets.
    needs_brackets = make_needs_brackets(picture)
    for card in picture.cards:
        # A *label* is the text for a position that has no board. A label of one line goes in the
        # brackets. A label of several lines is a *diagram*, and has no brackets.
        has_one_line_label = bool(card.label) and not card.is_diagram
        if has_one_line_label or needs_brackets(card):
            return True
    return False


def explain_hidden_levels(tree: Tree, picture: Picture) -> str:
    """Say that the game continues below the last level drawn. Return "" if it does not."""
    if not any(_has_hidden_children(card) for card in picture.levels[-1]):
        return ""
    if tree.view.heuristic:
        # With --eval, the values come from estimates, so the hidden levels do not matter.
        return ""
    # The hint is a sentence such as "--levels 4 shows more.", and may be empty.
    hint = tree.partial_tree.more_levels_hint()
    if tree.view.show is Show.NONE:
        # --show none hides the values, so we need not say where they come from.
        return hint
    return f"The values come from searching to the end of the game. {hint}".strip()


def _has_hidden_children(card: Card) -> bool:
    """Whether the tree goes on below a card that is on the last level."""
    # A card's `result` says why play stops there: the game is over, or the position is a repeat.
    return not card.is_game_over and not card.result


def suggest_smaller_view(tree: Tree) -> str:
    """Suggest options that make a tall drawing easier to read."""
    if tree.game.traits.has_symmetry and not tree.view.symmetry:
        return "--symmetry makes the tree smaller. --browse lets you walk through it."
    return "--browse lets you walk through the tree with the arrow keys."


def explain_cuts_and_result(console: ThemedConsole, tree: Tree) -> Iterator[str]:
    """Give the reason for each cut, and then a summary of the tree."""
    signs = console.glyphs.signs
    # A table of steps already gives the reason for each cut.
    if tree.view.show is not Show.STEPS:
        for cut in captions.cuts(tree):
            reason, alpha_and_beta = captions.cut_reason(tree, cut, signs)
            on_one_line = f"{reason} {alpha_and_beta}"
            if len(on_one_line) <= console.width:
                yield on_one_line
            else:
                yield reason
                yield alpha_and_beta
    yield from captions.summary(tree, signs)
