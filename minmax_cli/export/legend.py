"""The sentences under an exported figure."""

from minmax_cli.analysis.annotation import Tree
from minmax_cli.export.boxes import SHAPES
from minmax_cli.picture import captions
from minmax_cli.picture.picture import Picture
from minmax_cli.ui import words

NAME_LINE = "Name: " + 24 * "_"
FEW_CUTS = 8  # whose reasons are given


def legend(tree: Tree, picture: Picture) -> list[str]:
    if tree.view.bare:
        return []
    summary = list(captions.summary(tree, words.SIGNS))
    if picture.blank:
        return [*summary, *filter(None, [_shapes(picture)]), "", NAME_LINE]
    line = "The minmax line of play is bold." if picture.root.on_line else ""
    sentences = list(filter(None, [f"{line} {_shapes(picture)}".strip()]))
    if picture.line_branches:
        sentences.append(words.BELOW_CHANCE)
    if cuts := captions.cuts(tree):
        sentences.append("A cut edge is marked, and what is pruned is faded.")
    if len(cuts) <= FEW_CUTS:
        sentences += [" ".join(captions.cut_reason(tree, cut, words.SIGNS)) for cut in cuts]
    return [*sentences, *summary, *captions.cases(tree, words.SIGNS)]


def _shapes(picture: Picture) -> str:
    """Triangles are what a textbook draws, and need no key. Nor do boards, which are all alike."""
    if picture.triangles or picture.root.grid or not (picture.players and picture.has_opponents):
        return ""
    return words.who_moves_where(
        {player: f"a {SHAPES[False][player]}" for player in picture.players}
    )
