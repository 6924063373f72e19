"""The command line, built with Click: the `minmax` program, and the parts that its commands share.

- `app.py` is the program itself. It finds the command, and turns each exception into an exit code.
- `command.py`, `options.py` and `arguments.py` add the POSITION argument and the shared options to
  every command.
- `help.py` draws the pages for -h and --help.
- `suggest.py`, `corrections.py` and `synonyms.py` work out what a rejected command line meant.

Each command lives in a folder of its own, such as `value/`. A command imports its modules only when
it runs, because importing everything would take longer than most searches do.
"""
