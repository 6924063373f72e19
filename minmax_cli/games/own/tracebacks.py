"""Turn an exception in a user's code into a short message that names the user's file and line.

A full traceback would be mostly frames of our own search, which tell the user nothing. Both
`--game FILE.py` and `audit` run a user's code, and both report its errors through this module:

    game.py, line 22, in payoff: KeyError: 'score'
"""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minmax_cli.errors import InputError
from minmax_cli.text import escaped

PACKAGE_FOLDER = str(Path(__file__).parents[2]) + os.sep
STANDARD_LIBRARY_FOLDER = os.path.dirname(os.__file__) + os.sep
MAX_MESSAGE_LENGTH = 200


def describe_error(error: BaseException, explanation: str = "") -> str:
    """Say where in the user's code the exception was raised, and what it was.

    If an explanation is given, it replaces the exception's own type and message.
    """
    if isinstance(error, SyntaxError) and error.lineno:
        location = f"{error.filename}, line {error.lineno}: "
        message = error.msg
    else:
        location = _location_in_user_code(error)
        message = str(error)
    if not explanation:
        explanation = type(error).__name__
        if message:
            explanation += f": {message[:MAX_MESSAGE_LENGTH]}"
    # `escaped` replaces control characters, so that the user's text cannot act on the terminal.
    return escaped(location + explanation)


def _location_in_user_code(error: BaseException) -> str:
    """Name the innermost frame that the user wrote, or return "" if there is none."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if _is_library_file(frame.filename):
            continue
        if frame.name.startswith("<"):  # It is not a named function, but <module> or <lambda>.
            return f"{frame.filename}, line {frame.lineno}: "
        return f"{frame.filename}, line {frame.lineno}, in {frame.name}: "
    return ""


def _is_library_file(filename: str) -> bool:
    library_prefixes = PACKAGE_FOLDER, STANDARD_LIBRARY_FOLDER, "<frozen"
    return filename.startswith(library_prefixes) or "site-packages" in filename


def how_to_install(module: str) -> str:
    """Return advice for a module that the user's code could not import."""
    package = escaped(module.partition(".")[0])
    return f"If it is a package, install {package} for the Python at {escaped(sys.executable)}."


@contextmanager
def reporting_user_errors(context: str) -> Iterator[None]:
    """Turn any exception in the block into an InputError with a message of two lines.

    The first line describes the exception. The second line is normally `context`, such as "It came
    from MyGame.start." For a missing module, the second line says how to install the module.
    """
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{describe_error(error)}\n{how_to_install(str(error.name))}") from error
    except (Exception, SystemExit) as error:
        raise InputError(f"{describe_error(error)}\n{context}") from error
