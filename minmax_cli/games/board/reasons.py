"""Why a move is good or bad, in a player's words. Each reason follows from the rules alone."""

from collections.abc import Mapping

from minmax_cli.core.text import count, either
from minmax_cli.core.values import Player
from minmax_cli.games.board.grid import members
from minmax_cli.games.board.rules import BoardRules, Marks, sides
from minmax_cli.games.board.solver.needs import block, mark, needs_of, threats
from minmax_cli.games.board.solver.threats import threat_chain
from minmax_cli.search.clock import Clock
from minmax_cli.spelling.cells import cell_name

LONGEST_CHAIN = 3  # of the opponent's moves


def reason(game: BoardRules, state: Marks, move: int, players: Mapping[Player, str]) -> str:
    grid, cell, mover = game.grid, 1 << move, game.turn(state)
    marks, others = sides(state, mover)
    opponent = players[-mover]

    def named(cells: int, conjunction: str = "and") -> str:
        return either((cell_name(n, grid.columns) for n in members(cells)[:3]), conjunction)

    def line(cells: int) -> str:
        first, *_, last = members(grid.lines_within(cells | cell)[0])
        return f"{cell_name(first, grid.columns)}-{cell_name(last, grid.columns)}"

    own, other = needs_of(grid, marks, others), needs_of(grid, others, marks)
    if threats(own) & cell:
        return f"completes {line(marks)}"
    blocks = f"blocks {line(others)}" if threats(other) & cell else ""
    own, other = mark(own, cell), block(other, cell)
    threat, danger = threats(own), threats(other)
    lines = sum(line & cell != 0 and not line & others for line in grid.lines)
    quiet = f"lies on {count(lines, 'open line') if lines else 'no open line'}"

    if game.misere:
        if danger and danger == game.empty_cells(state) & ~cell:
            return f"leaves {opponent} no safe cell"
        return f"leaves {named(threat)} unsafe for {players[mover]}" if threat else quiet
    if danger:
        return f"lets {opponent} win at {named(danger, 'or')}"
    if threat & threat - 1:
        return either(filter(None, [blocks, f"forks {named(threat)}"]), "and")
    if threat:
        fork = threats(mark(other, threat))
        if fork & fork - 1:
            return f"{opponent} blocks at {named(threat)}, and forks {named(fork)}"
        return either(filter(None, [blocks, f"threatens {named(threat)}"]), "and")
    if fork := threat_chain(other, own, 2, Clock())[0]:
        return f"lets {opponent} fork at {named(fork)}"
    if first := threat_chain(other, own, LONGEST_CHAIN, Clock())[0]:
        return f"lets {opponent} threaten at {named(first)}, then fork"
    return blocks or quiet
