"""The solver for tic-tac-toe and for k in a row on larger boards.

The solver does not look at the Xs and Os on the board. It looks at each player's *needs*. A *line*
is a run of k cells in a row, a column or a diagonal. Each line that the player can still complete
gives one need: the set of that line's empty cells.

The player who is trying to prove a win is called the *attacker*, and the other is the *defender*.
In *normal play* completing a line wins, and in *misère* play it loses.

A good order in which to read the modules:

1. `solver` is what the engine calls. It finds who wins a position, and in how many moves.
2. `needs` defines needs, and the small operations on them.
3. `normal_play` is the search for a win in normal play. It takes shortcuts from `threat_chains`,
   `pairing`, `maker_breaker` and `zones`.
4. `misere` is the search for a win in misère play.
5. `proof_number_search` looks for forced wins on a board that is too large to solve in full. It
   uses `proof_tree`, `attacker_moves` and `large_board_chains`.

The modules `census`, `cell_set_index` and `symmetry_counter` are separate from the rest. They count
a board's positions for `minmax stats`.
"""
