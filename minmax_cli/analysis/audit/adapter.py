"""A few lines for the user to fill in, where we cannot find how to call their program."""

from minmax_cli.analysis.audit.forms import Container, Form
from minmax_cli.analysis.audit.messages import Address, Routine
from minmax_cli.analysis.audit.roles import Role, roles_of_parameter
from minmax_cli.core.text import escaped

NAME = "audit_move"


def adapter(path: str, routine: Routine, home: Address | None, form: Form | None) -> str:
    class_name, _, name = routine.name.rpartition(".")
    owner = home[0] if home and not home[0].startswith("<") else class_name
    lines = [f"def {NAME}(cells, mark):", "# cells has 'X', 'O' or ' ' for each cell, row by row."]
    board = "cells"
    if form and form.container is Container.NESTED_LIST:
        board = "[cells[0:3], cells[3:6], cells[6:9]]"
    lines += [
        f"{each.lower()} = {each}()" for each in dict.fromkeys(filter(None, [owner, class_name]))
    ]
    if home:
        is_global = home[0].startswith("<")
        variable = ".".join(home[1:] if is_global else [owner.lower(), *home[1:]])
        lines.append(f"{variable}[:] = {board}  # in your own marks")
        board = variable
    arguments = []
    for parameter in routine.parameters:
        role = roles_of_parameter(parameter.name)[0]
        known = {Role.BOARD: board, Role.MARK: "mark"}.get(role) if isinstance(role, Role) else None
        arguments.append(f"{parameter.name}={known or '...'}")
    called = f"{class_name.lower()}.{name}" if class_name else name
    lines.append(f"return {called}({', '.join(arguments)})  # the cell's number, from 0")
    code = "\n    ".join(map(escaped, lines))
    return f"Add this to the file, mend it, and audit {escaped(path)}:{NAME}.\n\n{code}"
