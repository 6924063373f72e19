"""The solver for m,n,k boards, which reasons about lines instead of marks.

Read it in this order: `needs`, `pairing`, `threats`, `breaker`, `attack`, `misere`, and for
large boards `chains` and `forcing`; then `board_solver`.
"""
