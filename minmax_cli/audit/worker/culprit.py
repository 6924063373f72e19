"""Name the function at fault, from what the program was seen to do.

The stages go from the end of the game upward, since a fault below makes everything above it wrong:
its scores on finished boards, then its search, and then the function that chooses the move.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from minmax_cli.audit.worker.calling import Path, Scale, is_number, likely_scales, parts
from minmax_cli.audit.worker.trials import PLAYER, Referee, share, state_of
from minmax_cli.audit.worker.watching import WatchedCall
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.games.tictactoe.rules import Marks

RESULTS = {MAX: "a win for X", 0: "a draw", MIN: "a win for O"}
LEAST_WITNESSES = 3  # boards, on which a helper must give one answer for that to be its usual one
MOST_VOTERS = 1500


class Culprit(NamedTuple):
    """The function at fault, with the call that shows it."""

    function: str
    state: Marks
    returned: Any
    line: int
    tried: list[tuple[str, int, Any]]  # the side, the cell, and what its own call returned
    why: str
    habit: str  # a name in `behaves_like`


class Diagnosis:
    def __init__(
        self, referee: Referee, roots: Sequence[WatchedCall], failing: Sequence[WatchedCall]
    ) -> None:
        """A root is one call of the chooser, and in a failing one it played wrongly."""
        self.referee, self.roots, self.failing = referee, roots, failing
        returned = [visit for root in roots for visit in self._below(root) if visit.line]
        #: The nearest the end come first, and of equals one that was searched and not looked up.
        self.visits = sorted(returned, key=lambda each: (each.cells.count("."), not each.children))
        self.path, self.scale = self._scoring()
        self.wrong = list(filter(self._is_wrong, self.visits))

    def culprit(self) -> Culprit | None:
        stages = self._undoing, self._turns, self._leaves, self._start, self._search, self._chooser
        return next(filter(None, (stage() for stage in stages)), None)

    def _below(self, visit: WatchedCall) -> Iterable[WatchedCall]:
        for child in visit.children:
            if child.move or child.cells == visit.cells:
                yield from () if self._is_over(child) else self._below(child)
                yield child

    def _scoring(self) -> tuple[Path, Scale]:
        """Where its score is in what it returns, and what that stands for.

        The finished boards, the search and the chooser all vote, so that the one of them
        which has its signs the wrong way round is outvoted.
        """
        sample = self.visits[:: len(self.visits) // MOST_VOTERS + 1]
        leaves = list(filter(self._is_over, sample)) or sample
        paths = Counter(p for v in sample for p, part in parts((), v.returned) if is_number(part))
        votes = {}
        for self.path in [path for path in paths if 2 * paths[path] > len(sample)] or [()]:
            seen = [(n, self._truth(v)) for v in leaves if (n := self._number(v)) is not None]
            for self.scale in likely_scales(seen):
                vote = share(self._result(leaf) == self._truth(leaf) for leaf in leaves)
                vote += share(self._choices(sample)) + share(self._choices(self.roots)) / 2
                is_plain = not (self.scale.draw or self.scale.leeway)
                votes[self.path, self.scale] = vote + 0.05 * is_plain
        return max(votes, key=votes.__getitem__)

    def _number(self, visit: WatchedCall) -> float | None:
        part = dict(parts((), visit.returned)).get(self.path)
        return float(part) if isinstance(part, int | float) and visit.line else None

    def _result(self, visit: WatchedCall) -> Player | None:
        number = self._number(visit)
        return None if number is None else self.scale.result(number, visit.mover)

    def _truth(self, visit: WatchedCall) -> Player:
        return self.referee.result(visit.cells, visit.mover)

    def _is_over(self, visit: WatchedCall) -> bool:
        return self.referee.is_finished(visit.cells)

    def _choices(self, visits: Iterable[WatchedCall]) -> list[bool]:
        """For each that was left a choice by its own calls, whether it took the best."""
        choices = []
        for visit in visits:
            results = {child.move[1]: self._result(child) for child in visit.children if child.move}
            taken = self._result(visit) if visit.level else results.get(visit.chosen)
            known = {PLAYER[visit.mover] * each for each in results.values() if each is not None}
            if len(known) > 1 and taken is not None:
                choices.append(PLAYER[visit.mover] * taken == max(known))
        return choices

    def _is_wrong(self, visit: WatchedCall) -> bool:
        """Alpha-beta's answer outside its window is only a bound."""
        if (number := self._number(visit)) is None:
            return True
        excess = self.scale.result(number, visit.mover) - self._truth(visit)
        excess *= self.scale.favours(visit.mover)
        alpha, beta = _argument(visit, "alpha|alfa|a|lo", -inf), _argument(visit, "beta|b|hi", inf)
        return alpha <= beta and ((excess > 0 and number > alpha) or (excess < 0 and number < beta))

    def _undoing(self) -> Culprit | None:
        for visit in *self.visits, *self.roots:
            for before, after in zip(visit.children, visit.children[1:], strict=False):
                if before.move and not after.move and after.cells != visit.cells:
                    why = "It does not take a move back, so the next is tried on another board."
                    return _blame(visit if before.cells_after == before.cells else before, why)
        return None

    def _turns(self) -> Culprit | None:
        """A search that has the marks the wrong way round would only seem to be started so."""
        choices = self._choices(self.visits)
        for visit in *self.visits, *(self.roots if any(choices) or not choices else ()):
            if any(child.move and child.move[0] == child.mover for child in visit.children):
                return _blame(visit, f"It has {visit.mover} move twice running.", "swapped")
        return None

    def _leaves(self) -> Culprit | None:
        if not (witness := next(filter(self._is_over, self.wrong), None)):
            return None
        wins = [visit for visit in self.visits if self._is_over(visit) and self._truth(visit)]
        unseen = [win for win in wins if win.children or self._result(win) == 0]
        habit = ""
        if wins and all(self._result(win) == -self._truth(win) for win in wins):
            habit = "swapped"
        elif unseen and unseen == [win for win in wins if "." not in win.cells]:
            habit = "full-before-win"
        elif any(win.children for win in unseen) and unseen != wins:
            habit = "misses-lines"
        why = f"The game is over, and it is {RESULTS[self._truth(witness)]}."
        if odd := self._odd_helper(witness):
            return _blame(witness, f"{why} {odd[1]}", habit, odd[0])
        scorers = [h for h in witness.helpers if is_number(h.returned) and not witness.children]
        scorer = next((h for h in scorers[::-1] if h.returned == self._number(witness)), None)
        return _blame(witness, f"{why} {self._meaning(witness)}", habit, scorer)

    def _odd_helper(self, witness: WatchedCall) -> tuple[WatchedCall, str] | None:
        """The innermost that gives one answer on all such boards as go right, and another here."""

        def kind(visit: WatchedCall) -> object:
            return self._is_over(visit) and (self._truth(visit), "." in visit.cells)

        def goes_right(visit: WatchedCall) -> bool:
            if not self._is_over(visit):
                return bool(visit.children)
            return not visit.children and self._result(visit) == self._truth(visit)

        answers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for visit in self.visits:
            if kind(visit) == kind(witness) and goes_right(visit):
                for question, helper in visit.first_helpers().items():
                    answers[question][repr(helper.returned)].add(visit.cells)
        for question, helper in witness.first_helpers().items():
            match list(answers[question].items()):
                case [(usual, boards)] if usual != repr(helper.returned):
                    if len(boards) >= LEAST_WITNESSES:
                        return helper, f"On other such boards it returns {usual}."
        return None

    def _start(self) -> Culprit | None:
        """A search that is started as the other player takes the worst move all the way down."""
        choices = {root: self._choices(self._below(root)) for root in self.roots}
        backwards = [root for root in self.roots if not all(choices[root])]
        has_two_players = self.scale.favours("X") == self.scale.favours("O")
        if not has_two_players or any(any(choices[root]) for root in backwards):
            return None
        for root in backwards:
            if {v.mover for v in self._below(root) if self._choices([v])} == {"X", "O"}:
                why = "It starts its search as the wrong player, so each takes its worst move."
                return _blame(root, why, "swapped")
        return None

    def _search(self) -> Culprit | None:
        if not (witness := next(iter(self.wrong), None)):
            return None
        why = f"With best play this is {RESULTS[self._truth(witness)]}."
        if odd := self._short_list(witness) or (not witness.children and self._odd_helper(witness)):
            return _blame(witness, f"The game is not over. {odd[1]}", "", odd[0])
        if not witness.children and witness.level == max(visit.level for visit in self.visits):
            stops = f"The search stops {witness.level} moves ahead, where the game is not over."
            root = next(root for root in self.roots if witness in self._below(root))
            given = _argument(root.children[0], "depth.*", 0)
            counts_down = given and _argument(witness, "depth.*", inf) == 0
            return _blame(root if counts_down else witness, stops, "depth-limit")
        below = "It is right on every board below this one."
        return _blame(witness, f"{why} {self._meaning(witness)} {below}")

    def _short_list(self, witness: WatchedCall) -> tuple[WatchedCall, str] | None:
        """A helper that lists the moves elsewhere, and here leaves one out."""

        def left_out(visit: WatchedCall, question: str) -> int | None:
            listed = getattr(visit.first_helpers().get(question), "returned", None)
            return visit.cells.count(".") - len(listed) if isinstance(listed, list) else None

        for question, helper in witness.first_helpers().items():
            counts = [n for visit in self.visits if (n := left_out(visit, question)) is not None]
            often_lists_all = counts and min(counts) == 0 and counts.count(0) > len(counts) / 3
            if left_out(witness, question) and often_lists_all:
                return helper, "On other boards it lists every free cell."
        return None

    def _chooser(self) -> Culprit | None:
        finished = (root for root in self.failing if all(child.line for child in root.children))
        if not (root := next(finished, None)):
            return None
        why, search = "The search is right on every board that it saw.", root
        if [child.cells for child in root.children] == [root.cells]:
            [search] = root.children
        if not root.children:
            return _blame(root, "It does not search here.")
        if any(child.move and child.move[0] != root.mover for child in search.children):
            return _blame(root, f"{why} But it is for the side that is not to move.", "swapped")
        if search is not root and isinstance(search.returned, Collection):
            return _blame(search, "Its score is right here, but not its move.")
        if set(self._choices(self.roots)) == {False}:
            return _blame(root, f"{why} But the move with the worst score is taken.", "swapped")
        if any(self._result(child) != self._truth(child) for child in search.children):
            why += " But some of those scores are only bounds, from the window that it was given."
        return _blame(root, why)

    def _meaning(self, visit: WatchedCall) -> str:
        if (result := self._result(visit)) is None:
            return "That is no score."
        return f"Elsewhere, {self._number(visit):g} stands for {RESULTS[result]}."


def _argument(visit: WatchedCall, name: str, default: float) -> float:
    named = (value for each, value in visit.symbols.items() if re.fullmatch(name, each.lower()))
    return next((value for value in named if isinstance(value, int | float)), default)


def _blame(
    visit: WatchedCall, why: str, habit: str = "", helper: WatchedCall | None = None
) -> Culprit:
    tried = [(*child.move, child.returned) for child in visit.children if child.move and not helper]
    state, guilty = state_of(visit.cells, visit.mover), helper or visit
    return Culprit(guilty.function, state, guilty.returned, guilty.line, tried, why, habit)
