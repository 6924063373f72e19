"""The entry point of `minmax` and of `python -m minmax_cli`.

It prepares the process and then runs the Click group in `cli/app.py`.
"""

import gc
import sys

# The exit code after Ctrl-C. `ui/output.py` has the same number as `Status.INTERRUPTED`, but Ctrl-C
# may come before that module is imported.
EXIT_INTERRUPTED = 130


def main() -> None:
    # Imports and search tables create many objects and almost no garbage, so we save time by
    # running the garbage collector less often.
    gc.set_threshold(100_000)
    try:
        # These imports are inside the `try`, so that Ctrl-C during them shows no traceback.
        from minmax_cli.cli.app import minmax
        from minmax_cli.ui.output import add_buffer_to_stdout
        from minmax_cli.ui.shell import enable_escape_codes
        from minmax_cli.ui.signals import allow_signal_handlers

        enable_escape_codes()
        # PYTHONUNBUFFERED=1 removes the usual buffer, and Python may then lose output silently.
        add_buffer_to_stdout()
        # A command may catch signals, so that it can clean up before it exits. Only the command
        # line allows that. The Python API must leave its caller's signal handlers alone.
        with allow_signal_handlers():
            # On Windows, Click would expand a position such as [1,2,3] as a pattern of file names.
            minmax(prog_name="minmax", windows_expand_args=False)
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    finally:
        # Python searches every object for garbage as it exits. `freeze` makes it skip that work.
        gc.freeze()


if __name__ == "__main__":
    main()
