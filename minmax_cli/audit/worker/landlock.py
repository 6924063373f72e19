"""Ask the Linux kernel to reject writes outside one folder.

Python cannot see a compiled library open a file, but the kernel can. Landlock is the kernel feature
by which a thread gives up some of its own rights. The restriction also covers every thread and
process that this thread starts later. The numbers below come from <linux/landlock.h>.

`sandbox.py` calls `allow_writes_only_in`. That call does nothing on a system without Landlock.
"""

import os
import struct
import sys

# System calls.
CREATE_RULESET = 444
ADD_RULE = 445
RESTRICT_SELF = 446

# With this flag, CREATE_RULESET creates nothing, and returns the version of Landlock instead.
GET_VERSION_FLAG = 1
# The kind of rule that allows some rights on a path and on everything inside it.
PATH_BENEATH_RULE = 1
# The option of `prctl` by which a process promises never to gain privileges (<linux/prctl.h>).
PR_SET_NO_NEW_PRIVS = 38

# Version 3, in Linux 6.2, is the first that can stop a file from being truncated.
MIN_VERSION = 3

WRITE_FILE = 1 << 1
TRUNCATE = 1 << 14
# Bits 4 to 13 are the rights to remove, create, rename and link each kind of file.
CHANGE_FOLDER_ENTRIES = sum(1 << bit for bit in range(4, 14))
ALL_WRITES = WRITE_FILE | TRUNCATE | CHANGE_FOLDER_ENTRIES

# This folder stays writable, because the multiprocessing module keeps its locks in it.
SHARED_MEMORY = "/dev/shm"


def allow_writes_only_in(folder: str) -> None:
    """Restrict the calling thread, and all that it starts later, if the kernel can do so."""
    if sys.platform != "linux":
        return
    try:
        import ctypes
    except ImportError:
        return

    libc = ctypes.CDLL(None)
    # The version is -1 if the kernel has no Landlock.
    version = libc.syscall(CREATE_RULESET, None, ctypes.c_size_t(0), GET_VERSION_FLAG)
    if version < MIN_VERSION:
        return
    # A ruleset forbids the rights that it lists, except where one of its rules allows them. The
    # kernel takes the list as one 64-bit number, which "=Q" packs into bytes.
    restricted_rights = struct.pack("=Q", ALL_WRITES)
    size = ctypes.c_size_t(len(restricted_rights))
    # The kernel returns the new ruleset as a file descriptor.
    ruleset = libc.syscall(CREATE_RULESET, restricted_rights, size, 0)

    allowed = {folder: ALL_WRITES, SHARED_MEMORY: ALL_WRITES, os.devnull: WRITE_FILE | TRUNCATE}
    for path, rights in allowed.items():
        if os.path.exists(path):
            descriptor = os.open(path, os.O_PATH)
            # This is a `struct landlock_path_beneath_attr`: 64 bits of rights, then a descriptor.
            rule = struct.pack("=Qi", rights, descriptor)
            libc.syscall(ADD_RULE, ruleset, PATH_BENEATH_RULE, rule, 0)
            os.close(descriptor)

    # The kernel restricts only a thread that has promised never to gain privileges.
    # The 1 makes that promise. The other three arguments are unused, and must be 0.
    libc.prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    libc.syscall(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
