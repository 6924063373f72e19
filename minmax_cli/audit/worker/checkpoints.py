"""Save the whole state of the worker, and return to it later, by forking.

The *worker* is the process that runs the user's program during an audit.

To play every game from a fresh start, the audit must try one move, and then go back and try
another as if the first had never happened. A fork does that for any program, whatever it keeps in
memory.

To save, the worker forks. The child carries on answering requests, while the parent waits. To
restore, the child exits and the parent carries on, in the state that it had when it forked. Saves
can be nested. Windows has no fork, so `service.py` replays the calls there instead.
"""

import os
import random
from typing import NoReturn

from minmax_cli.audit.worker.watchdog import Watchdog

# The exit code by which a child asks its parent to carry on.
RESTORE_EXIT_CODE = 97


def can_fork() -> bool:
    return hasattr(os, "fork")


def save(watchdog: Watchdog) -> None:
    """Return twice: at once in the child, and in the parent when the child calls `restore`."""
    # Python seeds `random` from the system after a fork, which would make the report vary.
    seed = random.random()
    child = os.fork()
    is_the_child = child == 0
    if is_the_child:
        random.seed(seed)
        # The watchdog's thread enforces the time limits, and a thread does not survive a fork.
        watchdog.start_thread()
        return
    _, status = os.waitpid(child, 0)
    exit_code = os.waitstatus_to_exitcode(status)
    if exit_code != RESTORE_EXIT_CODE:
        # The user's program has ended the child. Every parent ends too, so that the audit notices.
        os._exit(exit_code)


def restore() -> NoReturn:
    """End this process, so that its parent carries on from the latest `save`."""
    os._exit(RESTORE_EXIT_CODE)
