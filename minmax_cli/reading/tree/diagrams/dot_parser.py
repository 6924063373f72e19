"""Parse Graphviz's DOT language into nodes and edges, each with its attributes.

The parser follows the grammar at graphviz.org/doc/info/lang.html. It knows nothing about games:
`dot.py` decides what the attributes mean. The tests compare its result with Graphviz's own.

A *place* is an index into the text. A *node* is DOT's word for a vertex. In the grammar below,
square brackets without quotes mark an optional part.

    graph      = ["strict"] ("graph" | "digraph") [id] "{" statement* "}"
    statement  = id "=" id
               | ("graph" | "node" | "edge") attributes
               | endpoint (arrow endpoint)* [attributes]
    endpoint   = node ("," node)* | subgraph
    node       = id [":" id [":" id]]
    subgraph   = ["subgraph" [id]] "{" statement* "}"
    attributes = ("[" (id "=" id)* "]")+
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

from minmax_cli.reading.tree.diagrams.diagram import syntax_error
from minmax_cli.reading.tree.diagrams.limits import (
    EdgeCounter,
    check_subgraph_depth,
    check_text_length,
)
from minmax_cli.reading.tree.vertex import TreeError

EXAMPLE = 'In DOT, write an edge as a -> b, and a label as b [label="3"].'

# The limit on different attribute names in one graph. Any attribute can be made a default, which is
# then copied to every node or edge. Too many names would make that copying slow.
MAX_ATTRIBUTE_NAMES = 200
KEYWORDS = {"strict", "graph", "digraph", "subgraph", "node", "edge"}
# Any white space, and then one token. The name of the group that matches is the token's kind:
# - A numeral, such as 3, -.5 or 2., must not run straight into a word or another dot.
# - A word, such as node_1, does not start with a digit. `[^\x00-\x7f\s]` lets it contain any
#   character that is neither ASCII nor white space.
# - A string is in double quotes. A quote that is escaped by a backslash does not end it.
# - An HTML string, such as <<b>3</b>>, has nested brackets, which a pattern cannot count. So only
#   its first "<" is matched here, and `_end_of_html` finds its end.
TOKEN = re.compile(
    r"""(?x) \s* (?:
      (?P<comment> //.* | \#.* | /\*(?s:.*?)\*/ )
    | (?P<symbol>  -> | -- | [][{};,:=+] )
    | (?P<numeral> -? (?: \.[0-9]+ | [0-9]+(?:\.[0-9]*)? ) (?![\w.]) )
    | (?P<word>    (?: [A-Za-z_] | [^\x00-\x7f\s] ) (?: \w | [^\x00-\x7f\s] )* )
    | (?P<string>  " [^"\\]* (?: \\(?s:.) [^"\\]* )* " )
    | (?P<html>    < )
    | (?P<end>     \Z )
    | (?P<invalid> . )
    )"""
)
ID_KINDS = "numeral", "word", "string", "html"
# In a string, \" is a quote and a backslash at the end of a line joins it to the next line.
# Two backslashes stay as they are, and the second of them escapes nothing.
STRING_ESCAPES = {'\\"': '"', "\\\n": "", "\\\\": "\\\\"}


class Token(NamedTuple):
    """A word, a number, a string, or a symbol such as "->". A string's text has no quotes."""

    #: One of ID_KINDS, "comment" or "end". A symbol or a keyword is its own kind, such as "->".
    kind: str
    text: str
    place: int


#: The value of each attribute, by its name.
Attributes = dict[str, Token]


class DotNode(NamedTuple):
    """A node, with the place where it is first mentioned. Its attributes include the defaults."""

    place: int
    attributes: Attributes


class DotEdge(NamedTuple):
    """An edge from the node `tail` to the node `head`, which are Graphviz's terms."""

    tail: str
    head: str
    attributes: Attributes


@dataclass
class DotSubgraph:
    """A pair of braces with its statements. The outermost pair is stored in this way too."""

    name: str
    attributes: Attributes = field(default_factory=dict)
    #: What `node [...]` and `edge [...]` have set inside these braces so far.
    node_defaults: Attributes = field(default_factory=dict)
    edge_defaults: Attributes = field(default_factory=dict)
    #: Every node that is mentioned inside these braces, at any depth.
    node_ids: set[str] = field(default_factory=set)
    #: The subgraphs directly inside this one that have a name.
    named_subgraphs: "dict[str, DotSubgraph]" = field(default_factory=dict)


@dataclass
class DotGraph:
    """Everything in one DOT text. `subgraphs` lists all subgraphs, however deeply nested."""

    top: DotSubgraph
    subgraphs: list[DotSubgraph] = field(default_factory=list)
    nodes: dict[str, DotNode] = field(default_factory=dict)  # The keys are the ids.
    edges: list[DotEdge] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)


def tokenize(text: str) -> Iterator[Token]:
    """Yield the tokens of a text, including its comments. The last token is of the kind "end".

    >>> [token.text for token in tokenize('a->"b c" /* why */')]
    ['a', '->', 'b c', '/* why */', '']
    """
    place, kind = 0, ""
    while kind != "end":
        found = TOKEN.match(text, place)
        assert found and found.lastgroup  # The last two alternatives match anything.
        kind = found.lastgroup
        written, start, place = found[kind], found.start(kind), found.end()
        if kind == "invalid":
            raise syntax_error(text, start, "a name, a number or text in double quotes", EXAMPLE)
        if kind == "symbol" or (kind == "word" and written.lower() in KEYWORDS):
            yield Token(written.lower(), written, start)
        elif kind == "string":
            yield Token(kind, _unescape(written[1:-1]), start)
        elif kind == "html":
            place = _end_of_html(text, start)
            yield Token(kind, text[start + 1 : place - 1], start)
        else:
            yield Token(kind, written, start)


def _unescape(string: str) -> str:
    if "\\" not in string:
        return string
    return re.sub(r'\\["\n\\]', lambda escape: STRING_ESCAPES[escape[0]], string)


def _end_of_html(text: str, start: int) -> int:
    """Return the place just after the ">" that closes the "<" at `start`."""
    depth = 0
    for bracket in re.compile("[<>]").finditer(text, start):
        depth += 1 if bracket[0] == "<" else -1
        if depth == 0:
            return bracket.end()
    raise TreeError(start, "this '<' is never closed.\nAdd its '>'.")


class DotParser:
    """A recursive-descent parser for the grammar at the top of this file."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._graph = DotGraph(DotSubgraph(""))
        self._tokens = tokenize(text)
        self._next = self._read_token()
        #: The subgraphs that we are inside, from the outermost to the innermost.
        self._scopes = [self._graph.top]
        #: Edges are written with "->" in a digraph, and with "--" in an undirected graph.
        self._arrow = "->"
        self._is_strict = False
        #: A strict graph has at most one edge between two nodes. The keys are (tail, head).
        self._strict_edges: dict[tuple[str, str], DotEdge] = {}
        #: One statement such as `{a b} -> {c d}` makes many edges. This counter limits the total.
        self._edge_counter = EdgeCounter()
        self._attribute_names: set[str] = set()

    def parse(self) -> DotGraph:
        self._is_strict = self._take("strict")
        if self._take("graph"):
            self._arrow = "--"
        else:
            self._expect("digraph")
        if self._next.kind in ID_KINDS:
            self._graph.top.name = self._parse_id().text
        self._parse_statements()
        if self._next.kind != "end":
            raise self._error("nothing after the graph's last '}'")
        return self._graph

    # Reading tokens.

    def _read_token(self) -> Token:
        token = next(self._tokens)
        while token.kind == "comment":
            self._graph.comments.append(token)
            token = next(self._tokens)
        return token

    def _take(self, kind: str) -> bool:
        """Move past the next token if it is of the given kind, and return whether it was."""
        if self._next.kind != kind:
            return False
        self._next = self._read_token()
        return True

    def _expect(self, kind: str) -> None:
        if not self._take(kind):
            raise self._error(f"'{kind}'")

    def _error(self, expected: str) -> TreeError:
        return syntax_error(self._text, self._next.place, expected, EXAMPLE)

    # The rules of the grammar.

    def _parse_id(self, description: str = "a name") -> Token:
        """Parse an id. Strings that are joined by "+" make one id."""
        first = self._next
        if first.kind not in ID_KINDS:
            raise self._error(description)
        self._take(first.kind)
        if first.kind != "string" or self._next.kind != "+":
            return first
        pieces = [first.text]
        while self._take("+"):
            pieces.append(self._next.text)
            if not self._take("string"):
                raise self._error("text in double quotes")
        return first._replace(text="".join(pieces))

    def _parse_statements(self) -> None:
        self._expect("{")
        while not self._take("}"):
            self._parse_statement()
            while self._take(";"):  # Any number of semicolons may follow a statement.
                pass

    def _parse_statement(self) -> None:
        scope = self._scopes[-1]
        if self._take("graph"):
            scope.attributes |= self._parse_attributes(are_required=True)
        elif self._take("node"):
            scope.node_defaults |= self._parse_attributes(are_required=True)
        elif self._take("edge"):
            scope.edge_defaults |= self._parse_attributes(are_required=True)
        elif self._next.kind in ("subgraph", "{"):
            self._parse_edges(self._parse_subgraph())
        else:
            first = self._parse_id("a vertex or '}'")
            if self._take("="):
                scope.attributes[first.text] = self._parse_id("a value")
                return
            ids = self._parse_nodes(first)
            if self._next.kind in ("->", "--"):
                self._parse_edges(ids)
                return
            attributes = self._parse_attributes()
            for node_id in ids:
                self._graph.nodes[node_id].attributes.update(attributes)

    def _parse_edges(self, first: list[str] | DotSubgraph) -> None:
        """Parse a chain such as `a -> b -> {c d} [color=red]`, after its `first` endpoint."""
        place, endpoints = self._next.place, [first]
        while self._next.kind in ("->", "--"):
            self._expect(self._arrow)
            if self._next.kind in ("subgraph", "{"):
                endpoints.append(self._parse_subgraph())
            else:
                endpoints.append(self._parse_nodes(self._parse_id("a vertex")))
        if len(endpoints) == 1:  # A subgraph may stand alone, without any arrow.
            return

        attributes = self._parse_attributes()
        for tails, heads in pairwise(self._ids_at(endpoint, place) for endpoint in endpoints):
            self._edge_counter.add(len(tails), len(heads), place)
            for tail, head in product(tails, heads):
                self._add_edge(tail, head, attributes)

    def _parse_nodes(self, first: Token) -> list[str]:
        """Parse the rest of a list such as `a:n, b`, and return the ids."""
        tokens = [first]
        self._skip_port()
        while self._take(","):
            tokens.append(self._parse_id("a vertex"))
            self._skip_port()
        for token in tokens:
            self._add_node(token)
        return [token.text for token in tokens]

    def _skip_port(self) -> None:
        """Skip a port such as ":n", which only says where on the node an edge is attached."""
        for _ in range(2):  # A port has at most two parts, as in "a:left:n".
            if self._take(":"):
                self._parse_id("a port")

    def _parse_subgraph(self) -> DotSubgraph:
        check_subgraph_depth(len(self._scopes), self._next.place)
        name = ""
        if self._take("subgraph") and self._next.kind in ID_KINDS:
            name_token = self._parse_id()
            check_text_length(name_token.text, name_token.place)
            name = name_token.text

        # Using a name again adds more statements to the earlier subgraph of that name.
        parent = self._scopes[-1]
        subgraph = parent.named_subgraphs.get(name)
        if subgraph is None:
            subgraph = DotSubgraph(name)
            self._graph.subgraphs.append(subgraph)
            if name:
                parent.named_subgraphs[name] = subgraph

        self._scopes.append(subgraph)
        self._parse_statements()
        self._scopes.pop()
        return subgraph

    def _parse_attributes(self, are_required: bool = False) -> Attributes:
        """Parse any lists such as `[color=red]`. If they `are_required`, there must be one."""
        if are_required and self._next.kind != "[":
            raise self._error("'['")
        attributes = {}
        while self._take("["):
            while not self._take("]"):
                name = self._parse_id("an attribute or ']'")
                self._count_attribute(name)
                self._expect("=")
                attributes[name.text] = self._parse_id("a value")
                if not self._take(","):
                    self._take(";")
        return attributes

    def _count_attribute(self, name: Token) -> None:
        self._attribute_names.add(name.text)
        if len(self._attribute_names) > MAX_ATTRIBUTE_NAMES:
            raise TreeError(
                name.place,
                f"the graph uses more than {MAX_ATTRIBUTE_NAMES} different attributes.\n"
                "Remove the ones that a tree does not need.",
            )

    # Building the graph.

    def _ids_at(self, endpoint: list[str] | DotSubgraph, place: int) -> list[str]:
        """Return the ids of the nodes at one end of an edge.

        If that end is a subgraph, its nodes come in the order of their first mention.
        """
        if isinstance(endpoint, list):
            return endpoint
        # `a -> subgraph s {}` joins `a` to every node that `s` was given earlier. By repeating that
        # for a large subgraph, a short text could make a huge number of edges. `EdgeCounter.add`
        # ignores edges from a single node, so we count these edges toward the limit here.
        if endpoint.name:
            self._edge_counter.add_extra_edges(len(endpoint.node_ids), place)
        return sorted(endpoint.node_ids, key=lambda node_id: self._graph.nodes[node_id].place)

    def _add_node(self, token: Token) -> None:
        """Add a node to the current subgraphs. Only a new node gets the default attributes."""
        if token.text not in self._graph.nodes:
            defaults: Attributes = {}
            for scope in self._scopes:
                defaults |= scope.node_defaults
            self._graph.nodes[token.text] = DotNode(token.place, defaults)
        for scope in self._scopes:
            scope.node_ids.add(token.text)

    def _add_edge(self, tail: str, head: str, attributes: Attributes) -> None:
        """Add an edge with the default attributes. In a strict graph, update an existing edge."""
        earlier = self._strict_edges.get((tail, head))
        is_undirected = self._arrow == "--"
        if earlier is None and is_undirected:
            earlier = self._strict_edges.get((head, tail))
        if earlier is not None:
            earlier.attributes.update(attributes)
            return

        defaults: Attributes = {}
        for scope in self._scopes:
            defaults |= scope.edge_defaults
        edge = DotEdge(tail, head, defaults | attributes)
        self._graph.edges.append(edge)
        if self._is_strict:
            self._strict_edges[tail, head] = edge
