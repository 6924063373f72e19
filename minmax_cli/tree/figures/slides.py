"""Make the slides that walk through a search, for `--show steps` in PDF or TikZ.

Each slide has the step's sentence at the top, in large type, and the tree fills the rest. The
tree is laid out once, for the finished search, so no vertex moves from one slide to the next.

`document.py` calls `build_slides`. A *card* holds the text of one vertex, and a `Picture` holds all
the cards of a tree.
"""

from minmax_cli.tree import captions
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.figures.fitting import SLIDE, fit_tree
from minmax_cli.tree.figures.page import CharacterReplacer, Page, place_cards
from minmax_cli.tree.figures.texts import TextColumn
from minmax_cli.tree.formats import check_document_size
from minmax_cli.tree.picture import Medium, Picture, build_picture
from minmax_cli.tree.step_descriptions import group_steps_into_slides, step_sentence
from minmax_cli.ui import words

MAX_STEPS_ON_SLIDES = 400

# All sizes are in pixels.
SPACE_ABOVE_TEXT = 4
SENTENCE_FONT_SIZE = 24  # This equals 18 points.
NOTE_FONT_SIZE = 18  # This equals 13.5 points.
# A *note* is extra text on a slide, such as the result of the search. Every slide keeps room for
# the longest text, so one long note would shrink the tree on all the slides.
MAX_NOTE_LINES = 2
# A small tree is enlarged by at most this factor.
MAX_ZOOM = 2.5


def build_slides(tree: SearchedTree, make_printable: CharacterReplacer) -> list[Page]:
    """Return the slides of a search, or raise InputError if there would be too many.

    `make_printable` replaces the characters that the output format cannot print.
    """
    # Each group lists the indexes of the steps that share one slide.
    groups = group_steps_into_slides(tree.all_steps(MAX_STEPS_ON_SLIDES, purpose="slides"))
    final_picture = _picture(tree, make_printable)
    check_document_size(pages=len(groups), vertices_per_page=len(final_picture.cards))

    texts = [_text_of_slide(tree, groups, index, make_printable) for index in range(len(groups))]
    tree_top = max(text.bottom for text in texts)
    arrangement, origin, zoom = fit_tree(final_picture, tree.view.layout, SLIDE, tree_top, MAX_ZOOM)

    slides = []
    for step_indexes, text in zip(groups, texts, strict=True):
        tree_so_far = tree.after(steps_taken=step_indexes[-1] + 1)
        drawing = place_cards(_picture(tree_so_far, make_printable), arrangement)
        slides.append(
            Page(drawing, text.lines, SLIDE.width, SLIDE.height, origin, zoom, SLIDE.margin)
        )
    return slides


def _picture(tree: SearchedTree, make_printable: CharacterReplacer) -> Picture:
    return build_picture(tree, words.FIGURE_SIGNS, make_printable)._replace(medium=Medium.SLIDE)


def _text_of_slide(
    tree: SearchedTree, groups: list[list[int]], index: int, make_printable: CharacterReplacer
) -> TextColumn:
    """Write the text above the tree on the slide at `index`. `groups` lists each slide's steps.

    The first slide also has a note on any unusual rules, and the last slide has the result.
    """
    column = TextColumn(SLIDE.width, top=SPACE_ABOVE_TEXT)
    if tree.view.title:
        column.add_title(make_printable(tree.view.title))
    if tree.view.bare:
        # With --bare, the user asks for the tree without any explanation.
        return column

    description = " ".join(step_sentence(tree, step) for step in groups[index])
    sentence = f"Step {index + 1} of {len(groups)}. {description}"
    column.add_paragraphs([make_printable(sentence)], SENTENCE_FONT_SIZE)

    rules = words.unusual_rules(tree.notation)
    notes: list[str] = []
    if index == 0:
        notes += rules
    if index == len(groups) - 1:
        # The summary starts with the rules, which the first slide has already given.
        notes += [note for note in captions.summary(tree, words.FIGURE_SIGNS) if note not in rules]
    notes = [make_printable(note) for note in notes]
    # Drop notes from the end until the rest fit. The last note lists the pruned leaves, which the
    # tree shows anyway.
    while len(notes) > 1:
        lines = column.lines_for([" ".join(notes)], NOTE_FONT_SIZE)
        if len(lines) <= MAX_NOTE_LINES:
            break
        notes.pop()
    column.add_paragraphs([" ".join(notes)], NOTE_FONT_SIZE)
    return column
