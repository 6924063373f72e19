"""Give a routine a position by a recipe, call it, and tell all that it did."""

import ast
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from minmax_cli.analysis.audit.forms import Symbol, emptied
from minmax_cli.analysis.audit.messages import Address, Call, Home, Reply, Surroundings, Variable
from minmax_cli.analysis.audit.roles import (
    BOARD_NAME,
    FREE,
    Filling,
    Given,
    Instance,
    Role,
    roles_of_parameter,
    value_of,
)
from minmax_cli.analysis.audit.worker.homes import (
    attributes,
    board_in,
    cells_of,
    form_held_by,
    plain,
    variables,
    widgets_in,
)
from minmax_cli.analysis.audit.worker.loading import SET_UP_SECONDS, LoadedProgram
from minmax_cli.analysis.audit.worker.source import names_in
from minmax_cli.analysis.audit.worker.stand_ins import WantsAPerson, Widget, answering_prompts
from minmax_cli.analysis.audit.worker.watchdog import Hang
from minmax_cli.core.blame import describe
from minmax_cli.core.values import MAX

SETS_UP = "(?i)init|reset|new_?game|set_?up|start|create|build|make_?board|clear"


class Caller:
    def __init__(self, program: LoadedProgram, cells: int) -> None:
        self.program, self.cells = program, cells
        self._objects: dict[object, Any] = {}  # by their class and what it was given
        self._was_set_up: set[str] = set()
        self._surroundings: dict[object, Surroundings] = {}

    def answer(self, call: Call) -> Reply | Surroundings:
        scene = Scene(self, call)
        try:
            with self.program.watchdog.allowing(call.seconds):
                scene.make_objects()
                if call.only_look:
                    return self.surroundings(scene)
                returned = scene.call()
        except Hang as error:
            return Reply(error=describe(error, f"no answer within {call.seconds:g} s"), hung=True)
        except (WantsAPerson, SystemExit) as error:
            return scene.reply(None)._replace(error=_leaving(error), went_on=True)
        except AttributeError as error:
            is_plain = isinstance(getattr(error, "obj", None), list | tuple | dict | str)
            return Reply(error=describe(error), is_a_mismatch=is_plain)
        return scene.reply(returned)

    def make(self, class_name: str, arguments: list[object], key: object) -> Any:
        """An object. It is kept under the key, unless that is None."""
        if key in self._objects:
            return self._objects[key]
        made_by = self.program.look_up(class_name)
        made = made_by.__new__(made_by)
        # A constructor may go on to play the game, and is then left as far as it has come.
        for_a_while = self.program.watchdog.allowing(2 * SET_UP_SECONDS)
        with suppress(WantsAPerson, SystemExit, Hang), for_a_while, answering_prompts():
            made.__init__(*arguments)
        if key is not None:
            self._objects[key] = made
            self._set_up_object(class_name, made)
        return made

    def _set_up_object(self, class_name: str, made: object) -> None:
        """One that has no board yet may get it from a method such as `reset`."""
        for definition in self.program.source.definitions.values():
            name = definition.node.name
            if definition.class_name == class_name and re.search(SETS_UP, name.strip("_")):
                has_a_board = any(form_held_by(v, self.cells) for v in attributes(made).values())
                if name != "__init__" and not has_a_board:
                    self._try(getattr(made, name))

    def _set_up_globals(self, names: set[str]) -> None:
        """Run the functions that give values to those of these globals that have none yet."""
        program = self.program
        for name, definition in program.source.definitions.items():
            declared = [n for n in ast.walk(definition.node) if isinstance(n, ast.Global)]
            values = [
                program.look_up(each) for n in declared for each in names.intersection(n.names)
            ]
            lacks_one = any(
                v is None or (isinstance(v, str | list | dict) and not v) for v in values
            )
            if lacks_one and name not in self._was_set_up and not definition.class_name:
                self._was_set_up.add(name)
                self._try(program.look_up(name))

    def _try(self, function: Callable[[], object]) -> None:
        for_a_while = self.program.watchdog.allowing(SET_UP_SECONDS)
        with suppress(BaseException), for_a_while, answering_prompts():
            function()

    def surroundings(self, scene: "Scene") -> Surroundings:
        recipe, source = scene.recipe, self.program.source
        key = recipe.routine, recipe.constructors
        if key not in self._surroundings:
            names = set().union(*map(names_in, source.code_under(recipe.routine)))
            self._was_set_up |= {recipe.routine, *source.reached_from([recipe.routine])}
            self._set_up_globals(names)
            found = variables(scene.roots, list(self.program.modules))
            seen = {address: value for address, value in found if address[-1] in names}
            self._surroundings[key] = Surroundings(self._homes(seen), self._changing(seen, scene))
        return self._surroundings[key]

    def _homes(self, seen: dict[Address, object]) -> list[Home]:
        homes: list[Home] = []
        boards: list[object] = []
        for address, value in seen.items():
            form = form_held_by(value, self.cells)
            is_shared = not isinstance(value, str | tuple) and any(value is each for each in boards)
            if form and not is_shared:
                boards.append(value)
                homes += [Home(address, empty) for empty in emptied(form)]
        return sorted(homes, key=lambda home: not re.search(BOARD_NAME, home.address[-1].lower()))

    def _changing(self, seen: dict[Address, object], scene: "Scene") -> list[Variable]:
        found = []
        form, empty_board = scene.recipe.form, ["." * len(row) for row in scene.rows]
        for address, value in seen.items():
            if isinstance(value, list) and len(value) == self.cells:
                first = plain(value, depth=1)
                roles = [r for r in FREE if first == value_of(r, form, empty_board, MAX)]
                is_named_so = roles_of_parameter(address[-1])[0] in FREE
                found += [Variable(address, None, role) for role in roles if is_named_so]
            elif address[-1] in self.program.source.assigned and type(value) in (
                bool, int, float, str, type(None),
            ):  # fmt: skip
                assert isinstance(value, Symbol)
                found.append(Variable(address, value))
        return found


class Scene:
    """The objects, the board and the arguments for one call."""

    def __init__(self, caller: Caller, call: Call) -> None:
        self._caller, self._program = caller, caller.program
        self.recipe, self.rows, self.mover = call.recipe, call.rows, call.mover
        self.roots: dict[str, Any] = {}
        self._board: object = None

    def make_objects(self) -> None:
        for class_name, fillings in self.recipe.constructors:
            arguments = list(map(self._value, fillings))
            needs_the_position = Role.BOARD in fillings or Role.EMPTY_CELLS in fillings
            is_fresh = needs_the_position or self.recipe.restarts
            symbols = tuple(each for each in arguments if isinstance(each, Symbol))
            key = self.recipe.routine, class_name, fillings, symbols
            made = self._caller.make(class_name, arguments, None if is_fresh else key)
            self.roots[class_name] = made
        self.roots |= {f"<{name}>": module for name, module in self._program.modules.items()}

    def call(self) -> object:
        recipe = self.recipe
        for address, filling in recipe.variables:
            setattr(self._owner(address), address[-1], self._value(filling))
        if home := recipe.home:
            owner = self._owner(home)
            old = getattr(owner, home[-1], None)
            self._board = board_in(recipe.form, self.rows, old)
            if self._board is not old:
                setattr(owner, home[-1], self._board)
            self._show_on_buttons()
        class_name, _, name = recipe.routine.rpartition(".")
        owner = self.roots.get(class_name)
        function = getattr(owner, name) if class_name else self._program.look_up(name)
        return function(*map(self._value, recipe.arguments))

    def _show_on_buttons(self) -> None:
        """A window may have the position a second time, in the texts of its buttons."""
        form = self.recipe.form
        for home in self._caller.surroundings(self).homes:
            other = getattr(self._owner(home.address), home.address[-1], None)
            if home.address != self.recipe.home and widgets_in(other, home.form):
                board_in(home.form._replace(x=form.x, o=form.o), self.rows, other)

    def reply(self, returned: object) -> Reply:
        board, left = self._board, {}
        with suppress(AttributeError, KeyError):
            if home := self.recipe.home:
                board = getattr(self._owner(home), home[-1])
            owners = [self._program.main, self.roots.get(self.recipe.routine.partition(".")[0])]
            for name in sorted(self._program.source.assigned):
                for owner in owners:
                    value = getattr(owner, "__dict__", {}).get(name)
                    if _may_be_a_move(value):
                        left[name] = plain(value)
        return Reply(plain(returned), cells_of(board, self._caller.cells), left)

    def _owner(self, address: Address) -> object:
        return reduce(getattr, address[1:-1], self.roots[address[0]])

    def _value(self, filling: Filling) -> object:
        if isinstance(filling, Given):
            return filling.value
        if isinstance(filling, Instance):
            return self.roots[filling.class_name]
        if filling is Role.BOARD:
            if self._board is None:
                self._board = board_in(self.recipe.form, self.rows)
            return self._board
        if filling is Role.WINDOW:
            return Widget()
        return value_of(filling, self.recipe.form, self.rows, self.mover)


def _leaving(error: BaseException) -> str:
    return describe(error, str(error) if isinstance(error, WantsAPerson) else "")


def _may_be_a_move(value: object) -> bool:
    is_small = isinstance(value, list | tuple | dict | str) and len(value) <= 3
    return is_small or (hasattr(value, "__index__") and not inspect.isclass(value))
