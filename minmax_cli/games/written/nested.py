"""Read a tree of nested lists and objects: `[[3,12],[2,4]]`, `((4 7) (2 9))`, `{"B": [3, 12]}`."""

from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.records import fields_of, is_parent, record_parts
from minmax_cli.games.written.syntax import Group, Item, place_of, spelling, unquoted


def read_item(builder: Builder, vertex: int, item: Item, among_records: bool = False) -> None:
    """Make the vertex what the item says: a leaf, or the parent of what its brackets hold."""
    text = builder.text
    if isinstance(item, int):
        builder.pay(vertex, item, spelling(text, item).strip('"'))
        return
    if item.keys and (parts := record_parts(builder, vertex, item, among_records)) is not None:
        read_item(builder, vertex, parts, among_records=True)
        return
    if not item.items:
        raise builder.childless(vertex, item.start)
    among_records = not item.keys and (
        among_records
        or any(
            isinstance(child, Group) and child.keys and is_parent(text, fields_of(text, child))
            for child in item.items
        )
    )
    for number, child in enumerate(item.items):
        if item.keys:
            added = builder.add(vertex, item.keys[number], unquoted(text, item.keys[number]))
        else:
            added = builder.add(vertex, place_of(child))
        read_item(builder, added, child, among_records)
