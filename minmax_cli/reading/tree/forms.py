r"""Work out which form a tree is written in, and call the reader for that form.

A tree may be written as nested brackets, an indented outline, lines such as `A: B C`, a dictionary,
or a Mermaid or DOT diagram. `read_tree` accepts all of these forms:

>>> root = read_tree("A\n  B: 3\n  C: 12", LeafOptions(), SkippedText())
>>> root.label, [(child.label, child.number) for child in root.children]
('A', [('B', 3), ('C', 12)])

With --branching, the user lists only the leaves, as in "3 5 6 9", and the option gives the tree's
shape. `read_flat_row` reads such a list. `games/written/reader.py` calls both functions.

Text in brackets is first parsed by `syntax.py` into *items*. An item is an int, a `Word` such as
"B" or "2.5", or a `Group`, which is a pair of brackets with more items inside. A `place` is an
index into the text, and is used in error messages.
"""

import re
from dataclasses import replace

from minmax_cli.errors import InputError
from minmax_cli.reading.pasted import BRACKET, CLOSERS
from minmax_cli.reading.tree.diagram_start import (
    DOT_START,
    MERMAID_START,
    remove_titles_above_diagram,
)
from minmax_cli.reading.tree.dictionaries import is_dictionary_of_children, read_dictionaries
from minmax_cli.reading.tree.forest import remove_forest_markup
from minmax_cli.reading.tree.hints import hint_in
from minmax_cli.reading.tree.items import Group, Item, Word
from minmax_cli.reading.tree.lines_of_children import is_lines_of_children, read_lines_of_children
from minmax_cli.reading.tree.margins import remove_margins
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.numbers import is_number
from minmax_cli.reading.tree.outline import read_outline
from minmax_cli.reading.tree.python_data import from_data
from minmax_cli.reading.tree.records import find_root_record
from minmax_cli.reading.tree.skipped import InnerComment, SkippedText
from minmax_cli.reading.tree.syntax import number_item, parse
from minmax_cli.reading.tree.vertex import LeafOptions, TreeError, WrittenVertex

# This many characters are enough to tell which form a text is in.
SAMPLE_LENGTH = 5000

# "tree = ", "const tree = ", "int[][] tree = ".
ASSIGNMENT = r"[A-Za-z_](?:[\w ]|\[\]){0,40}=\s*"
# An assignment of a dictionary, at the start of a line or after a semicolon.
DICTIONARY_ASSIGNMENT = rf"(?m)(?:^|(?<=;) *){ASSIGNMENT}(?=\{{)"
# A line that starts with a letter, and has no bracket and no "=": "Exercise 3".
_LINE_OF_WORDS = r"[^\W\d][^][(){}=\n]*\n"
# Any blank lines. The match ends at the very start of a line.
_BLANK_LINES = r"\s*?(?<=\n)"
_OPENING_BRACKET = r"[\[({]"
# A line of words, if the next line starts with a bracket or a call such as "max(".
TITLE = rf"{_LINE_OF_WORDS}{_BLANK_LINES}(?={_OPENING_BRACKET}|\w+\()"
# The start of a call: "max(", "tree.Node (".
_CALL_START = rf"[A-Za-z_][\w.]{{0,40}} ?{_OPENING_BRACKET}"
# The quote that begins a list in Lisp: the ' of '(3 5).
_LISP_QUOTE = r"'(?=\()"
# What may come before "[" or "max(": an assignment, Lisp's quote, or nothing.
BEFORE_BRACKETS = rf"(?:{ASSIGNMENT}|{_LISP_QUOTE})?(?={_OPENING_BRACKET}|{_CALL_START})"
_NAME_UP_TO_A_BRACKET = r"[^:(\[{]*"
# A player in brackets: "(max)", "[max]".
_TAG = r"[(\[][^][():]*[)\]]"
# The start of a line that lists a vertex's children: "A (max): ...", "A [max] -> ...".
LABEL_WITH_TAG = rf"{_NAME_UP_TO_A_BRACKET}{_TAG} *(?::|->)"
# A line of a tree that is drawn in characters: "  /  \   /  \".
LINE_OF_SLASHES = r"(?m)^[ |_]*/[ /|_]*\\[ /\\|_]*$"
# A minus sign and a space before a number, as text from a PDF may have: the "− " of "− 3".
_DETACHED_MINUS = r"[−–-] (?=[0-9.∞]|(?i:inf))"
# One leaf in a flat row.
LEAF_IN_A_ROW = rf"(?:{_DETACHED_MINUS})?[^\s,;]+"


def read_tree(source: object, leaf_options: LeafOptions, skipped: SkippedText) -> WrittenVertex:
    """Return the root of a tree that is given as text, or as Python lists and dictionaries.

    Comments, titles and unused fields are added to `skipped`.
    """
    if not isinstance(source, str):
        return _read_parsed_items([from_data(source)], NestedReader(leaf_options, skipped))

    # "forest" is a LaTeX package for drawing trees.
    is_latex_forest = r"\begin{forest}" in source[:SAMPLE_LENGTH]
    reader = NestedReader(leaf_options, skipped, is_latex_forest)
    starts_as_a_diagram = re.match(DOT_START, source) or re.match(MERMAID_START, source)
    if not starts_as_a_diagram:  # A diagram may still follow, below a title.
        source = remove_titles_above_diagram(source, skipped)
    # The diagram parsers are imported only when they are needed, to keep start-up fast.
    if re.match(DOT_START, source):
        from minmax_cli.reading.tree.diagrams.dot import read_dot

        return read_dot(source, reader)
    if re.match(MERMAID_START, source):
        from minmax_cli.reading.tree.diagrams.mermaid import read_mermaid

        return read_mermaid(source, reader)

    text = remove_forest_markup(source, skipped) if is_latex_forest else source
    root = _read_text(remove_margins(text, skipped), reader)
    skipped.attach_player_comments(root)
    return root


def read_flat_row(source: object, leaf_options: LeafOptions, skipped: SkippedText) -> WrittenVertex:
    """Read a row of leaves such as "3 5 6 9", and return a vertex with those leaves as children."""
    if isinstance(source, str):
        row = _parse_flat_row(remove_margins(source, skipped))
    else:
        row = Group(place=None, bracket="", items=[from_data(source)])
    if len(row.items) == 1 and isinstance(row.items[0], Group):  # The row is inside brackets.
        row = row.items[0]

    vertex = WrittenVertex(row.place)
    NestedReader(leaf_options, skipped).read_children(vertex, row)
    for leaf in vertex.children:
        if isinstance(leaf, WrittenVertex) and leaf.children:
            raise TreeError(
                leaf.place,
                "--branching needs a plain row of leaves, but there is a bracket inside the row.\n"
                "Leave out --branching for a tree that is already nested.",
            )
    return vertex


def _parse_flat_row(text: str) -> Group:
    """Parse a row such as "3 5 6 9", "[3, 5, 6, 9]" or "leaves = [3, 5, 6, 9]"."""
    if two_commas := re.search(r"[,;] *[,;]", text):
        raise TreeError(two_commas.end() - 1, "a leaf is missing.\nAdd it, or remove the comma.")
    assignment = re.match(rf"\s*{ASSIGNMENT}(?=\[)", text)
    start = assignment.end() if assignment else 0

    inside = text[start:].strip().removesuffix(";")
    has_outer_brackets = CLOSERS.get(inside[:1]) == inside[-1:]
    if has_outer_brackets:
        inside = inside[1:-1]
    if re.search(BRACKET, inside):
        return parse(text, start, len(text))
    # With no inner brackets, the row may mix spaces, commas, semicolons and line breaks.
    leaves: list[Item] = [number_item(leaf) for leaf in re.findall(LEAF_IN_A_ROW, inside)]
    return Group(place=None, bracket="", items=leaves)


def _read_text(text: str, reader: NestedReader) -> WrittenVertex:
    """Read any form that is not a diagram. `remove_margins` has already removed the comments."""
    start = len(text) - len(text.lstrip())
    if title := re.compile(TITLE).match(text, start):
        reader.skipped.add_title(title[0].strip())
        start = title.end()

    if re.search(LINE_OF_SLASHES, text[:SAMPLE_LENGTH]):
        raise InputError(
            "A tree that is drawn with slashes cannot be read.\n"
            "Write it as max(min(6,9), min(1,8)), or as an outline with each child indented."
        )
    if _is_in_brackets(text, start):
        return _read_parsed_items(_parse_bracketed_text(text, start, reader.skipped), reader)
    if is_flat_row(text):
        raise InputError(
            "This is a flat row of leaves, which does not give the tree's shape.\n"
            "Add --branching 2 or --branching 3,2,2, or bracket the children: [[3,12],[2,4]]."
        )
    if is_lines_of_children(text, start):
        return read_lines_of_children(text, start, reader)
    return read_outline(text, start, reader)


def is_flat_row(text: str) -> bool:
    """Return whether a text starts with several numbers, and has no indentation."""
    # The row may be huge, so only its first few words are checked.
    words = re.findall(r"[^\s,;]+", text[:200])
    is_indented = re.search(r"\n[ \t]", text.strip())
    return len(words) > 1 and all(map(is_number, words[:10])) and not is_indented


def _is_in_brackets(text: str, start: int) -> bool:
    """Return whether one pair of brackets holds the whole tree, as in `max(3, 5)`.

    The first line of an outline may look like a call too, as "Max (you)" does. But in an outline,
    the bracket closes on that first line, and more lines follow.
    """
    before = re.compile(BEFORE_BRACKETS).match(text, start)
    if not before:
        return False
    first_line, _, other_lines = text[before.end() : before.end() + SAMPLE_LENGTH].partition("\n")
    if first_line[0] in "[({":
        return True
    if re.match(LABEL_WITH_TAG, first_line):  # For example, "A (max): B C".
        return False
    is_balanced = sum(map(first_line.count, "([{")) == sum(map(first_line.count, ")]}"))
    is_the_root_of_an_outline = is_balanced and bool(other_lines.strip())
    return not is_the_root_of_an_outline


def _parse_bracketed_text(text: str, start: int, skipped: SkippedText) -> list[Item]:
    """Parse the one bracketed tree in a text, or else several dictionaries.

    The text may assign them to variables, as in `tree = {...}` and `payoffs = {...}`.
    """
    # A *prefix* is the text before a tree or a dictionary, such as "tree = ". It may be empty.
    prefixes = list(re.compile(DICTIONARY_ASSIGNMENT).finditer(text, start))
    if len(prefixes) < 2:
        before_tree = re.compile(BEFORE_BRACKETS).match(text, start)
        assert before_tree  # `_is_in_brackets` has already matched it.
        prefixes = [before_tree]

    ends = [*(prefix.start() for prefix in prefixes[1:]), len(text)]
    items = []
    for prefix, end in zip(prefixes, ends, strict=True):
        variable = prefix[0].strip(" \n='")
        # A variable's name such as `min_first` may say who moves. So we record the name as a
        # comment about the root. A later check compares such comments with the root's player.
        if hint_in(variable):
            root_start = prefix.end()
            comment = InnerComment(variable, start=root_start, end=root_start + 1)
            skipped.inner_comments.append(comment)
        items += _top_level_items(parse(text, prefix.end(), end))
    return items


def _top_level_items(parsed: Group) -> list[Item]:
    """Return the one tree or the several dictionaries, and reject anything after them.

    `parsed` is the result of `parse`: a group of all the items that are outside any bracket.
    """
    first, *others = parsed.items
    if isinstance(first, Word) and len(others) == 1 and isinstance(others[0], Group):
        return [replace(others[0], function=first)]  # This is a call with a space: MAX (3, 5).
    # A group's `keys` are the parts before its colons. So a dictionary is a group that has keys.
    are_dictionaries = all(isinstance(item, Group) and item.keys for item in parsed.items)
    has_extra_items = bool(others) and not are_dictionaries  # For example, "[3, 5], 2".
    has_colon_outside_brackets = bool(parsed.keys)  # For example, "[3, 5]: 2".
    if has_extra_items or has_colon_outside_brackets:
        last = parsed.items[-1]
        raise TreeError(
            parsed.place if isinstance(last, int) else last.place,
            "this comes after the tree has closed.\n"
            "Check the brackets: one pair goes around the whole tree.",
        )
    return parsed.items


def _read_parsed_items(items: list[Item], reader: NestedReader) -> WrittenVertex:
    """Read the parsed brackets, either as dictionaries of children or as one nested tree.

    A *dictionary of children* refers to vertices by name: {"A": ["B", "C"], "B": [3, 5], "C": 2}.
    """
    # The tree may be wrapped in an object such as {"title": "Sheet 2", "root": {...}}.
    items[0] = find_root_record(items[0], reader.skipped)
    groups = [item for item in items if isinstance(item, Group)]
    if groups and is_dictionary_of_children(groups, reader):
        return read_dictionaries(groups, reader)
    # Several items would have been read above, as dictionaries. So there is only one item here.
    return reader.read_root(items.pop())
