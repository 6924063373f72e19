"""The `audit` command: ask the user's program for its move in every position, and judge the moves.

These are the main modules, in the order in which one audit passes through them:

command.py, options.py
    Read the command line, and hold what it asks for.
run.py, progress.py
    Run the audit of one program, and show how far it has got.
board_program.py, game_program.py, command_program.py
    Ask the program for a move. It may be a Python function for tic-tac-toe, a Python function for
    a user's own game, or a command in any language. A Python file is loaded in a separate process,
    which `worker_program.py` starts. The code of that process is in `worker/`.
judge.py, depth_judge.py
    Compare each move with the engine's best moves, and record the bad moves. With --depth, the best
    moves come from a search to that depth.
memory.py, whole_games.py
    Check a program that remembers its earlier calls, by playing whole games against it.
causes.py
    Look for the reason behind the bad moves.
report.py, screen.py, formats.py, output.py
    Put the result into words, onto the screen, and into JSON or CSV.
"""
