"""Write a file so that a failure leaves the old one as it was, and nothing else behind."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TextIO

from minmax_cli.cli.cleanup import cleaned_up

DESCRIPTOR = r"/(?:dev|proc/\w+)/fd/(\d+)"


@contextmanager
def writing(path: str) -> Iterator[TextIO]:
    """A stream to the path. Any failure to write it names the path."""
    try:
        if os.path.isdir(path) or os.path.basename(path) in ("", ".", ".."):
            raise OSError(errno.EISDIR, "it names a folder, not a file")
        with _opened(path) as stream:
            yield stream
    except OSError as error:
        error.filename = path
        raise


def is_replaced(path: str) -> bool:
    """Whether writing there takes the place of a file."""
    return os.path.isfile(path) and _own_descriptor(path) is None


def _opened(path: str) -> AbstractContextManager[TextIO]:
    if (descriptor := _own_descriptor(path)) is not None:
        return open(os.dup(descriptor), "w", encoding="utf-8", newline="\n")
    if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/null or a pipe
        return open(path, "w", encoding="utf-8", newline="\n")
    return _replacing(os.path.realpath(path))


def _own_descriptor(path: str) -> int | None:
    """The stream of ours that the path leads to. The shell may have opened it to append."""
    named = re.fullmatch(DESCRIPTOR, path)
    for descriptor in [int(named[1])] if named else [1, 2]:
        with suppress(OSError, OverflowError):
            there = os.stat(path)
            # Windows numbers no device or pipe, and so would find them all to be the same.
            if there.st_ino and os.path.samestat(there, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _replacing(target: str) -> Iterator[TextIO]:
    """A file that takes the place of `target` only once all of it is written."""
    if os.path.isfile(target) and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(target), f".minmax-{os.getpid()}.tmp")
    with cleaned_up(lambda: _remove(draft)):
        with open(draft, "x", encoding="utf-8", newline="\n") as stream:
            yield stream
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)


def _remove(path: str) -> None:
    with suppress(OSError):
        os.remove(path)
