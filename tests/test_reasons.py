"""Every reason that is given on 3x3 is true."""

import re
from collections import Counter

import pytest

from minmax_cli.core.values import MAX
from tests.helpers import out, plain_search, set_up, states_below

LINES = [
    [int(cell) for cell in line]
    for line in ["012", "345", "678", "036", "147", "258", "048", "246"]
]
NAMES = [column + row for row in "123" for column in "abc"]


def put(board, mark, cell):
    assert board[cell] == "."
    return board[:cell] + mark + board[cell + 1 :]


def completing(board, mark):
    """The cells at which the mark would complete a line."""
    return {
        cell
        for line in LINES
        for cell in line
        if board[cell] == "." and [board[other] for other in line].count(mark) == 2
    }


def holds(claim, board, mine, theirs, cell):
    after = put(board, mine, cell)
    cells = [NAMES.index(name) for name in re.findall("[abc][123]", claim)]

    def is_line(mark):
        (line,) = [line for line in LINES if [line[0], line[2]] == cells]
        return cell in line and all(board[other] == mark for other in line if other != cell)

    def forks(at, board):
        forked = put(board, theirs, at)
        return len(completing(forked, theirs)) > 1 and not completing(forked, mine)

    def threatens_then_forks():
        threatened = put(after, theirs, cells[0])
        (reply,) = completing(threatened, theirs)
        parried = put(threatened, mine, reply)
        return any(forks(at, parried) for at in range(9) if parried[at] == ".")

    def open_lines():
        lines = sum(cell in line and theirs not in [board[n] for n in line] for line in LINES)
        return claim.startswith(f"lies on {lines or 'no'} ")

    checks = {
        "completes": lambda: is_line(mine),
        "blocks": lambda: is_line(theirs),
        "threatens": lambda: set(cells) == completing(after, mine),
        "forks": lambda: len(cells) > 1 and set(cells) <= completing(after, mine),
        f"lets {theirs} win at": lambda: set(cells) <= completing(after, theirs),
        f"lets {theirs} fork at": lambda: forks(cells[0], after),
        f"lets {theirs} threaten at .., then fork": threatens_then_forks,
        f"{theirs} blocks at .., and forks": lambda: (
            {cells[0]} == completing(after, mine)
            and forks(cells[0], after)
            and set(cells[1:]) <= completing(put(after, theirs, cells[0]), theirs)
        ),
        "lies on": open_lines,
        f"leaves {theirs} no safe cell": lambda: len(completing(after, theirs)) == after.count("."),
        f"leaves .* unsafe for {mine}": lambda: set(cells) <= completing(after, mine),
    }
    return next(check for start, check in checks.items() if re.match(start, claim))()


@pytest.mark.parametrize("misere", [False, True])
def test_every_reason_is_true(misere):
    notation = set_up(misere=misere).notation
    game, outcome, kinds = notation.game, plain_search(notation.game), Counter()
    for state in states_below(game, (0, 0, MAX)):
        board, mover = "".join(notation.grid(state)), game.turn(state)
        mine, theirs = notation.player(mover), notation.player(-mover)
        for move in game.moves(state):
            reason = notation.reason(state, move)
            for claim in re.split(r"(?<!,) and (?=forks|threatens)", reason):
                assert holds(claim, board, mine, theirs, move), (board, move, reason)
            value = mover * outcome(game.result(state, move))[0]
            if reason.startswith(("lets", theirs)):
                assert value == -1, (board, move, reason)
            elif "forks" in reason or "no safe" in reason:
                assert value == 1, (board, move, reason)
            kinds[reason.split()[0]] += 1
    assert len(kinds) == (3 if misere else 8)


def test_the_reasons_are_shown():
    for line, typed in ("value", None), ("play", "hint\n"):
        screen = out(line, "X../.O./..X", typed=typed)
        assert re.search(r"b1\*.*draw +threatens b3", screen)
        assert re.search(r"c1 .*X blocks at a3, and forks a2 and b3", screen)
