"""Find the folder of the user's project, and make a temporary copy of it.

The user's program is loaded from the copy, and has the copy as its working directory. Relative
paths and `__file__` then lead into the copy, whichever library opens them. For example:

    /home/ann/game/classes/bot.py   is the user's file, and imports classes.rules
    /home/ann/game                  is the project's root, because that import works from there
    /tmp/scratch/home/ann/game      is the copy, if the scratch folder is /tmp/scratch

Only a limited amount is copied. Past that limit, a file or folder becomes a symbolic link to the
original, so that the program can still read it. `sandbox.py` protects the originals.
"""

import ast
import os
import shutil
from collections import deque
from contextlib import suppress
from itertools import islice
from pathlib import Path

MAX_COPIED_ENTRIES = 500
MAX_COPIED_BYTES = 20_000_000
# In a huge folder, the entries past this number are neither copied nor linked.
MAX_ENTRIES_IN_A_FOLDER = 5_000
# A program may read "../words.txt". So the copy also has links to the contents of the folders just
# above the root. This is the number of those folders.
LINKED_PARENT_FOLDERS = 2
# The file may import a package that contains the file itself, as classes/bot.py imports `classes`.
# We look for that package in up to MAX_PACKAGE_DEPTH folders, from the file's own folder upwards.
MAX_PACKAGE_DEPTH = 3
# These folders are linked instead of copied, because they are large and hold none of the user's own
# code. Hidden folders are linked too.
LINKED_FOLDERS = {"__pycache__", "node_modules", "site-packages", "venv", "env"}


class Project:
    """The user's file and the folder around it, with the place of each in the temporary copy."""

    def __init__(self, path: str, scratch_folder: str) -> None:
        #: The file's path as the user typed it, for messages.
        self.path = path
        self._original_file = Path(os.path.abspath(path))
        self._original_root = _find_root(self._original_file, path)
        self._scratch_folder = Path(os.path.realpath(scratch_folder))
        #: The file and the project's root in the copy.
        self.file = self._place_in_copy(self._original_file)
        self.root = self._place_in_copy(self._original_root)

    @property
    def package_names(self) -> tuple[str, ...]:
        """The names of the packages that contain the file, outermost first."""
        return self.file.parent.relative_to(self.root).parts

    def path_for_messages(self, copied_file: str) -> str:
        """Return the path by which the user knows a file of the copy."""
        if Path(copied_file) == self.file:
            return self.path
        relative_path = os.path.relpath(copied_file, self.file.parent)
        return os.path.normpath(os.path.join(os.path.dirname(self.path), relative_path))

    def import_name(self, path: str) -> str:
        """Return the name by which the program would import a file, such as "games.kalah"."""
        file = Path(os.path.abspath(path))
        if not file.is_relative_to(self._original_root):
            return file.stem
        return ".".join(file.relative_to(self._original_root).with_suffix("").parts)

    def has_module_nearby(self, module_name: str) -> bool:
        """Check whether a module that could not be imported seems to be the user's own."""
        root = self._original_root
        folders = [root, *root.parents[:LINKED_PARENT_FOLDERS], *_list_folder(root)]
        name = module_name.partition(".")[0]
        return any(
            os.path.isdir(folder / name) or os.path.isfile(folder / f"{name}.py")
            for folder in folders
        )

    def make_copy(self) -> None:
        """Copy the project into the scratch folder, and link whatever is not copied."""
        self.file.parent.mkdir(parents=True)
        shutil.copyfile(self._original_file, self.file)
        self._copy_up_to_the_limit()
        for parent in self._original_root.parents[:LINKED_PARENT_FOLDERS]:
            for entry in _list_folder(parent):
                self._link(entry)

    def _copy_up_to_the_limit(self) -> None:
        """Copy breadth-first, starting beside the file, so that the nearest files are copied."""
        folders_around_file = [
            folder
            for folder in self._original_file.parents
            if folder.is_relative_to(self._original_root)
        ]
        waiting = deque(folders_around_file)
        entries_left, bytes_left = MAX_COPIED_ENTRIES, MAX_COPIED_BYTES
        while waiting:
            for entry in _list_folder(waiting.popleft()):
                copy = self._place_in_copy(entry)
                # The user's file, and the folders that lead to it, are already in the copy.
                if os.path.lexists(copy):
                    continue
                entries_left -= 1
                # An entry that we may not read is left out. The program could not read it either.
                with suppress(OSError):
                    if entries_left < 0:
                        self._link(entry)
                    elif _is_folder_to_copy(entry):
                        copy.mkdir()
                        waiting.append(entry)
                    elif entry.is_file() and entry.stat().st_size <= bytes_left:
                        bytes_left -= entry.stat().st_size
                        shutil.copyfile(entry, copy)
                    else:
                        self._link(entry)

    def _link(self, original: Path) -> None:
        # This fails if the entry is already in the copy, or if Windows does not allow links.
        with suppress(OSError):
            self._place_in_copy(original).symlink_to(original)

    def _place_in_copy(self, original: Path) -> Path:
        return self._scratch_folder / original.relative_to(original.anchor)


def _list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(islice(folder.iterdir(), MAX_ENTRIES_IN_A_FOLDER))
    except OSError:
        return []


def _is_folder_to_copy(entry: Path) -> bool:
    if entry.name.startswith(".") or entry.name in LINKED_FOLDERS:
        return False
    return entry.is_dir() and not entry.is_symlink()


def _find_root(file: Path, path_as_typed: str) -> Path:
    """Return the folder from which the file's imports of its own packages work."""
    imported_names: set[str] = set()
    # How many folders the root lies above the file's own folder. A relative import needs one level
    # for each dot, and `node.level` counts the dots. For example, if game/ai/bot.py has
    # `from ..rules import x`, then `ai` and `game` are both packages, and the root is 2 levels up.
    levels_up = 0
    for node in ast.walk(ast.parse(file.read_bytes(), path_as_typed)):
        if isinstance(node, ast.Import):
            imported_names.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level:
            levels_up = max(levels_up, node.level)
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported_names.add(node.module.partition(".")[0])

    # Suppose that classes/bot.py has `from classes.rules import winner`. That import names the
    # file's own folder, so the root is above that folder. The exception is when another `classes`
    # lies beside the file, because the import then means that other `classes`.
    for level, folder in enumerate(file.parents[:MAX_PACKAGE_DEPTH], 1):
        is_beside_file = any(
            (file.parent / name).exists() for name in (folder.name, f"{folder.name}.py")
        )
        if folder.name in imported_names and not is_beside_file:
            levels_up = max(levels_up, level)

    # Go up `levels_up` folders. Then keep going while the folder has an __init__.py, because such a
    # folder is a package and the root must be above it. Always stop at a folder whose name cannot
    # be imported, such as "my-game", because it is never a package.
    root = file.parent
    while root.name.isidentifier() and (levels_up > 0 or (root / "__init__.py").exists()):
        root = root.parent
        levels_up -= 1
    return root
