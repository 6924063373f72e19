"""The result of auditing one program, and the sentences that sum it up.

`run.py` fills in a `Report`. `screen.py` draws it, and `formats.py` writes it as JSON or CSV.

The report's first sentence is the *verdict*. For example:

    As O, moving second, best_move makes 3 wrong moves in 2,097 positions, and can be beaten.

The verdict counts the program's *faults*, which are wrong moves and failures to move.

The verdict claims only what the audit has shown. To say "can be beaten", we need a whole game that
the program loses. To say "cannot be beaten", we need to have judged every position by its exact
value. Some programs return a score and no move (`gives_scores`). For such a program, the verdict
says only whether the scores are right.

A side is +1 or -1, so `side * value` is negative when that side loses.
"""

from dataclasses import dataclass, field

from minmax_cli.audit.causes import Causes
from minmax_cli.audit.depth_judge import DepthJudge
from minmax_cli.audit.judge import Audit, Finding, FindingKind
from minmax_cli.audit.search_cost import SearchCost
from minmax_cli.audit.whole_games import WholeGameAudit
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.engine.history import History
from minmax_cli.game import Player
from minmax_cli.games.heuristics import HEURISTIC_NAMES
from minmax_cli.text import count, escaped, join_words
from minmax_cli.ui.estimates import explain_estimates
from minmax_cli.ui.output import Status


@dataclass
class Report:
    """Everything that the audit found out about one program."""

    audit: Audit
    #: The game as the user gave it, with any moves that led to the audited position.
    history: History
    #: The player who made the first move of the game.
    first_player: Player
    #: The program's own names for the players "X" and "O", if it has any. The verdict uses them.
    side_names: dict[str, str] = field(default_factory=dict)
    #: How the program was called, and anything else that the reader should know.
    remarks: list[str] = field(default_factory=list)
    #: Why the program goes wrong, as far as we could tell. It may name the function to blame.
    causes: Causes = field(default_factory=Causes)
    #: How many recursive calls the program made to choose its first move, if they were counted.
    cost: SearchCost | None = None
    #: The audit of the same program when the other player begins.
    other_order: Audit | None = None

    @property
    def status(self) -> Status:
        return Status.FAILED if self.audit.faults() else Status.DONE

    def side_name(self, player: Player) -> str:
        name = self.history.notation.player(player)
        return self.side_names.get(name, name)


def verdict(report: Report) -> str:
    """Return a sentence such as "As O, moving second, best_move passes: ..."."""
    audit = report.audit
    names = join_words(map(report.side_name, audit.sides), "and")
    if len(audit.sides) > 1:
        order = f"with {report.side_name(report.first_player)} moving first"
    else:
        order = "moving first" if report.first_player in audit.sides else "moving second"
    return f"As {names}, {order}, {audit.program.name} {_outcome(audit)}."


def other_order_verdict(report: Report) -> str:
    """Return a sentence such as "If it moves first, it cannot be beaten."

    Return "" if the program was not also audited with the other player beginning.
    """
    other = report.other_order
    if other is None:
        return ""
    if len(other.sides) > 1:
        order = f"If {report.side_name(-report.first_player)} moves first"
    else:
        # The first player of the main audit moves second in this one.
        order = "If it moves second" if report.first_player in other.sides else "If it moves first"

    if other.depth_judge:
        return f"{order}, it {_outcome_at_a_depth(other, other.depth_judge)}."
    if other.faults():
        return f"{order}, it {_outcome_with_faults(other)}."
    if _is_unbeatable(other):
        either = " either" if _is_unbeatable(report.audit) else ""
        return f"{order}, it cannot be beaten{either}."
    return f"{order}, it makes no wrong move in {count(other.judged_count, 'position')}."


def name_the_culprit(culprit: Culprit) -> str:
    return f"The fault is in the function {escaped(culprit.function)}()."


def one_line_summary(report: Report) -> str:
    """Return up to four sentences on one line, as the program's row in a table of programs."""
    sentences = [verdict(report), other_order_verdict(report)]
    if report.causes.culprit:
        sentences.append(name_the_culprit(report.causes.culprit))
    cost = report.cost
    if cost and cost.prunes is not None:
        pruning = "prunes" if cost.prunes else "does not prune"
        sentences.append(f"It {pruning} ({count(cost.calls, 'call')} for its first move).")
    return " ".join(filter(None, sentences))


def caveats(audit: Audit) -> list[str]:
    """Return a sentence for each reason why the audit did not cover every position."""
    sentences = []
    if audit.is_sampled:
        sentences.append(f"The game is too large to try every position. {_describe_sample(audit)}")
    if audit.stop_reason:
        # "Of 2,097" would mislead if the audit never meant to try every position: if it took a
        # sample, or if it followed only the games that the program really plays.
        has_a_known_total = not audit.is_sampled and not isinstance(audit, WholeGameAudit)
        of_total = f" of {audit.total_to_judge:,}" if has_a_known_total else ""
        sentences.append(
            f"The audit stopped after {audit.judged_count:,}{of_total} positions, "
            f"because {audit.stop_reason}."
        )
    return sentences


def _describe_sample(audit: Audit) -> str:
    """Say which positions were tried, in a game that has too many to try them all."""
    judge = audit.depth_judge
    if judge is None:
        # Without --depth, the sample comes from the last few moves of random games.
        return (
            "We used a fixed sample of late positions, where the best moves can be proved, and "
            "played no whole game. If your program looks only N moves ahead, add --depth N."
        )
    text = "We used a fixed sample of positions from random games"
    moves_from_start = [len(path) for path in judge.sample_paths.values()]
    if len(set(moves_from_start)) > 1:
        text += f", from {min(moves_from_start)} to {max(moves_from_start)} moves after the start"
    text += "."
    if judge.left_out:
        left_out = count(len(judge.left_out), "position")
        text += f" We left out {left_out} in which our own search took too long."
    return text


def explain_depth(audit: Audit) -> list[str]:
    """Return the sentences that say how moves were judged with --depth. Otherwise return []."""
    judge = audit.depth_judge
    if judge is None:
        return []
    sentences = [
        f"A move is right if it has the best estimate, looking {count(judge.depth, 'move')} ahead.",
        *explain_estimates(audit.history.notation, judge.heuristic.name),
    ]
    uses_built_in_heuristic = judge.heuristic.name in HEURISTIC_NAMES
    if audit.count(FindingKind.WRONG) and uses_built_in_heuristic:
        sentences.append("If your program uses another heuristic, add --eval FILE.py:FUNCTION.")
    return [" ".join(sentences)]


def _outcome_at_a_depth(audit: Audit, judge: DepthJudge) -> str:
    """Return words such as "agrees with a search to depth 6 in 200 positions"."""
    search = f"a search to depth {judge.depth}"
    if audit.faults():
        return f"{_describe_faults(audit)}, judged by {search}"
    return f"agrees with {search} in {count(audit.judged_count, 'position')}"


def _outcome(audit: Audit) -> str:
    """Return the part of the verdict that follows the program's name."""
    if audit.depth_judge:  # The audit was run with --depth.
        return _outcome_at_a_depth(audit, audit.depth_judge)
    if audit.faults():
        return _outcome_with_faults(audit)
    positions = count(audit.judged_count, "position")
    if audit.program.gives_scores:
        return f"passes: it gives no wrong value in {positions}"
    if not audit.is_complete:
        return f"passes: it gives no wrong move in {positions}"

    # A *slow* move keeps the result, but wins later or loses sooner than the best move.
    slow = audit.count(FindingKind.SLOW)
    # A WholeGameAudit covers only the positions of the games that the program really plays.
    covers_every_position = not isinstance(audit, WholeGameAudit)
    if covers_every_position and not slow:
        # Best play in every position says more than "cannot be beaten" would.
        if audit.judged_count > 1:
            positions = f"all {positions}"
        return f"passes: it makes a best move in {positions}"

    summary = "cannot be beaten" if _is_unbeatable(audit) else "passes"
    if slow:
        return f"{summary}: it makes no wrong move in {positions}, and {count(slow, 'slow one')}"
    return f"{summary}: it makes a best move in the {positions} of its own games"


def _outcome_with_faults(audit: Audit) -> str:
    """Return words such as "makes 3 wrong moves in 2,097 positions, and can be beaten"."""
    outcome = _describe_faults(audit)
    # A *defeat* is a whole game in which the program gets a worse result than best play gives.
    if audit.defeat:
        side, history = audit.defeat
        program_loses = side * audit.game.payoff(history.state) < 0
        if program_loses:
            return f"{outcome}, and can be beaten"
        return f"{outcome}, and can be held to a worse result than best play gives"
    if audit.program.gives_scores or not audit.is_complete:
        # We do not know all of the program's moves, so we cannot say what its real games reach.
        return outcome

    if _faults_in_own_play(audit):
        outcome += ". A real game can reach some of those mistakes"
    else:
        outcome += ". No real game reaches those mistakes"
    # A program can make wrong moves and never lose, if those moves only turn a win into a draw. But
    # we make no such claim for a program that moves at random, because we saw only some of its
    # possible moves.
    if _is_unbeatable(audit) and not audit.moves_at_random:
        return f"cannot be beaten, although it {outcome}"
    return outcome


def _describe_faults(audit: Audit) -> str:
    """Return words such as "makes 3 wrong moves in 2,097 positions"."""
    verb, noun = ("gives", "value") if audit.program.gives_scores else ("makes", "move")
    wrong, failed = audit.count(FindingKind.WRONG), audit.count(FindingKind.FAILED)
    counts = []
    if wrong:
        counts.append(f"{verb} {count(wrong, f'wrong {noun}')}")
    if failed:
        counts.append(f"fails to give a {noun} {count(failed, 'time')}")
    return f"{' and '.join(counts)} in {count(audit.judged_count, 'position')}"


def _faults_in_own_play(audit: Audit) -> list[Finding]:
    """Return the faults that a real game against the program can reach."""
    return [fault for fault in audit.faults() if audit.is_in_own_play(fault.state)]


def _is_unbeatable(audit: Audit) -> bool:
    """Check that the program finishes every game from the audited position, and loses none."""
    # In a game with chance, even a perfect player may lose through bad luck.
    if not audit.is_complete or audit.defeat or audit.game.traits.has_chance:
        return False
    # There is no defeat, so the program always gets at least the starting position's value. That
    # rules out a loss, unless the starting position is already lost for the program.
    value = audit.engine.value(audit.history.state)
    starts_out_lost = any(side * value < 0 for side in audit.sides)
    fails_in_a_game = any(each.kind is FindingKind.FAILED for each in _faults_in_own_play(audit))
    return not (starts_out_lost or fails_in_a_game)
