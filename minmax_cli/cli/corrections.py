"""Propose small changes to a command line that was rejected.

Each rule here knows one kind of mistake, such as a misspelt option or a value without its flag. A
rule yields every change that might fix that mistake, with the most likely first. A proposal does
not have to be right, because `suggest.py` tries each proposal before it shows one to the user. If a
proposal fails too, `suggest.py` passes it back to these rules for a further change.

A *flag* is the word that names an option, such as --keep. A *bare word* is neither a flag nor a
flag's value. In `tree 3 --keep wins`, the only bare word is `3`. Normally the only bare word is
POSITION, which gives the game's position, such as the board `XO.......`.

A *family* is a game that --game can name, such as Nim.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches

import click

from minmax_cli.cli.command import GameCommand, flags_with_values
from minmax_cli.cli.synonyms import COMMAND_SYNONYMS, OPTION_SYNONYMS, POSITION_FLAG_NAMES
from minmax_cli.engine.notation import flag_of
from minmax_cli.games.heuristics import HEURISTIC_NAMES
from minmax_cli.games.registry import FAMILIES
from minmax_cli.ui import shell

# The words after "minmax", such as ("tree", "--levels", "3").
CommandLine = tuple[str, ...]

HELP_FLAGS = "-h", "--help"
# How alike a word and a name must be, from 0 to 1, for the word to count as a misspelling.
MIN_SIMILARITY = 0.75
# A *game file* is a Python file that defines a user's own game, and so has to import our package.
# To recognise one, we look for "minmax_cli" in this many bytes at its start.
GAME_FILE_SAMPLE_SIZE = 20_000

# Any word may be short for a flag, as `lev` is for `--levels`. The word needs at least this many
# characters, because a shorter word is too vague.
MIN_LENGTH_TO_GUESS_A_FLAG = 3
# Sometimes we already know what kind of name was meant. For example, `--le` must be a flag, and the
# first word must be a command. We then complete the name from as few characters as this.
MIN_LENGTH_TO_COMPLETE_A_NAME = 2

# A flag, such as -k, --levels or --levels=3.
FLAG_NAME = r"[A-Za-z][\w-]*"
ATTACHED_VALUE = "=.*"
FLAG = f"--?{FLAG_NAME}(?:{ATTACHED_VALUE})?"
# The start of a negated option: the "no" of no-symmetry, or the "asym" of asymmetric.
NEGATION = r"(?i)(?:no|non|not|un|without|dis)|a-?sym"
# A board, such as "XO./.../...".
BOARD = r"[XOxo./]{9,}"
# What each option's value looks like. The most likely option comes first.
VALUE_PATTERNS = {
    "--levels": r"(?i)\d|all",  # 3
    "--size": r"(?i)\d+x\d+",  # 4x4
    "--output": r"(?i).+\.(?:svg|png|pdf|html|tex|dot|gv|json|txt)",  # tree.svg
    "--turn": r"(?i)x|o|max|min",
    # A first move, which is a digit with an optional column letter, and then any further moves.
    "--moves": r"(?i)[a-s]?\d[-\w ,;:+]*",  # b2,a1
}


def propose_corrections(
    words: CommandLine, commands: Mapping[str, GameCommand]
) -> Iterator[CommandLine]:
    """Yield the command lines that are one small change away from this one."""
    if words[0] not in commands:
        yield from _supply_command(words, commands)
        return
    line = ParsedLine(words, commands)
    yield from _fix_unknown_options(line)
    yield from _switch_command(line)
    yield from _fix_option_values(line)
    yield from _join_split_words(line)
    yield from _fix_audited_program(line)
    yield from _turn_bare_words_into_options(line)
    yield from _add_required_option(line)


class ParsedLine:
    """A command line that starts with a real command, and what the rules need to know about it."""

    def __init__(self, words: CommandLine, commands: Mapping[str, GameCommand]) -> None:
        self.words = words
        self.command_name = words[0]
        self._commands = commands
        #: Two flags may share one option, as -d and --depth do.
        self.option_by_flag = _options_by_flag(commands[self.command_name])
        self.flags_with_values = flags_with_values(commands[self.command_name])
        #: The indexes in `words` of the bare words.
        self.bare_indexes: list[int] = []
        #: The indexes in `words` of the flags that the command does not have.
        self.unknown_flag_indexes: list[int] = []

        for index in range(1, len(words)):
            if re.fullmatch(FLAG, words[index]):
                flag = words[index].partition("=")[0]
                if flag not in self.option_by_flag and flag not in HELP_FLAGS:
                    self.unknown_flag_indexes.append(index)
            elif words[index - 1] not in self.flags_with_values:
                self.bare_indexes.append(index)

    def replace(self, index: int, *new_words: str) -> CommandLine:
        """Return the command line with one word replaced by any number of words."""
        return _replace_word(self.words, index, *new_words)

    def commands_with(self, flag_word: str) -> list[str]:
        """Return the names of the commands that have a flag, given as --levels or --levels=3."""
        flag = flag_word.partition("=")[0]
        return [name for name, other in self._commands.items() if flag in _options_by_flag(other)]

    def option_words_meant_by(self, word: str) -> Iterator[tuple[str, ...]]:
        """Yield each flag of this command that a word may stand for, with its value if known.

        The word may be a synonym, the start of a flag, or one of an option's choices. For example,
        in `play` the word "easy" yields ("--opponent", "easy").
        """
        word = word.lower()
        for synonym in OPTION_SYNONYMS.get(word, ()):
            flag, *value = synonym.split()
            if flag in self.option_by_flag or flag == "--help":
                yield flag, *value
        for flag, option in self.option_by_flag.items():
            if len(word) >= MIN_LENGTH_TO_GUESS_A_FLAG and flag.startswith(f"--{word}"):
                yield (flag,)
            if word in _choices_of(option):
                yield flag, word


# The rules.


def _supply_command(words: CommandLine, commands: Iterable[str]) -> Iterator[CommandLine]:
    """Fix a line that does not start with a command, such as `vlaue` or `XO....... tree`."""
    command_by_word = {name: name for name in commands} | COMMAND_SYNONYMS
    for index, word in enumerate(words):
        word = word.lower().lstrip("-")
        if word in command_by_word:
            matches = [word]
        elif index == 0:
            # Only the first word is likely to be a misspelt command.
            matches = _similar_names(word, command_by_word)
        else:
            matches = []

        other_words = _replace_word(words, index)
        for match in matches:
            command = command_by_word[match]
            if command == "--help":
                yield *other_words, "--help"
            elif command == "--version":
                yield ("--version",)
            else:
                yield command, *other_words

    # Perhaps no word was meant as a command, and the command was simply left out.
    for command in "value", "tree", "play":
        yield command, *words


def _switch_command(line: ParsedLine) -> Iterator[CommandLine]:
    """Fix a line that needs another command: `value --alpha-beta` or `value bot.py`.

    If `value` lacks an option, we propose the commands that have the option. We do that only for
    `value`, because `value` may be our own earlier proposal for a line that had no command.
    """
    args = line.words[1:]
    if line.command_name == "value":
        for index in line.unknown_flag_indexes:
            for command in line.commands_with(line.words[index]):
                yield command, *args
    # A Python file that does not define a game is probably meant for `audit`, which checks a user's
    # own minmax program.
    if args and args[0].endswith(".py") and not _is_game_file(args[0]):
        yield "audit", *args


def _fix_unknown_options(line: ParsedLine) -> Iterator[CommandLine]:
    """Fix an option that the command does not have: `--easy`, `--alphabeta`, `-depth`, `--levls`.

    We never just drop an option, because the suggestion would then answer a different question.
    """
    for index in line.unknown_flag_indexes:
        # In `--levls=3`, the name is "levls", and "3" is attached to the name.
        name, _, after_equals = line.words[index].lstrip("-").partition("=")
        attached = [after_equals] if after_equals else []
        is_before_bare_word = (index + 1) in line.bare_indexes
        user_gave_a_value = bool(attached) or is_before_bare_word
        is_before_board = index + 1 < len(line.words) and re.fullmatch(BOARD, line.words[index + 1])

        for new_words in line.option_words_meant_by(name):
            # `new_words` is a flag alone, or a flag and its value, such as ("--opponent", "easy").
            takes_users_value = len(new_words) == 1 and new_words[0] in line.flags_with_values
            # Changing `--prune 3` to `--alpha-beta 3` would leave 3 to be read as POSITION. That is
            # wrong, unless the word that is left over really is a board.
            leaves_stray_word = user_gave_a_value and not takes_users_value and not is_before_board
            if not leaves_stray_word:
                yield line.replace(index, *new_words, *attached)

        # What remains is to look for similar spellings.
        if line.commands_with(line.words[index]):
            continue  # The option belongs to another command, so it is not misspelt.
        if re.match(NEGATION, name):
            continue  # The spelling most like --no-symmetry is --symmetry, which is the opposite.
        for similar in _similar_names(name, [flag.lstrip("-") for flag in line.option_by_flag]):
            yield line.replace(index, flag_of(similar), *attached)
        if name in POSITION_FLAG_NAMES:
            # In `--board XO.......`, the value is POSITION, and so it needs no flag.
            yield line.replace(index, *attached)


def _fix_option_values(line: ParsedLine) -> Iterator[CommandLine]:
    """Fix a wrong value: `--size 4`, `--opponent hard`, `--format outline`, `--layout sidways`."""
    words = line.words
    for index, flag in enumerate(words[:-1]):
        value = words[index + 1]
        choices = _choices_of(line.option_by_flag[flag]) if flag in line.option_by_flag else ()
        if flag == "--size" and value.isdigit():
            yield line.replace(index + 1, f"{value}x{value}")
        elif choices and value.lower() not in choices:
            for new_words in line.option_words_meant_by(value):
                new_flag = new_words[0]
                # The flag normally stays the same. The exception is a layout given as a format, so
                # that `--format outline` becomes `--layout outline`.
                is_layout_given_as_format = flag == "--format" and new_flag == "--layout"
                if new_flag == flag or is_layout_given_as_format:
                    # Replace two words: the flag and its value.
                    yield *words[:index], *new_words, *words[index + 2 :]
            for similar in _similar_names(value, choices):
                yield line.replace(index + 1, similar)


def _join_split_words(line: ParsedLine) -> Iterator[CommandLine]:
    """Join words that needed quotes around them: `X.O .X. ..O` or `--moves b2 a1`."""
    words = line.words
    bare = line.bare_indexes
    for start in range(1, len(words)):
        starts_run_of_bare_words = start in bare and (start - 1) not in bare
        follows_moves_flag = words[start - 1] == "--moves"
        if not (starts_run_of_bare_words or follows_moves_flag):
            continue
        end = start + 1
        while end in bare:
            end += 1
        joined = " ".join(words[start:end])
        # In `tree XO....... 3`, the number is an option's value and not a part of the position.
        is_board_and_number = re.fullmatch(rf"{BOARD} \d+", joined)
        has_several_words = end - start > 1
        if has_several_words and not is_board_and_number:
            yield *words[:start], joined, *words[end:]


def _fix_audited_program(line: ParsedLine) -> Iterator[CommandLine]:
    """Fix the program given to `audit`, such as `bot`, `node bot.js` or `bot.py best_move`."""
    words = line.words
    if line.command_name != "audit" or "--command" in words or not line.bare_indexes:
        return
    program_index, *extra_indexes = line.bare_indexes
    program = words[program_index]
    extra_words = [words[index] for index in extra_indexes]
    without_extras = tuple(word for index, word in enumerate(words) if index not in extra_indexes)

    if os.path.isfile(f"{program}.py"):
        # `bot` becomes `bot.py`.
        yield line.replace(program_index, f"{program}.py")
    if not program.endswith(".py"):
        # `node bot.js` becomes `--command 'node bot.js'`.
        program_line = shell.join([program, *extra_words])
        yield _replace_word(without_extras, program_index, "--command", program_line)
    elif len(extra_words) == 1 and extra_words[0].isidentifier():
        # `bot.py best_move` becomes `bot.py:best_move`.
        yield _replace_word(without_extras, program_index, f"{program}:{extra_words[0]}")


def _turn_bare_words_into_options(line: ParsedLine) -> Iterator[CommandLine]:
    """Add the flag that a bare word lacks: `easy`, `depth=3`, `4x4`, `b2,a1`, `board.txt`."""
    # The first bare word of `audit` is its program.
    indexes = line.bare_indexes[1:] if line.command_name == "audit" else line.bare_indexes
    # The first bare word is the most likely to be POSITION, which needs no flag. So we propose
    # flags for the later words first.
    for index in reversed(indexes):
        word = line.words[index]
        name, _, value = word.partition("=")
        attached = [value] if value else []
        for new_words in line.option_words_meant_by(name):
            yield line.replace(index, *new_words, *attached)
        for flag in _flags_that_could_take(word, line):
            yield line.replace(index, flag, word)
        if "--game" not in line.words:
            # The word may be a position of another game, such as 4455 in Connect Four.
            for family in FAMILIES.values():
                if family.position_pattern and re.fullmatch(family.position_pattern, word):
                    yield line.replace(index, "--game", family.name, word)


def _flags_that_could_take(word: str, line: ParsedLine) -> list[str]:
    """Return the flags whose value could be this word."""
    if word.endswith(".py"):
        return ["--game"] if _is_game_file(word) else []
    if os.path.lexists(word):
        # We never suggest --output here, because that would overwrite the user's file.
        return [] if os.path.isdir(word) else ["--file"]
    unused_flags = line.option_by_flag.keys() - set(line.words)
    return [
        flag
        for flag, pattern in VALUE_PATTERNS.items()
        if flag in unused_flags and re.fullmatch(pattern, word)
    ]


def _add_required_option(line: ParsedLine) -> Iterator[CommandLine]:
    """Add an option that another one needs: `--take` needs Nim, and `--cut` needs alpha-beta."""
    words = line.words
    if "--game" not in words:
        for family in FAMILIES.values():
            if any(flag_of(option.keyword) in words for option in family.options):
                yield *words, "--game", family.name
    if "--alpha-beta" in line.option_by_flag and "--alpha-beta" not in words:
        # We need not know which option requires it, because a useless proposal is never shown.
        yield *words, "--alpha-beta"


# Helpers.


def _options_by_flag(command: click.Command) -> dict[str, click.Option]:
    options = [param for param in command.params if isinstance(param, click.Option)]
    return {flag: option for option in options for flag in option.opts}


def _choices_of(option: click.Option) -> Sequence[str]:
    """Return the words that an option accepts, or nothing if it has no fixed choices."""
    if option.name == "game":
        # Click does not know these choices, because --game also takes a file.
        return list(FAMILIES)
    if option.name == "eval":
        return HEURISTIC_NAMES
    return option.type.choices if isinstance(option.type, click.Choice) else ()


def _similar_names(word: str, names: Iterable[str]) -> list[str]:
    """Return the names that start with the word, and then those that the word may misspell."""
    word = word.lower()
    names = list(names)
    completions = []
    if len(word) >= MIN_LENGTH_TO_COMPLETE_A_NAME:
        completions = [name for name in names if name.startswith(word)]
    of_similar_length = [name for name in names if abs(len(name) - len(word)) <= 1]
    return completions + get_close_matches(word, of_similar_length, n=2, cutoff=MIN_SIMILARITY)


def _replace_word(words: CommandLine, index: int, *new_words: str) -> CommandLine:
    return *words[:index], *new_words, *words[index + 1 :]


def _is_game_file(path: str) -> bool:
    """Return whether a Python file seems to define a `Game`. The file is read, but never run."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return b"minmax_cli" in file.read(GAME_FILE_SAMPLE_SIZE)
