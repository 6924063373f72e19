"""Reject a game class in which one of the optional names of `Game` is misspelt.

Python gives no error for such a name. A game that defines `probabilities` in place of `probability`
would simply get equal probabilities, and so a wrong value.

A name counts as misspelt only if all of these are true:

- The name does not start with an underscore.
- The name is very close to one of the optional names.
- The class does not also define that optional name.
- Both names are for the same kind of thing: a method, or a number in the case of `max_payoff`.
- The rest of the class never uses the name. A name that is used belongs to a helper.
"""

import inspect
from collections.abc import Iterator
from functools import cached_property
from numbers import Number
from types import CodeType
from typing import Any

from minmax_cli.errors import InputError
from minmax_cli.game import Game
from minmax_cli.games.own.rules import overrides
from minmax_cli.text import escaped

OPTIONAL_METHODS = ("probability", "canonical", "estimate", "label", "read")

# The least `difflib` ratio for two names to count as close. "probabilities" scores 0.83.
MIN_SIMILARITY = 0.8
# An abbreviation such as "prob" must have at least this many letters.
MIN_ABBREVIATION_LENGTH = 4


def reject_misspelt_names(game_class: type) -> None:
    """Raise InputError if the class has an unused member that looks like a misspelt name."""
    members = _own_members(game_class)
    for name, member in members.items():
        if name.startswith("_") or hasattr(Game, name):
            continue
        for correct_name in _optional_names_for(member):
            if overrides(game_class, correct_name) or not _is_close(name, correct_name):
                continue
            if not _is_used(name, members):
                raise InputError(
                    f"{escaped(game_class.__name__)}.{escaped(name)} is never used. "
                    f"Did you mean {correct_name}?\n"
                    f"Rename it to {correct_name}. If it is something else, start its name with _."
                )


def _own_members(game_class: type) -> dict[str, object]:
    """Return what the class defines or inherits, apart from what it inherits from `Game`."""
    members: dict[str, object] = {}
    for base in reversed(game_class.__mro__):
        if base not in Game.__mro__:
            members.update(vars(base))
    return members


def _optional_names_for(member: object) -> tuple[str, ...]:
    """Return the optional names of `Game` that hold the same kind of thing as the member."""
    if isinstance(member, Number):
        return ("max_payoff",)
    if callable(member) or isinstance(member, classmethod):
        return OPTIONAL_METHODS
    return ()


def _is_close(name: str, correct_name: str) -> bool:
    # Imported here because most games have no member that needs to be compared.
    from difflib import SequenceMatcher

    name = name.casefold().replace("_", "")
    correct_name = correct_name.replace("_", "")
    if correct_name == "read":
        # This name is so short that ordinary words such as "ready" and "spread" are close to it.
        # So only the same letters in another order count as close, as in "raed".
        return sorted(name) == sorted(correct_name)
    is_abbreviation = len(name) >= MIN_ABBREVIATION_LENGTH and correct_name.startswith(name)
    return is_abbreviation or SequenceMatcher(None, name, correct_name).ratio() >= MIN_SIMILARITY


def _is_used(name: str, members: dict[str, Any]) -> bool:
    """Return whether the code of any other member mentions the name."""
    for other_name, member in members.items():
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, cached_property):
            member = member.func
        function = inspect.unwrap(member)
        is_other_function = other_name != name and inspect.isfunction(function)
        if is_other_function and name in _names_in(function.__code__):
            return True
    return False


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the attribute and global names in a function, and in the functions nested inside it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
