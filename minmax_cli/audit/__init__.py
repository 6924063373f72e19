"""The `audit` command: ask the user's program for its move in every position, and judge the moves.

These are the main modules, in the order in which one audit passes through them:

command.py, options.py
    Read the command line, and hold what it asks for.
run.py, progress.py
    Run the audit of one program, and show how far it has got.
board_program.py, game_program.py, command_program.py
    Ask the program for its move. An audit uses only one of these three modules. The first is for a
    Python function that plays tic-tac-toe, and the second is for a Python function that plays a
    user's own game. The third is for a command in any language.
worker_program.py, worker/
    Run a user's Python file in a separate process. The code of that process is in `worker/`.
judge.py
    Compare each move with the engine's best moves, and record the bad moves.
depth_judge.py
    With --depth, find the best moves by a search to that depth.
memory.py, whole_games.py
    Check a program that remembers its earlier calls, by playing whole games against it.
causes.py
    Look for the reason behind the bad moves.
report.py, screen.py, formats.py, output.py
    Put the result into words, onto the screen, and into JSON or CSV.
"""
