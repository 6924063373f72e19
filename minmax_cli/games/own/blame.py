"""Report an exception in a user's code by their file and line, with none of our frames."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from minmax_cli.errors import InputError
from minmax_cli.text import escaped

OURS = os.path.dirname(os.path.dirname(__file__)) + os.sep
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
    """pipx and uv give us an environment of our own, which has none of the user's packages."""
    package, folders = escaped(module.partition(".")[0]), sys.prefix.split(os.sep)
    if "pipx" in folders:
        command = f"pipx inject minmax-cli {package}"
    elif "uv" in folders:
        command = f"uv pip install --python {_quoted(sys.executable)} {package}"
    else:
        command = f"{_quoted(sys.executable)} -m pip install {package}"
    return f"If it is a package, install it beside minmax: {command}"


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path


@contextmanager
def blamed(circumstances: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{describe(error)}\n{how_to_install(str(error.name))}") from error
    except (Exception, SystemExit) as error:
        raise InputError(f"{describe(error)}\n{circumstances}") from error
