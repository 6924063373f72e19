"""Parse the value of --random when it gives several seeds, such as "1-30" or "ann,bob".

A *seed* is the text from which a random tree is made. The same seed always gives the same tree.
With several seeds, `minmax tree` writes a set of worksheets, with a different tree on each sheet.
"""

import re

from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

# A range, such as "1-30".
RANGE_OF_SEEDS = r"\s*([0-9]{1,18}) ?[-–] ?([0-9]{1,18})\s*"
# The seeds in a list are separated by commas, or stand on lines of their own.
SEED_SEPARATOR = r"[,\n]"
MAX_SEEDS = 500


def seeds_of(option_value: str | None) -> list[str] | None:
    """Return the seeds if --random gives a range or a list. Return None for a single seed.

    An item of a list may itself be a range, as in "1-3,ann".

    >>> seeds_of("1-3"), seeds_of("ann, bob"), seeds_of("ann")
    (['1', '2', '3'], ['ann', 'bob'], None)
    """
    items = re.split(SEED_SEPARATOR, option_value or "")
    if len(items) == 1 and not re.fullmatch(RANGE_OF_SEEDS, items[0]):
        return None

    wrong_count_error = InputError(
        f"A set of worksheets must have from 1 to {MAX_SEEDS} pages.\n"
        "Give --random FIRST-LAST, such as 1-30, or a list, such as ann,bob,cy."
    )
    seeds: list[str] = []
    for item in items:
        if ends := re.fullmatch(RANGE_OF_SEEDS, item):
            numbers = range(int(ends[1]), int(ends[2]) + 1)
            if not 0 < len(numbers) <= MAX_SEEDS:
                raise wrong_count_error
            seeds += map(str, numbers)
        elif item.strip():
            seeds.append(item.strip())
    if not 0 < len(seeds) <= MAX_SEEDS:
        raise wrong_count_error

    for seed in seeds:
        if seeds.count(seed) > 1:
            raise InputError(
                f"--random has the seed {excerpt(seed)} twice, so two sheets would be the same.\n"
                "Make each seed different, for example by adding a surname."
            )
    return seeds
