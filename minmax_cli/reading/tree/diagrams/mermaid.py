"""Parse a Mermaid flowchart, such as `graph TD; A --> B[3] & C[12]`, into a `Diagram`.

This is the part of Mermaid's grammar (mermaid.js.org/syntax/flowchart.html) that we accept:

    flowchart = [front matter] ("graph" | "flowchart") [direction] statement*
    statement = vertices (link vertices)* | subgraph | class | styling | title
    vertices  = vertex ("&" vertex)*
    vertex    = id [shape with a label] [":::" class name]
    link      = arrow ["|" label "|"] | "--" label arrow
    subgraph  = "subgraph" (title | id "[" title "]") statement* "end"

A class statement gives some vertices a named style, as `class B,C min` does. A styling statement
only changes how the diagram looks, as `style B fill:red` does.

A statement ends at a line break or a semicolon. What counts as a token depends on what came before
it: for example, "-->" is an arrow after a vertex, but ordinary text inside a label. So the parser
asks the `Scanner` for the kind of token that it expects next, as Mermaid's own parser does.
"""

import re
from itertools import product
from typing import NamedTuple

from minmax_cli.reading.tree.diagrams.diagram import (
    Diagram,
    DiagramEdge,
    DiagramVertex,
    Subgraph,
    diagram_to_tree,
    syntax_error,
)
from minmax_cli.reading.tree.diagrams.limits import (
    EdgeCounter,
    check_subgraph_depth,
    check_text_length,
)
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.skipped import SkippedText
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex
from minmax_cli.text import excerpt

EXAMPLE = 'In Mermaid, write an edge as A --> B or A -->|0.5| B, and a label as B["B (min)"].'

# Patterns for the text around the statements.

SPACES = " ", "\t", "\u00a0"
BETWEEN_STATEMENTS = re.compile(r"[\s;]*")
# A semicolon, a line break, the end of the text, or the place where a "%%" comment starts.
END_OF_STATEMENT = re.compile(r"[;\n]|\Z|(?=%%)")
LINE_OF_DASHES = r"---[ \t]*\n"
# As few lines as possible. The match ends just after a line break.
WHOLE_LINES = r"(?s:(.*?))(?<=\n)"
# Settings between two lines of three dashes, at the top of the text. The group is the settings.
FRONT_MATTER = re.compile(rf"\s*{LINE_OF_DASHES}{WHOLE_LINES}[ \t]*{LINE_OF_DASHES}")
TITLE_SETTING = r"(?m)^[ \t]*title:(.*)"
TEXT_WITHOUT_DOUBLE_PERCENT = r"[^%]*(?:%(?!%)[^%]*)*"
# "%%{init: {'theme': 'dark'}}%%", which only sets the theme and the layout.
DIRECTIVE = re.compile(rf"%%\{{{TEXT_WITHOUT_DOUBLE_PERCENT}%%")
COMMENT = re.compile(r"%%.*")
HEADER = re.compile(r"(?:graph|flowchart)\b(?:[ \t]+(?:TD|TB|BT|LR|RL)\b)?")

# Patterns for statements.

# A word that begins a statement other than a list of vertices.
# What follows the word matters, because the same word may be the id of a vertex: "style --> B".
KEYWORD = re.compile(
    # A word that has a name or a title after it: "class B min".
    r"(?:subgraph|class|classDef|style|linkStyle|direction|click)(?=[ \t]+[\w\"\[])"
    # A word that is a whole statement: "end".
    r"|(?:subgraph|end)(?=[ \t]*(?:[;\n]|%%|\Z))"
    # A title or a description for screen readers: "accTitle: A game".
    r"|acc(?:Title|Descr)(?=[ \t]*:)"
)
# The rest of "style A fill:#f9f,stroke:#333", "linkStyle 0,1 color:red" or "direction LR".
# It ends at a semicolon, a line break, the "--" of an arrow or the "%%" of a comment.
STYLE_SETTINGS = re.compile(r"(?:[^;\n%-]|-(?!-)|%(?!%))*")
REST_OF_LINE = re.compile(r".*")
# Everything up to a semicolon, a line break or a comment that is not inside quotes.
REST_OF_STATEMENT = re.compile(r'(?:"[^"\n]*"|[^;\n%]|%(?!%))*')

# Patterns for vertices.

# "A", "leaf_1", "min-2", "-0.5". A dash belongs to the id unless it begins an arrow.
ID = re.compile(r"(?:[\w.+/∞−]|-(?![->.]))+")
CLASS_NAME = re.compile(r"\w+(?:-\w+)*")

# Each pair of brackets that can hold a label, with the name of the shape that it draws. Where
# Graphviz's DOT language has the same shape we use its name, so that both formats are read alike.
SHAPES = {
    ("[", "]"): "box",
    ("(", ")"): "rounded box",
    ("((", "))"): "circle",
    ("(((", ")))"): "doublecircle",
    ("([", "])"): "stadium",
    ("[[", "]]"): "subroutine",
    ("[(", ")]"): "cylinder",
    ("{", "}"): "diamond",
    ("{{", "}}"): "hexagon",
    (">", "]"): "flag",
    ("[/", "/]"): "parallelogram",
    ("[\\", "\\]"): "mirrored parallelogram",
    ("[/", "\\]"): "trapezium",
    ("[\\", "/]"): "invtrapezium",
}
# Longer brackets come first, so that "((" is not read as "(".
OPENERS = sorted({opener for opener, _ in SHAPES}, key=len, reverse=True)
OPENING_BRACKET = re.compile("|".join(map(re.escape, OPENERS)))
# A label in quotes may hold any character. Backticks inside the quotes mark it as Markdown.
QUOTED_LABEL = re.compile(r'"`([^"]*)`"|"([^"]*)"')
# A label without quotes ends at a bracket, a bar, a quote or a line break.
UNQUOTED_LABEL = re.compile(r'[^][(){}|"\n]*')
# The same inside a slanted shape, where a slash before "]" is part of the closing bracket.
UNQUOTED_SLANTED_LABEL = re.compile(r'(?:[^][(){}|"\n/\\]|[/\\](?!\]))*')
# Mermaid writes the HTML entities "&quot;" and "&#8734;" as "#quot;" and "#8734;". Each pattern
# captures the part that follows the "&" in HTML. An entity that already has its "&" is not matched.
NAMED_ENTITY = r"(?<!&)#([A-Za-z]+;)"
NUMBERED_ENTITY = r"(?<!&)(#\d+;)"

# Patterns for links.

# An arrow may be made longer, as in "---->". Its head may be ">", "x" or "o", or it may have none.
THIN_ARROW = r"--+[->xo]"  # "-->", "---", "--x"
THICK_ARROW = r"==+[=>xo]"  # "==>", "==="
DOTTED_ARROW = r"-?\.+-[>xo]?"  # "-.->", "-.-"
ARROW = re.compile(f"{THIN_ARROW}|{THICK_ARROW}|{DOTTED_ARROW}")
# The label in the middle of an arrow. It ends where the second half of the arrow begins: at
# "--", at "==", or at up to ten dots and a dash. We accept a label of up to 200 characters.
TEXT_IN_THIN_ARROW = r"(?:[^-\n]|-(?!-)){1,200}"
TEXT_IN_THICK_ARROW = r"(?:[^=\n]|=(?!=)){1,200}"
TEXT_IN_DOTTED_ARROW = r"(?:[^.\n]|\.(?!\.{0,9}-)){1,200}"
# One of the groups is the label.
ARROW_WITH_LABEL = re.compile(
    rf"--({TEXT_IN_THIN_ARROW}){THIN_ARROW}"  # -- left -->
    rf"|==({TEXT_IN_THICK_ARROW}){THICK_ARROW}"  # == left ==>
    rf"|-\.({TEXT_IN_DOTTED_ARROW})\.{{1,10}}-[>xo]?"  # -. left .->
)
INVISIBLE_LINK = re.compile("~~~+")
# A label after an arrow: |"left"| or |left|. In each pattern, the group is the label.
QUOTED_IN_BARS = r'\|[ \t]*"([^"\n]*)"[ \t]*\|'
UNQUOTED_IN_BARS = r"\|([^|\n]*)\|"
LABEL_IN_BARS = re.compile(f"{QUOTED_IN_BARS}|{UNQUOTED_IN_BARS}")


def read_mermaid(text: str, reader: NestedReader) -> WrittenVertex:
    """Read the text of a Mermaid flowchart, and return the root of its tree."""
    return diagram_to_tree(MermaidParser(text, reader.skipped).parse(), reader)


class Scanner:
    """Reads tokens from a text, from left to right. It skips the spaces before each token."""

    def __init__(self, text: str) -> None:
        self.text = text
        #: The index of the next character to read. Every *place* in this file is such an index.
        self.place = 0

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        """Read the next token if it is of the given kind. Otherwise return None."""
        self._skip_spaces()
        found = token.match(self.text, self.place)
        if found:
            self.place = found.end()
        return found

    def take_text(self, text: str) -> bool:
        """Read the next token if it is exactly the given text, and return whether it was."""
        self._skip_spaces()
        is_next = self.text.startswith(text, self.place)
        if is_next:
            self.place += len(text)
        return is_next

    def take_optional(self, pattern: re.Pattern[str]) -> str:
        """Read and return whatever text the pattern matches next. That text may be empty."""
        found = self.take(pattern)
        return found[0] if found else ""

    def expect(self, token: re.Pattern[str], description: str) -> re.Match[str]:
        """Read the next token, and raise an error unless it is of the given kind."""
        found = self.take(token)
        if not found:
            raise self.error(description)
        return found

    def error(self, expected: str) -> TreeError:
        return syntax_error(self.text, self.place, expected, EXAMPLE)

    def _skip_spaces(self) -> None:
        while self.text.startswith(SPACES, self.place):
            self.place += 1


class Link(NamedTuple):
    """The arrow between two lists of vertices. "Link" is Mermaid's word for it."""

    label: str = ""
    #: An invisible link only moves vertices in the picture, so it is not an edge of the tree.
    is_visible: bool = True


class OpenSubgraph(NamedTuple):
    """A subgraph whose "end" has not been read yet."""

    place: int
    #: The subgraph's own id and its title. Both count as titles, because either may name a player.
    titles: list[str]
    #: The ids of the vertices inside it.
    ids: list[str]


class MermaidParser:
    """Parses one flowchart.

    Its titles and comments are added to `skipped`. They are checked later, because a text such as
    "Min moves first" would change the meaning of the tree.
    """

    def __init__(self, text: str, skipped: SkippedText) -> None:
        self._scanner = Scanner(text)
        self._skipped = skipped
        self._diagram = Diagram()
        self._edge_counter = EdgeCounter()
        self._open_subgraphs: list[OpenSubgraph] = []
        self._subgraph_places: dict[str, int] = {}  # The keys are the ids of the subgraphs.
        #: Each vertex id and class name from a "class" statement, which may come before the vertex.
        self._classes: list[tuple[str, str]] = []

    def parse(self) -> Diagram:
        scanner = self._scanner
        if front_matter := scanner.take(FRONT_MATTER):
            # Only the title is kept. The other settings only set the theme and the layout.
            for title in re.findall(TITLE_SETTING, front_matter[1]):
                self._skipped.add_title(title.strip(" \"'"))
        self._skip_to_next_statement()
        scanner.expect(HEADER, "'graph' or 'flowchart'")
        scanner.expect(END_OF_STATEMENT, "a direction such as TD, and then a new line")

        self._skip_to_next_statement()
        while scanner.place < len(scanner.text):
            self._parse_statement()
            scanner.expect(END_OF_STATEMENT, "an arrow or a new line")
            self._skip_to_next_statement()
        return self._finish()

    def _skip_to_next_statement(self) -> None:
        scanner = self._scanner
        while True:
            scanner.take(BETWEEN_STATEMENTS)
            if scanner.take(DIRECTIVE):
                continue
            comment = scanner.take(COMMENT)
            if not comment:
                return
            has_tree_begun = bool(self._diagram.vertices)
            if has_tree_begun:
                self._skipped.add_inner_comment(comment[0])
            else:
                self._skipped.add_comment_above(comment[0])

    def _parse_statement(self) -> None:
        scanner = self._scanner
        keyword = scanner.take(KEYWORD)
        if not keyword:
            self._parse_vertices_and_links()
        elif keyword[0] == "subgraph":
            self._open_subgraph(keyword.start())
        elif keyword[0] == "end":
            self._close_subgraph(keyword.start())
        elif keyword[0] == "class":
            self._parse_class_statement()
        elif keyword[0] == "click":
            # This statement may set a tooltip that names a player, so we keep its text to check.
            self._skipped.add_inner_comment(scanner.take_optional(REST_OF_STATEMENT))
        elif keyword[0] in ("accTitle", "accDescr"):
            self._skipped.add_title(scanner.take_optional(REST_OF_LINE).strip(": "))
        else:  # The remaining statements only set colours, fonts and the layout.
            scanner.take(STYLE_SETTINGS)

    def _parse_vertices_and_links(self) -> None:
        """Parse a chain such as `A --> B & C --> D`."""
        parents = self._parse_vertices()
        while link := self._parse_link():
            place = self._scanner.place
            children = self._parse_vertices()
            if link.is_visible:
                # One link may stand for very many edges, so their total is checked first.
                self._edge_counter.add(len(parents), len(children), place)
                labels = [link.label] if link.label else []
                for parent, child in product(parents, children):
                    self._diagram.edges.append(DiagramEdge(parent, child, labels))
            parents = children

    def _parse_vertices(self) -> list[str]:
        """Parse a list such as `B & C`, and return the ids."""
        ids = [self._parse_vertex()]
        while self._scanner.take_text("&"):
            ids.append(self._parse_vertex())
        return ids

    def _parse_vertex(self) -> str:
        """Parse a vertex such as `B((3)):::best`, and return its id."""
        scanner = self._scanner
        found = scanner.expect(ID, "a vertex")
        vertex_id = found[0]
        if vertex_id not in self._diagram.vertices:
            self._diagram.vertices[vertex_id] = DiagramVertex(found.start())
        vertex = self._diagram.vertices[vertex_id]
        if opener := scanner.take(OPENING_BRACKET):
            # If a vertex is given two labels, Mermaid draws the last one.
            vertex.label, vertex.shape = self._parse_label(opener[0])
        if scanner.take_text(":::"):
            vertex.classes.append(scanner.expect(CLASS_NAME, "the name of a class")[0])
        if self._open_subgraphs:
            self._open_subgraphs[-1].ids.append(vertex_id)
        return vertex_id

    def _parse_label(self, opener: str) -> tuple[str, str]:
        """Parse what follows an opening bracket. Return the label and the name of the shape."""
        scanner = self._scanner
        if quoted := scanner.take(QUOTED_LABEL):
            label = "".join(quoted.groups(default=""))  # Only one of the groups is filled.
        elif opener in ("[/", "[\\"):
            label = scanner.take_optional(UNQUOTED_SLANTED_LABEL)
        else:
            label = scanner.take_optional(UNQUOTED_LABEL)

        closers = [closer for shape_opener, closer in SHAPES if shape_opener == opener]
        for closer in closers:
            if scanner.take_text(closer):
                return _with_html_entities(label), SHAPES[opener, closer]
        raise scanner.error(f"'{closers[0]}'")

    def _parse_link(self) -> Link | None:
        """Parse an arrow with its label. Return None if no arrow comes next."""
        scanner = self._scanner
        if scanner.take(INVISIBLE_LINK):
            return Link(is_visible=False)
        if scanner.take(ARROW):
            labelled = scanner.take(LABEL_IN_BARS)
            if not labelled:
                return Link()
        else:
            labelled = scanner.take(ARROW_WITH_LABEL)
            if not labelled:
                return None
        label = "".join(labelled.groups(default=""))
        check_text_length(label, labelled.start())
        return Link(_with_html_entities(label.strip(' "')))

    def _parse_class_statement(self) -> None:
        """Parse the rest of `class B,C min`."""
        scanner = self._scanner
        ids = [scanner.expect(ID, "a vertex")[0]]
        while scanner.take_text(","):
            ids.append(scanner.expect(ID, "a vertex")[0])
        name = scanner.expect(CLASS_NAME, "the name of a class")[0]
        self._classes += [(vertex_id, name) for vertex_id in ids]

    def _open_subgraph(self, place: int) -> None:
        """Parse the rest of `subgraph Title` or `subgraph id [Title]`."""
        check_subgraph_depth(len(self._open_subgraphs) + 1, place)
        heading = self._scanner.take_optional(REST_OF_STATEMENT)
        check_text_length(heading, place)
        subgraph_id, _, title = heading.partition("[")
        self._subgraph_places[subgraph_id.strip()] = place
        titles = [text.strip(' "]') for text in (subgraph_id, title)]
        titles = [text for text in titles if text]
        self._open_subgraphs.append(OpenSubgraph(place, titles, ids=[]))

    def _close_subgraph(self, place: int) -> None:
        if not self._open_subgraphs:
            raise TreeError(place, "this 'end' closes no subgraph.\nRemove it.")
        subgraph = self._open_subgraphs.pop()
        self._diagram.subgraphs += [Subgraph(title, subgraph.ids) for title in subgraph.titles]
        if self._open_subgraphs:  # Its vertices also belong to the subgraph around it.
            self._open_subgraphs[-1].ids.extend(subgraph.ids)

    def _finish(self) -> Diagram:
        """Check the subgraphs, apply the "class" statements, and return the diagram."""
        diagram = self._diagram
        if self._open_subgraphs:
            message = "this subgraph is never closed.\nAdd a line with 'end'."
            raise TreeError(self._open_subgraphs[-1].place, message)
        for subgraph_id, place in self._subgraph_places.items():
            if subgraph_id in diagram.vertices:
                raise TreeError(
                    place,
                    f"{excerpt(subgraph_id)} is both a subgraph and a vertex.\n"
                    "Draw each edge between two vertices, and give the subgraph another name.",
                )
        for vertex_id, name in self._classes:
            if vertex_id in diagram.vertices:
                diagram.vertices[vertex_id].classes.append(name)
        return diagram


def _with_html_entities(label: str) -> str:
    """Rewrite Mermaid's entities as HTML's, which `diagram.py` decodes."""
    if "#" not in label:
        return label
    return re.sub(NUMBERED_ENTITY, r"&\1", re.sub(NAMED_ENTITY, r"&\1", label))
