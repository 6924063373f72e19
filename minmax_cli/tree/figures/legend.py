"""Write the caption below a figure: how to read the figure, and what the search found.

`tree/captions.py` has the sentences that both a figure and the terminal show. This module adds the
sentences that only a figure needs, such as what its shapes mean. A *worksheet* is a figure whose
values a student fills in, so its caption gives instructions and no answers.

`words.SIGNS` says how a sentence writes symbols such as α and ≤.
"""

from minmax_cli.tree import captions
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.figures.boxes import USUAL_SHAPES
from minmax_cli.tree.picture import Picture
from minmax_cli.ui import words

# If there are more cuts than this, the caption explains none of them.
MAX_EXPLAINED_CUTS = 8


def figure_caption(tree: Tree, picture: Picture) -> list[str]:
    """Return the paragraphs of the caption."""
    if tree.view.bare:
        return []
    if picture.is_worksheet:
        return [*summary_and_cases(tree), *shape_legend(picture)]
    return [*how_to_read(tree, picture), *cut_reasons(tree), *summary_and_cases(tree)]


def summary_and_cases(tree: Tree) -> list[str]:
    """Return a worksheet's instructions, or else the sentences that give the result.

    With --unknown, a leaf's payoff is a letter such as x. The result then has a sentence for each
    *case*, which is a range such as "x > 5".
    """
    return [*captions.summary(tree, words.SIGNS), *captions.cases(tree, words.SIGNS)]


def how_to_read(tree: Tree, picture: Picture) -> list[str]:
    """Return the paragraphs that say what the figure's shapes and lines mean."""
    sentences = shape_legend(picture)
    if picture.root.on_best_line:
        sentences.insert(0, "The minmax line of play is bold.")
    paragraphs = [" ".join(sentences)] if sentences else []
    if picture.line_passes_chance:
        # This sentence explains why the bold line branches below a vertex of chance.
        paragraphs.append(words.CHANCE_LEGEND_SENTENCE)
    if captions.cuts(tree):
        paragraphs.append("A cut edge is marked, and what is pruned is faded.")
    return paragraphs


def cut_reasons(tree: Tree) -> list[str]:
    """Return a sentence that explains each cut, unless there are too many."""
    cuts = captions.cuts(tree)
    if len(cuts) > MAX_EXPLAINED_CUTS:
        return []
    return [" ".join(captions.cut_reason(tree, cut, words.SIGNS)) for cut in cuts]


def shape_legend(picture: Picture) -> list[str]:
    """Return a sentence that says who moves at each shape, or no sentence if none is needed."""
    if picture.uses_triangles:
        # Students know the triangles from their textbook.
        return []
    if picture.root.grid:
        # The vertices are boards, which look the same whoever moves.
        return []
    if not picture.players:
        # Nobody moves anywhere in the picture, because the game is already over.
        return []
    if not picture.is_zero_sum:
        # With --players there is no Max or Min, and every player gets the same shape.
        return []
    names = {player: f"a {USUAL_SHAPES[player].name.lower()}" for player in picture.players}
    return [words.shape_legend(names)]
