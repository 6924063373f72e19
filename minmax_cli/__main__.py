"""The entry point of `minmax` and `python -m minmax_cli`."""

import gc
import sys


def main() -> None:
    # Imports and search tables make many objects and almost no garbage, so collect it seldom.
    gc.set_threshold(100_000)
    try:
        from minmax_cli.cli.app import minmax
        from minmax_cli.ui.shell import ask_for_escape_codes

        ask_for_escape_codes()
        # On Windows, Click would expand a position such as [1,2,3] as a pattern of files' names.
        minmax(prog_name="minmax", windows_expand_args=False)
    except KeyboardInterrupt:  # before the command had begun, or after it had ended
        sys.exit(130)
    finally:
        gc.freeze()  # and do not look for it on the way out


if __name__ == "__main__":
    main()
