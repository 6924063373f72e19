"""Read a tree that is written as a Mermaid flowchart or in Graphviz's DOT language.

`mermaid.py` parses Mermaid. For DOT, `dot_parser.py` parses the syntax, and `dot.py` decides what
the attributes mean. Both languages end up as a `Diagram`, which `diagram.py` turns into a tree.
`limits.py` rejects a diagram that is too large. `own_dot.py` reads back the DOT that we write.

The parsers accept the part of each language that describes a tree. Anything else is an error.
"""
