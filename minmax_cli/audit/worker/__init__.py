"""The worker: a separate process that loads the user's Python file, calls it and watches it.

An *audit* checks whether the user's program chooses right moves. These terms are used throughout
the folder:

cells
    A board as a string of "X", "O" and ".", row by row, such as "X.O.X...O".
game loop
    The part of the user's program that plays against a person. The audit does not run it.
search
    The program's recursive function, or several functions that call each other.
call plan
    A way to give a position to a function: its arguments, and the variables to set first.
probe
    A position near the end of a game, on which a call plan is tried.

For a tic-tac-toe program, `audit/board_program.py` starts the worker and sends it requests, and
`service.py` answers them. The worker then has four jobs:

1. Load the file without starting its game loop: `sandbox.py`, `stubs.py` and `loading.py`.
2. Decide which function to call, and how. The user may have written a function `audit_move` for us
   to call, and `adapter.py` handles that case. Otherwise `discovery.py` has to guess.
   - `marks.py` guesses which values the program uses for X and O.
   - `possible_plans.py` lists call plans, which it builds from the pieces in `call_plans.py`.
   - `trials.py` tries one call plan on the probes.
   - `attempts.py` decides whether the function's answers are moves, and for which side.
   - `call_finder.py` keeps the best call plan.
3. Call the function on each position that the audit sends: `calling.py`.
4. Explain the result.
   - `recording.py` records the program's calls.
   - `diagnosis.py` finds the function at fault among those calls. Its checks are in the files named
     `faulty_*.py`, and its result is defined in `culprit.py`.
   - `call_counter.py` counts the recursive calls.
   - `state.py` notices variables that one call leaves changed for the next.

With --game, the user supplies the rules of another game. The way to call the function is then
fixed, and `game_service.py` simply calls the function.
"""
