"""Trees that are written in Mermaid or DOT."""

import json
import random
import shutil
import subprocess
from collections import Counter
from itertools import product

import pytest

from minmax_cli import InputError, analyze
from minmax_cli.reading.tree.diagrams.dot_parser import DotParser
from tests.helpers import error_of, output_of, run


def value_of(text, **options):
    return analyze(text, game="tree", **options).value


def error_for(text):
    return error_of("value --game tree --file -", typed=text.encode())


@pytest.mark.parametrize(
    "link",
    [
        *["-->", "---", "---->", "==>", "===", "-.->", "-.-", "-...->", " --x ", " --o "],
        *["--left-->", "-- a-b -->", "== left ==>", "-. left .->", '-- "a b" ---'],
        *["-->|left|", '--> | "a|b" | ', "-.->|left|", "---|a --> b|"],
    ],
)
def test_every_mermaid_link_is_one_edge(link):
    assert value_of(f"graph TD;A{link}B;B-->D[3];B-->E[12]") == 3


@pytest.mark.parametrize(
    "shape",
    [
        *["[@]", "(@)", "((@))", "(((@)))", "([@])", "[[@]]", "[(@)]", "{@}", "{{@}}", ">@]"],
        *["[/@/]", "[\\@\\]", "[/@\\]", "[\\@/]", '["@"]', '["`**@**`"]', '(["a (b): @"])'],
        *["[D<br/>@]", '["D\n@"]', "[<b>@</b>]", "[D = @]", "[P: @]", '["α = 9<br>@"]'],
    ],
)
def test_every_mermaid_shape_holds_a_label(shape):
    assert value_of(f"flowchart LR\nA --> B{shape.replace('@', '7/2')} & C[1]") == 3.5


@pytest.mark.parametrize(
    "text",
    [
        "graph TD;A-->B[3];style A fill:#f9f;A-->C[12]",
        "---\ntitle: Sheet 2\nconfig:\n  theme: dark\n---\ngraph TD\nA-->B[3]\nA-->C[12]\n",
        "%%{init: {'flowchart':\n {'useMaxWidth': false}}}%%\nflowchart\nA --> 3 & 12",
        "graph TD\n%% A --> 99\nA --> 3 %% A --> 98\nA --> 12",
        "graph TD\nA --> B[99]\nA --> C[3]\nB[12]",
        "graph TD\nA --> B[3] & C[12]\nB ~~~ C",
        "graph TD\nsubgraph one [Top level]\ndirection LR\nA\nend\nA --> 3 & 12",
        "graph TD\nA:::best --> leaf-1[3] & leaf-2[12]:::best\nclassDef best stroke:red;",
        "graph TD\nA[/A\\] --> B[\\B/] & C[\\C/]\nB --> 12 & 14\nC --> -3 & 20",
        "graph TD\nA --> B((B)) & C((C))\nB --> 12 & 14\nC --> 3\nclass B,C minNode",
        "graph TD\nA -->|1| B[3]\nA -->|2| C[12]\nlinkStyle 0,1 stroke-width:2px",
        "graph TD\nendgame --> classic[3] & styles[12]",
        "graph TD\nA --> B[#8722;#8734;] & P[P: 12]",
        'digraph{0->1;0->2;1["label"="12"];2["label"="3"]}',
        "digraph{A->b;A->c;b[label=12 /* label=70 */];c[label=1]}",
        "digraph{A:s->b:n;A:f:s->c:n;b[label=3];c[label=12]}",
        'DiGraph "a b" {A->b,c; b[label="1" + "2"][color=red]; c[label="3"]}',
        "// Sheet 2\n# 1 tree.gv\nstrict digraph{chance->0;chance->24;chance->0}",
        "digraph{node[label=12]; a[label=A]; a->b; {node[label=3]; c}; a->c}",
        'digraph{node[label="\\N"]; A->{3 12}}',
        "digraph{chance->20[taillabel=0.6];chance->0[headlabel=0.4]}",
        "digraph{chance->{4 20}[label=0.5]}",
        'digraph{A->D; A->3; D[xlabel=12]; s[style=invis]; A->s[style="invis"]}',
        "digraph{node[shape=invtriangle]; A->3; A->12}",
        "digraph{m[label=MAX shape=plaintext]; {rank=same; m A} A->3; A->12}",
        "graph{A--3;A--12}",
    ],
)
def test_a_diagram_follows_its_own_grammar(text):
    assert value_of(text) == 12


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("graph TD\nA <--> B", "found '<--> B'"),
        ("graph TD\nA -> B", "found '-> B'"),
        ("graph TD\nA --> B[B (min)]", "expected ']', but found '(min)]'"),
        ("graph TD\nA --> B@{ label: 3 }", "found '@{ label: 3 }'"),
        ("graph TD\nstyle A fill:red A --> 3", "found '--> 3'"),
        ("graph TD\nsubgraph S\nA --> 3", "never closed"),
        ("graph TD\nsubgraph S\nA --> 3\nend\nS --> 4", "both a subgraph and a vertex"),
        ("graph TD;A:::min-->B[3] & C[12]", "'min' may say who moves"),
        ("graph TD;A[\\A/]-->3 & 12", "'shape=invtrapezium' may say who moves"),
        ("graph TD;A[A<br>Player: 2]-->3 & 12", "'Player: 2' may say who moves"),
        ("graph TD;A[is_max=false]-->3 & 12", "'is_max=false' may say who moves"),
        ("graph TD;A-->B[id: 7<br>value: ?]", "neither children nor a payoff"),
        ("graph TD;min1[A]-->3 & 12", "'min1' may say who moves"),
        ("graph TD;A-->|Min plays|3;A-->12", "'Min plays' may say who moves"),
        ("graph TD\nsubgraph MIN\nA\nend\nA-->3 & 12", "'MIN' may say who moves"),
        ("graph TD;A-->B & C((C));B-->1 & 2;C-->3 & 4", "may have different players"),
        ("graph TD;A-->B:::foe;B-->C:::foe;C-->3 & 4", "may say who moves"),
        ("graph TD;A-->B{B};B-->3 & 4", "the shape 'diamond' may say who moves"),
        ("graph TD;chance-->|3|A[0];chance-->|1|B[8]", "may be a probability"),
        ("graph TD;chance-->|one in 4|0;chance-->8", "may be a probability"),
        ("graph TD;chance-->A[0]:::p75 & B[8]:::p25", "may be a probability"),
        ("graph TD;chance-->A[0.75] & B[0.25];A-->0;B-->8", "may be a probability"),
        ("digraph{A--3}", "expected '->', but found '--3}'"),
        ("digraph{A->3", "expected a vertex or '}'"),
        ("digraph{A->3} digraph{A->4}", "found 'digraph{A->4}'"),
        ("digraph{A->3x}", "found '3x}'"),
        ('digraph{A->b; b[label="3]}', "found '\"3]}'"),
        ("digraph{0->1;0->2;1[value=30];2[value=20]}", "'value=30' is not supported"),
        ("digraph{first=min;A->3;A->12}", "'first=min' is not supported"),
        ("digraph{0->1[label=30];0->2[label=20]}", "'30' may be its payoff"),
        ("digraph{A->1;A->2;1[tooltip=30]}", "'30' may be its payoff"),
        ("digraph{A->3[dir=back]}", "dir=back"),
        ("digraph{A[shape=invtriangle];A->3;A->12}", "may say who moves"),
        ("digraph{A[shape=circle];B[shape=box];A->B->{3 12}}", "may say who moves"),
        ("digraph{A[tooltip=opponent];A->3;A->12}", "may say who moves"),
        ("digraph{subgraph cluster_min{A} A->{3 12}}", "may say who moves"),
        ("digraph{m[label=MIN shape=none]; {rank=same; m A} A->{3 12}}", "may say who moves"),
        ("digraph{chance->0[weight=3];chance->8[weight=1]}", "may be a probability"),
        ("digraph{node[label=" + "a" * 5000 + "] A->B}", "too long"),
        ("digraph{node[" + "".join(f"a{n}=1 " for n in range(999)) + "]}", "different attributes"),
        ("digraph{" + "{" * 5000, "nested more than"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_understood_is_quoted(text, cause):
    assert cause in error_for(text)


def test_turn_settles_what_the_shapes_leave_open():
    text = "digraph{A[shape=circle];B[shape=box];A->B->{3 12}}"
    assert (value_of(text, turn="max"), value_of(text, turn="min")) == (3, 12)
    assert value_of("digraph{A[shape=invtriangle];A->3;A->12}", turn="min") == 3


@pytest.mark.parametrize("size", [200, 1500, 3000])
def test_lists_that_make_very_many_edges_are_rejected(size):
    parents, children = ([f"{letter}{n}" for n in range(size)] for letter in "ab")
    assert "limit" in error_for(f"graph TD\n{'&'.join(parents)} --> {'&'.join(children)}")
    assert "limit" in error_for(f"digraph {{ {', '.join(parents)} -> {', '.join(children)} }}")


# Our DOT parser against Graphviz's.

IDS = ["a", "b", "c_1", "é", "7", "-2.5", ".5", '"a"', '"x y"', '"q\\"r"', '"s" + "t"', '"node"']
VALUES = [*IDS, '"u\\\nv"', '"w\\\\"', '"// no comment"', '"] ->"', "<<b>z</b>>"]
GAPS = [" ", " ", "\n", " /* a -> b */ ", " // c -> a\n", "\n# 1 a\n"]
ATTRIBUTES = "label", "comment", "tooltip"


def random_dot(rng):
    """Write a random graph that uses every rule of DOT's grammar."""
    keyword, arrow = rng.choice([("digraph", "->"), ("DIGRAPH", "->"), ("graph", "--")])

    def attributes():
        names = rng.sample(ATTRIBUTES, rng.randint(0, 2))
        pairs = [f"{name}={rng.choice(VALUES)}{rng.choice(',; ')}" for name in names]
        return f"[{rng.choice([' ', '][']).join(pairs)}]"

    def nodes():
        ports = ["", "", "", ":n", ":p:sw"]
        return ", ".join(rng.choice(IDS) + rng.choice(ports) for _ in range(rng.choice([1, 1, 2])))

    def subgraph(depth):
        return rng.choice(["", "subgraph ", "subgraph s ", "subgraph t "]) + block(depth + 1)

    def endpoint(depth):
        return subgraph(depth) if depth < 2 and rng.random() < 0.25 else nodes()

    def statement(depth):
        kind = rng.random()
        if kind < 0.2:
            return rng.choice(["node", "Edge"]) + attributes()
        if kind < 0.4:
            return nodes() + attributes()
        if kind < 0.5 and depth < 2:
            return subgraph(depth)
        ends = [endpoint(depth) for _ in range(rng.randint(2, 3))]
        return f"{rng.choice(GAPS)}{arrow} ".join(ends) + rng.choice(["", attributes()])

    def block(depth):
        statements = [statement(depth) for _ in range(rng.randint(1, 3 if depth else 5))]
        return "{" + "".join(s + rng.choice([";", ""]) + rng.choice(GAPS) for s in statements) + "}"

    return f"{rng.choice(['', '', 'strict '])}{keyword} {block(0)}"


def settings(attributes):
    """Return the compared attributes. Graphviz gives an unset label as "" or as "\\N"."""
    return tuple(attributes.get(name, "").replace("\\N", "") for name in ATTRIBUTES)


def as_parsed_by_graphviz(text):
    drawn = subprocess.run(["dot", "-Tdot_json"], input=text.encode(), capture_output=True)
    graph = json.loads(drawn.stdout)
    nodes = {node["_gvid"]: node for node in graph.get("objects", [])[graph["_subgraph_cnt"] :]}
    edges = Counter(
        (nodes[edge["tail"]]["name"], nodes[edge["head"]]["name"], settings(edge))
        for edge in graph.get("edges", [])
    )
    return {node["name"]: settings(node) for node in nodes.values()}, edges


def as_parsed_by_us(text):
    def plain(attributes):
        return settings({name: token.text for name, token in attributes.items()})

    graph = DotParser(text).parse()
    edges = Counter((edge.tail, edge.head, plain(edge.attributes)) for edge in graph.edges)
    return {name: plain(node.attributes) for name, node in graph.nodes.items()}, edges


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("seed", range(40))
def test_dot_is_parsed_as_graphviz_parses_it(seed):
    text = random_dot(random.Random(seed))
    assert as_parsed_by_us(text) == as_parsed_by_graphviz(text), text


# Our own DOT files.

WRITTEN_TREES = [
    "[[3,12],[2,1]] --game tree",
    "[[3,12],[2,1]] --game tree --turn min",
    "[3,12] --game tree --turn min",
    "'max(max(1,2),min(7,[5,9]))'",
    "'min(chance(1/3: 3, 2/3: 12), chance(8, 11))'",
    "'chance(chance(1, 2), 7)'",
    "'[[inf,-1/3],[-inf,4]]' --game tree",
]
OTHER_GAMES = ["2 --game nim", "2,2 --game nim", "XOX/.X./O.O", "'[(1,2),(3,1)]' --players 2"]
STYLES = ["", "--bare", "--shapes triangles", "--bare --shapes triangles"]
VIEWS = ["--show none", "--show blank", "--alpha-beta", "-d 1", "-d 1 --show none", "--keep minmax"]


def read_back(arguments):
    """Return the value of a tree's DOT file, or None if the file is rejected."""
    written = run(f"tree {arguments} --format dot")
    try:
        return value_of(written.stdout)
    except InputError:
        return None


def true_value(arguments):
    return float(json.loads(output_of(f"value {arguments} --json"))["value"])


@pytest.mark.parametrize(("tree", "style"), list(product(WRITTEN_TREES[:5], STYLES)))
def test_our_dot_of_a_whole_written_tree_reads_back(tree, style):
    assert read_back(f"{tree} {style}") == true_value(tree)


@pytest.mark.slow
@pytest.mark.parametrize("tree", WRITTEN_TREES + OTHER_GAMES)
def test_any_dot_that_we_wrote_has_the_same_value_or_is_rejected(tree):
    for style, view in product(STYLES[1:3], ["", *VIEWS]):
        value = read_back(f"{tree} {style} {view}")
        assert value is None or value == true_value(tree), (style, view)
