r"""Turn the characters that a terminal sends into the names of keys.

A terminal sends an ordinary key as one character. It sends an arrow key or a mouse click as an
*escape sequence*: the Esc character followed by a few more characters. `keyboard.py` reads the
characters and calls `split_keys`.

This example has the key q, the up arrow, Enter, and a click. The terminal counts the click's column
and row from 1, and we count them from 0, so "4;8" becomes "click 3 7":

>>> split_keys("q\x1b[A\r\x1b[<0;4;8M")
(['q', 'up', 'enter', 'click 3 7'], '')
"""

import re

ESCAPE = "\x1b"
# The name of Ctrl-L, which asks for the screen to be drawn again. `keyboard.py` also reports this
# key when the window is resized, and when the program resumes after Ctrl-Z.
REDRAW = "redraw"

# One complete key, at the start of the input. Alt may add an extra Esc in front of a sequence.
KEY = re.compile(
    r"""
      \x1b\[M[\s\S]{3}          # A click in an old terminal: Esc [ M and three bytes.
    | \x1b+ (?:
          \[\[.                 # A function key in the Linux console: Esc [ [ A.
        | \[                    # Most special keys, and clicks, such as Esc [ 1 ; 5 C.
            (?![M[])            #   Esc [ M and Esc [ [ belong to the two forms above.
            [0-?]*              #   First come parameters, such as "1;5".
            [ -/]*              #   Then, rarely, there are some punctuation marks.
            [@-~]               #   One final character, such as "C", ends the sequence.
        | O [!-~]               # An arrow key in some terminals: Esc O A.
      )
    | \x1b+ (?![\[O]) [^\x1b]   # Alt or Option with any key but [ or O: Esc b.
    | [^\x1b]                   # An ordinary character.
    """,
    re.VERBOSE,
)
# A press of the left mouse button. Esc [<0;4;8M is at column 4 and row 8, counted from 1.
CLICK = re.compile(r"\x1b\[<0;(\d+);(\d+)M")
# A sequence that one letter identifies, such as Esc [ A.
LETTER_SEQUENCE = re.compile(r"\x1b[\[O](.)")
# No real sequence is this long, so unfinished input of this length is thrown away.
MAX_SEQUENCE_LENGTH = 20

NAMES_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
NAMES_BY_SEQUENCE = {"\x1b[1~": "home", "\x1b[7~": "home", "\x1b[4~": "end", "\x1b[8~": "end"}
NAMES_BY_CHARACTER = {
    "\r": "enter",
    "\n": "enter",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x0c": REDRAW,
}


def split_keys(text: str) -> tuple[list[str], str]:
    """Return the names of the complete keys in some input, and the input that is left over.

    What is left over is the start of an escape sequence that is still arriving.
    """
    names = []
    while match := KEY.match(text):
        names.append(key_name(match[0]))
        text = text[match.end() :]
    if len(text) >= MAX_SEQUENCE_LENGTH:
        text = ""
    return names, text


def key_name(key: str) -> str:
    """Return the name of one complete key.

    An ordinary character is its own name. A click is "click X Y", counted from 0. An escape
    sequence that we do not know has the name "", and so does a click in an old terminal.
    """
    if len(key) == 1:
        return NAMES_BY_CHARACTER.get(key, key)
    if match := CLICK.fullmatch(key):
        return f"click {int(match[1]) - 1} {int(match[2]) - 1}"
    if match := LETTER_SEQUENCE.fullmatch(key):
        return NAMES_BY_LETTER.get(match[1], "")
    return NAMES_BY_SEQUENCE.get(key, "")
