"""Which of a file's routines chooses the move that its game plays."""

import re

from minmax_cli.analysis.audit.messages import Routine, Survey
from minmax_cli.core.errors import InputError
from minmax_cli.core.text import either, escaped, excerpt

MOST_PARAMETERS = 8
MOST_TRIED = 8
# Names decide only among equals, or in a file that has no search. The likeliest come first.
NAMES = (
    "(best|optimal|ai|bot|comp|cpu|choose|pick|select|decide|find|get|next).*(move|action|turn)",
    "decision|minimax|minmax|negamax|alpha_?beta",
    "move|search|play|choose|agent|strategy|^ai|bot",
)
HELPERS = "avail|possible|legal|valid|empty|free|^is|human|user|moves$|print|show|game$"
HANDLERS = "click|press|event|^main|^run|game$|loop|start|human|user|test|build|create|set_?up"
PASSES_IT_ON = "update|render|draw|make_?move|place|turn|step|tick|handle|play|round|show|print"
EASY = "random|easy"


def candidates(survey: Survey, name: str | None, path: str) -> list[Routine]:
    """The outermost of those that reach a search come first, whatever they are called."""
    routines = [r for r in survey.routines.values() if len(r.parameters) <= MOST_PARAMETERS]
    if name:
        named = [r for r in routines if r.name == name] or [
            r for r in routines if _short(r) == name
        ]
        if not named:
            _refuse(f"{excerpt(path, 80)} has no function {excerpt(name)}.", routines)
        return named[:1]
    searching = [routine for routine in routines if routine.searches]
    return (_outermost_first(searching) or _by_name_alone(routines, path))[:MOST_TRIED]


def _outermost_first(searching: list[Routine]) -> list[Routine]:
    def rank(routine: Routine) -> tuple[bool, bool, int, int]:
        callers = sum(is_outside(other, routine) for other in searching if not other.waits)
        return not may_choose(routine), not routine.is_used, callers, _rank_by_name(routine)

    return sorted(searching, key=rank)


def _by_name_alone(routines: list[Routine], path: str) -> list[Routine]:
    usable = [routine for routine in routines if not routine.waits]
    named = [routine for routine in usable if _rank_by_name(routine) != len(NAMES)]
    likely = [routine for routine in named if not re.search(HELPERS, _short(routine).lower())]
    if not likely and len(usable) != 1:
        _refuse(f"{excerpt(path, 80)} has no search, nor a function named for one.", usable)
    return sorted(likely or usable, key=_rank_by_name)


def is_outside(one: Routine, other: Routine) -> bool:
    return other.name in one.reaches and one.name not in other.reaches


def may_choose(routine: Routine) -> bool:
    """Whether it may make the computer's move, and is not plainly a game's loop or a click."""
    is_a_handler = re.search(HANDLERS, _short(routine).lower())
    return not is_a_handler and (not routine.waits or _is_named_for_it(routine))


def chooses_itself(routine: Routine) -> bool:
    """Whether it is taken to have a part in the choice, and not only to pass it on to the game."""
    only_passes_it_on = re.search(PASSES_IT_ON, _short(routine).lower())
    return _is_named_for_it(routine) or (may_choose(routine) and not only_passes_it_on)


def _is_named_for_it(routine: Routine) -> bool:
    """It may wait only in a branch that ends the game, or through a method of another class."""
    return _rank_by_name(routine) == 0


def _short(routine: Routine) -> str:
    return routine.name.rpartition(".")[2]


def _rank_by_name(routine: Routine) -> int:
    if re.search(EASY, routine.name.lower()):
        return len(NAMES) + 1
    fitting = (n for n, pattern in enumerate(NAMES) if re.search(pattern, _short(routine).lower()))
    return next(fitting, len(NAMES))


def _refuse(cause: str, routines: list[Routine]) -> None:
    names = [escaped(routine.name) for routine in routines[:6]]
    listed = f" It has {either(names, 'and')}." if names else ""
    raise InputError(f"{cause}\nName one, as FILE.py:FUNCTION or FILE.py:Class.method.{listed}")
