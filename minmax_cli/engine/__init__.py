"""The search engine that every command uses. It works with any game, and prints nothing.

Start with `engine.py`, which chooses a solver. Then read `solver.py`, which lists the questions
that every solver answers, such as the value of a position.

What a game provides:

- `rules.py` has what the searches need, and `notation.py` has what a person reads or types.

The exact searches:

- `general_solver.py` solves any game. It uses `mtd.py` for fast alpha-beta, `shortest_win.py` for
  the length of a win, `expectiminimax.py` for chance, and `retrograde.py` for repeated positions.
- `line.py` follows the best moves to the end of the game.
- `maxn.py` solves a tree that has more than one payoff at each leaf, one for each player.
- `unknown.py` solves a tree in which a leaf holds a variable x. `cases.py` describes the answer for
  one range of x.

The search that looks only a few moves ahead:

- `lookahead.py` runs this search. `depth_search.py` is its inner loop, `heuristic.py` scores the
  positions where it stops, and `move_order.py` guesses which moves it should try first.
- `deepening.py` looks further and further ahead while time remains.

What the commands build on the searches:

- `history.py` holds a position and the moves that led to it.
- `solution.py` and `estimated_solution.py` collect the facts that `minmax value` reports.
- `census.py` counts a tree's vertices for `minmax stats`.
- `subtree.py` selects the part of a tree that `minmax tree` draws.
- `steps.py` runs minmax or alpha-beta one step at a time, so that each step can be shown.
- `ordering.py` reorders a whole tree for --order best and --order worst. At each vertex,
  `best_order.py` or `worst_order.py` chooses the order, and `child_order.py` counts its cost.

Shared tools:

- `clock.py` and `scheduler.py` keep to the time limit.
- `table.py` is a cache of limited size.
- `values.py` and `floats.py` keep numbers exact.
- `endless.py` guards against games that never end.
"""
