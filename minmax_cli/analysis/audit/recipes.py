"""The ways in which a routine might be given a position, the likeliest first.

Each follows from where the board lives: in an argument, in a global, or in an attribute.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import merge
from itertools import count, islice, product
from typing import NamedTuple, TypeVar

from minmax_cli.analysis.audit.forms import Container, Form, marks_for, usual_forms
from minmax_cli.analysis.audit.messages import (
    Address,
    Call,
    Parameter,
    Recipe,
    Routine,
    Surroundings,
    Survey,
)
from minmax_cli.analysis.audit.python_file import PythonFile
from minmax_cli.analysis.audit.roles import (
    Filling,
    Given,
    Instance,
    Role,
    roles_of_parameter,
    roles_of_variable,
)
from minmax_cli.core.values import MAX

MOST_WAYS = 40  # to fill in the arguments and the variables, for one form
MOST_PLANS = 12
LOOKING_SECONDS = 2

Choice = TypeVar("Choice")
Choices = Sequence[Filling]


class Plan(NamedTuple):
    """For each argument of a routine, and of the constructors that it needs, what it may be."""

    arguments: list[Choices]
    constructors: dict[str, list[Choices]]

    @property
    def takes_a_board(self) -> bool:
        lists = [self.arguments, *self.constructors.values()]
        return any(Role.BOARD in choices for each in lists for choices in each)


def likeliest_first(choices: Sequence[Sequence[Choice]]) -> list[tuple[Choice, ...]]:
    """One choice from each list. Those that stray least from the lists' heads come first."""
    return [
        tuple(each[number] for each, number in zip(choices, way, strict=True))
        for way in _ways(tuple(map(len, choices)))
    ]


@cache
def _ways(lengths: tuple[int, ...]) -> list[tuple[int, ...]]:
    return sorted(islice(product(*map(range, lengths)), 20_000), key=sum)[:MOST_WAYS]


class Recipes:
    def __init__(self, file: PythonFile, survey: Survey, rows: Sequence[str], like: Form | None):
        """`rows` are those of the empty board."""
        self.file, self.survey, self.rows, self.like = file, survey, tuple(rows), like
        self.size = len("".join(rows))
        self.errors: list[str] = []
        #: The first board that was seen in a variable.
        self.home: Address | None = None

    def of(self, routine: Routine, alike: Recipe | None = None) -> Iterator[Recipe]:
        """All of them, or those with the same board as `alike`, in any marks."""
        ranked: list[Iterator[tuple[float, Recipe]]] = []
        for plan in self._plans(routine):
            if seen := self._look(routine, plan):
                for rank, home, form in self._boards(plan, seen, 0.5 if alike else 3):
                    if not alike or (home == alike.home and form.is_like(alike.form)):
                        recipes = self._filled(routine, plan, seen, home, form)
                        ranked.append(zip(count(rank, 0.5), recipes))
        return (recipe for _, recipe in merge(*ranked, key=lambda pair: pair[0]))

    def _plans(self, routine: Routine) -> list[Plan]:
        owner = routine.name.rpartition(".")[0]
        plans = []
        for arguments in self._takers(routine.parameters, owner):
            needed = [*_classes_in(arguments), *filter(None, [owner])]
            for takers in likeliest_first([self._constructor_takers(name) for name in needed]):
                constructors = dict(zip(needed, takers, strict=True))
                inner = {
                    name: self._constructor_takers(name)[0]
                    for taker in takers
                    for name in _classes_in(taker)
                }
                plans.append(Plan(arguments, inner | constructors))
        return plans[:MOST_PLANS]

    def _constructor_takers(self, class_name: str) -> list[list[Choices]]:
        return self._takers(self.survey.classes[class_name], class_name, is_constructor=True)

    def _takers(
        self, parameters: Sequence[Parameter], owner: str, is_constructor: bool = False
    ) -> list[list[Choices]]:
        """The choices for each parameter, with the board in each one that may take it, or none."""
        choices = [_choices(parameter, is_constructor) for parameter in parameters]
        named = [number for number, each in enumerate(choices) if Role.BOARD in each]
        others = [[c for c in each if c is not Role.BOARD] or [Given(None)] for each in choices]
        holders: list[Filling] = [Role.BOARD, *map(Instance, self._classes_first(owner))]
        unnamed = [n for n, parameter in enumerate(parameters) if not parameter.passed][:2]
        takers: list[list[Choices]] = [
            [*others[:number], [holder], *others[number + 1 :]]
            for number in named[:2] or unnamed
            for holder in holders
        ]
        return [*takers, [*others]] if named else [[*others], *takers]

    def _classes_first(self, owner: str) -> list[str]:
        """Those whose objects may hold the board, the likeliest first."""
        names = [name for name in self.survey.classes if name != owner]
        names.sort(key=lambda name: not re.search("(?i)board|state|grid|game|tic|node", name))
        return names[:3]

    def _look(self, routine: Routine, plan: Plan) -> Surroundings | None:
        form = self.like or next(iter(self.survey.examples), None)
        form = form or Form(Container.FLAT_LIST, (" ",) * self.size)
        recipe = next(self._filled(routine, plan, Surroundings([], []), None, form))
        seen = self.file.look(Call(recipe, self.rows, MAX, LOOKING_SECONDS))
        if not isinstance(seen, Surroundings):
            self.errors.append(seen.error)
            return None
        self.home = self.home or next((home.address for home in seen.homes), None)
        return seen

    def _boards(
        self, plan: Plan, seen: Surroundings, step: float
    ) -> Iterator[tuple[float, Address | None, Form]]:
        """Each home and form, after a rank. A board that we have seen beats any guess.

        `step` is what each less likely pair of marks adds. Wrong marks still get legal moves.
        """
        survey = self.survey
        is_made_with_one = any(Role.BOARD in c for each in plan.constructors.values() for c in each)
        boards: list[tuple[int, Address | None, Form]] = [
            (0, home.address, home.form) for home in seen.homes if not is_made_with_one
        ]
        if plan.takes_a_board:
            boards += [(1, None, form) for form in survey.examples]
            usual = usual_forms(survey.constants, self.size, survey.has_numpy)
            boards += [
                (self._rank_of_a_guess(f), None, f) for f in usual if f not in survey.examples
            ]
        if self.like:
            for home in dict.fromkeys(home for _, home, _ in boards):
                yield 0, home, self.like
                if survey.has_numpy:
                    yield 1, home, self.like._replace(is_array=True)
            return
        for rank, home, form in boards:
            for number, (x, o) in enumerate(marks_for(form, survey.constants)):
                yield rank + step * number, home, form._replace(x=x, o=o)

    def _rank_of_a_guess(self, form: Form) -> int:
        is_a_list = form.container in (Container.FLAT_LIST, Container.NESTED_LIST)
        is_numbered = len(set(form.empties)) > 1
        is_in_the_source = form.empties[0] in self.survey.constants and not is_numbered
        return 3 + (0 if is_a_list else 2) + (0 if is_in_the_source else 2)

    def _filled(
        self, routine: Routine, plan: Plan, seen: Surroundings, home: Address | None, form: Form
    ) -> Iterator[Recipe]:
        variables = [variable for variable in seen.variables if variable.address != home]
        of_variables = [
            [each.role] if each.role else roles_of_variable(each.address[-1], each.first_value)
            for each in variables
        ]
        of_constructors = [choices for each in plan.constructors.values() for choices in each]
        for way in likeliest_first([*plan.arguments, *of_constructors, *of_variables]):
            fillings = iter(way)
            arguments = tuple(islice(fillings, len(plan.arguments)))
            constructors = tuple(
                (name, tuple(islice(fillings, len(each))))
                for name, each in plan.constructors.items()
            )
            addresses = (variable.address for variable in variables)
            settings = tuple(zip(addresses, fillings, strict=True))
            yield Recipe(routine.name, form, home, arguments, constructors, settings)


def _choices(parameter: Parameter, is_constructor: bool) -> list[Filling]:
    """A constant that the program passes is kept, but a routine is tried for both sides first."""
    by_name, passed = roles_of_parameter(parameter.name), list(map(Given, parameter.passed))
    may_be_a_side = Role.MARK in by_name or Role.IS_X in by_name
    is_large = any(isinstance(v, int | float) and abs(v) > 2 for v in parameter.passed)
    if not may_be_a_side or is_large:
        return [*passed] if passed and Role.BOARD not in by_name else [*by_name]
    is_its_one_side = is_constructor and len(passed) == 1
    return [*passed, *by_name] if is_its_one_side else [*by_name[:4], *passed, *by_name[4:]]


def _classes_in(arguments: Sequence[Choices]) -> list[str]:
    return [c.class_name for choices in arguments for c in choices if isinstance(c, Instance)]
