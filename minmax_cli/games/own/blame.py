"""Report an exception in a user's code by their file and line, with none of our frames."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minmax_cli.errors import InputError
from minmax_cli.text import escaped

OURS = str(Path(__file__).parents[2]) + os.sep
PYTHONS = os.path.dirname(os.__file__) + os.sep


def describe(error: BaseException, what: str = "") -> str:
    """Where in the user's code an exception arose, and what it says or else `what` it means."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((OURS, PYTHONS, "<frozen"))
        and "site-packages" not in frame.filename
    ]
    where, message = "", str(error)
    if isinstance(error, SyntaxError) and error.lineno:
        where, message = f"{error.filename}, line {error.lineno}: ", error.msg
    elif frames:
        within = "" if frames[-1].name.startswith("<") else f", in {frames[-1].name}"
        where = f"{frames[-1].filename}, line {frames[-1].lineno}{within}: "
    return escaped(where + (what or f"{type(error).__name__}{message and ': '}{message[:200]}"))


def how_to_install(module: str) -> str:
    package = escaped(module.partition(".")[0])
    return f"If it is a package, install {package} for the Python at {escaped(sys.executable)}."


@contextmanager
def blamed(circumstances: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{describe(error)}\n{how_to_install(str(error.name))}") from error
    except (Exception, SystemExit) as error:
        raise InputError(f"{describe(error)}\n{circumstances}") from error
