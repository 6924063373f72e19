"""The worker's main loop: read a request, call a method of a service, and send back the result.

The *worker* is the separate process in which `minmax audit` runs the user's program.

A *service* is an object that holds the user's loaded program. `service.py` has the one for
tic-tac-toe programs, and `game_service.py` has the one for programs that play other games.
`protocol.py` describes how requests and replies are sent.

This module also has `call_failure`, which both services use to report a failed call.
"""

import os
import sys
from collections.abc import Callable
from tempfile import mkdtemp

from minmax_cli.audit.program import NoAnswerError, ProgramError
from minmax_cli.audit.worker import rejections
from minmax_cli.audit.worker.protocol import decode, encode
from minmax_cli.audit.worker.stubs import InputCalled
from minmax_cli.audit.worker.watchdog import CallTimeout
from minmax_cli.errors import InputError
from minmax_cli.games.own.tracebacks import describe_error
from minmax_cli.text import escaped

# The descriptors of the standard streams.
STDIN, STDOUT, STDERR = 0, 1, 2


def answer_requests(
    path: str, scratch_folder: str, create_service: Callable[[str], object]
) -> None:
    """Answer requests until standard input closes.

    `path` is the user's file, and `scratch_folder` is the audit's temporary folder.
    `create_service` is given a new subfolder, in which the service keeps its temporary files.
    """
    # Requests arrive on standard input, and replies leave on standard output. We keep private
    # copies of those two streams, and point the standard streams at the null device. The program
    # then cannot read a request by accident, or print into the middle of a reply.
    requests = os.fdopen(os.dup(STDIN))
    replies = os.fdopen(os.dup(STDOUT), "w")
    for descriptor in STDIN, STDOUT, STDERR:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    # Importing the user's files must leave no __pycache__ folders behind.
    sys.dont_write_bytecode = True
    # The program should see the arguments of `python FILE`, and not those of the worker.
    sys.argv = [path]

    service = None
    for request in requests:
        reply: object
        try:
            # Creating the service loads the user's file. That is done here, and not before the
            # loop, so that a failure can be sent back as the reply to a request.
            if service is None:
                # Each worker has a folder of its own, because two of them may run at once.
                service = create_service(mkdtemp(dir=scratch_folder))
            method, *arguments = decode(request)
            reply = getattr(service, method)(*arguments)
        except (InputError, ProgramError) as error:
            # The message may quote the user's program, so its control characters are escaped.
            safe_lines = map(escaped, str(error).split("\n"))
            reply = type(error)("\n".join(safe_lines))
        except BaseException as error:
            # A service turns any exception from a call of the user's function into one of the two
            # errors above. So we take any other exception to have come from loading the file.
            reply = _load_failure(error)
        print(encode(reply), file=replies, flush=True)


def call_failure(error: BaseException, seconds: float) -> ProgramError:
    """Return the error to send back when the user's function has raised an exception."""
    if isinstance(error, CallTimeout):
        return NoAnswerError(describe_error(error, f"no answer within {seconds:g} s"))
    if isinstance(error, InputCalled):
        return ProgramError(describe_error(error, "it calls input()"))
    return ProgramError(describe_error(error))


def _load_failure(error: BaseException) -> InputError:
    # Python says this about a Python 2 statement such as `print "X wins"`.
    if "Missing parentheses in call" in str(error):
        return InputError(rejections.PYTHON_2)
    return InputError(
        f"Cannot load the file: {describe_error(error)}.\nCheck that Python can run it."
    )
