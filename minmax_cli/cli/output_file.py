"""Write a file so that a failure leaves the old one as it was."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """A file that takes the place of `path` only once all of it is written."""
    target = os.path.realpath(path)
    special = os.path.exists(path) and not os.path.isfile(path)  # such as /dev/null or a pipe
    draft = path if special else os.path.join(os.path.dirname(target), f".minmax-{os.getpid()}.tmp")
    try:
        if os.path.isfile(target) and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with open(draft, "w" if special else "x", encoding="utf-8", newline="\n") as stream:
            yield stream
        if not special:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
    except OSError as error:
        error.filename = path
        raise
    finally:
        if not special:
            with suppress(OSError):
                os.remove(draft)
