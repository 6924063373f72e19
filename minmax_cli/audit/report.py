"""All that an audit has found: why the program goes wrong, what it costs, and the verdict."""

from functools import cache
from typing import NamedTuple

from minmax_cli.audit.judge import Audit, Flaw
from minmax_cli.audit.python_file import Function
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.history import History
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.subtree import CountingTree, Subtree
from minmax_cli.game import AnyMove, AnyState, Player
from minmax_cli.minimax import alphabeta
from minmax_cli.text import count, either
from minmax_cli.ui.output import Status

MOST_WATCHED = 30  # failing positions
HABITS = {
    "ignores-depth": "It wins later or loses sooner than it could, and errs in no other way. "
    "Score a win as 10 - depth, and a loss as depth - 10.",
    "first-free": "It always takes the first free move.",
    "wins-and-blocks": "It takes a win or blocks one, and has no search to see a fork coming. "
    "Score each move by the opponent's best reply, all the way down.",
    "swapped": "A sign, or the sides, are the wrong way round.",
    "misses-lines": "Its search goes on past some lines of three.",
    "full-before-win": "It misses a win by the last mark. Test for a win before a full board.",
    "depth-limit": "Its search stops before the game is over.",
}


class Calls(NamedTuple):
    """Of a search, for one move."""

    own: int
    minmax: int
    alphabeta: int


class Causes(NamedTuple):
    culprit: Culprit | None = None
    habits: tuple[str, ...] = ()


def causes_of(audit: Audit) -> Causes:
    program, game, moves = audit.program, audit.game, audit.moves.items()
    faults = [finding for finding in audit.findings.values() if finding.kind is not Flaw.SLOW]
    if not faults:
        return Causes(habits=("ignores-depth",) if audit.findings else ())
    culprit, has_no_search = None, isinstance(program, Function) and not program.found.searches
    if isinstance(program, Function) and program.found.searches:
        culprit = program.diagnose(
            [each.state for each in faults if not each.has_hung][:MOST_WATCHED]
        )
    habits = [culprit.habit] if culprit and culprit.habit else []
    if audit.count(Flaw.WRONG) and moves and not habits:
        if all(move == game.moves(state)[0] for state, move in moves):
            habits.append("first-free")
        elif has_no_search and all(_wins_or_blocks(game, state, move) for state, move in moves):
            habits.append("wins-and-blocks")
    return Causes(culprit, tuple(habits))


def _wins_or_blocks(game: AnyRules, state: AnyState, move: AnyMove) -> bool:
    def is_safe(move: AnyMove) -> bool:
        return not game.winning_moves(game.result(state, move))

    if wins := game.winning_moves(state):
        return move in wins
    return is_safe(move) or not any(map(is_safe, game.moves(state)))


def calls_beside_the_textbook(own: int, game: AnyRules, root: AnyState) -> Calls:
    @cache
    def vertices(state: AnyState) -> int:
        return 1 + sum(vertices(game.result(state, move)) for move in game.moves(state))

    counting = CountingTree(Subtree(game, float("inf"), game.payoff), Clock())
    alphabeta(counting, (root, 0))
    return Calls(own, vertices(root), counting.visited)


class Report(NamedTuple):
    audit: Audit
    history: History  # with any moves that were played before the audited position
    begins: Player
    #: How the program was called, and whatever else was found out about it.
    remarks: list[str]
    causes: Causes = Causes()
    calls: Calls | None = None

    @property
    def status(self) -> Status:
        has_faults = self.audit.count(Flaw.WRONG) or self.audit.count(Flaw.FAILED)
        return Status.FAILED if has_faults else Status.DONE

    @property
    def seats(self) -> str:
        """Such as "As O, moving second"."""
        player, sides = self.history.notation.player, self.audit.sides
        if len(sides) == 1:
            return f"As {player(sides[0])}, moving {'first' if self.begins in sides else 'second'}"
        return f"As {either(map(player, sides), 'and')}, with {player(self.begins)} moving first"

    @property
    def verdict(self) -> str:
        """What follows the program's name."""
        audit = self.audit
        wrong, slow, failed = map(audit.count, Flaw)
        noun = "value" if audit.program.gives_values else "move"
        found = [
            f"{'gives' if audit.program.gives_values else 'makes'} {count(wrong, f'wrong {noun}')}"
        ] * bool(wrong)
        found += [f"fails to give a {noun} {count(failed, 'time')}"] * bool(failed)
        where = f"in {count(audit.positions, 'position')}"
        if found:
            return f"{either(found, 'and')} {where}{self._consequence()}"
        if audit.program.gives_values or audit.positions != audit.total:
            return f"passes: it gives no wrong {noun} {where}"
        if slow:
            return (
                f"cannot be beaten: it makes no wrong move {where}, and {count(slow, 'slow one')}"
            )
        return f"passes: it makes a best move {where.replace('in', 'in all', audit.positions > 1)}"

    def _consequence(self) -> str:
        audit = self.audit
        if audit.defeat:
            return (
                ", and can be beaten" if self._loses() else ", and can be held to less than its due"
            )
        if audit.program.gives_values or audit.positions != audit.total:
            return ""
        if any(f.kind is not Flaw.SLOW and audit.reached(f.state) for f in audit.findings.values()):
            return ", some in its own play"
        return ", but none in its own play, so it cannot be beaten"

    def _loses(self) -> bool:
        defeat = self.audit.defeat
        return bool(defeat and defeat.side * self.audit.game.payoff(defeat.game.state) < 0)
