r"""Turn any text into LaTeX that prints it, for the names and captions of a TikZ figure.

The result is ASCII, needs no package, and cannot run a command that was in the text. A character
that `pdflatex` cannot print is replaced by its Unicode code point.

>>> print(to_latex("50% of α"))
50\% of $\alpha$
>>> replace_unprintable("Zoë 木")
'Zoë [U+6728]'
"""

import unicodedata
from string import ascii_letters

# TeX's usual font cannot print these characters correctly, so they are set in the typewriter font.
TYPEWRITER_CHARACTERS = '\\{}_^~"<>|`$'
# These characters are put in braces. Otherwise TeX would turn "--" into a dash, or would read a
# "[" or "*" after the line break "\\" as an option.
BRACED_CHARACTERS = "-'[]*"

# The LaTeX command for each combining accent. For example, \'{e} prints "é".
ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c",
}  # fmt: skip

# The commands that print a character in a formula.
MATH_COMMANDS = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta", "η": "eta",
    "θ": "theta", "ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi",
    "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "υ": "upsilon", "φ": "phi", "χ": "chi",
    "ψ": "psi", "ω": "omega",
    "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma",
    "Υ": "Upsilon", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega",
    "≤": "le", "≥": "ge", "≠": "ne", "×": "times", "→": "to", "←": "gets", "∞": "infty", "±": "pm",
    "·": "cdot", "•": "bullet", "●": "bullet", "○": "circ",
}  # fmt: skip

# The commands that print a letter in ordinary text.
TEXT_COMMANDS = {
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
    "ı": "i",
}  # fmt: skip

PUNCTUATION = {
    "–": "{--}",
    "—": "{---}",
    "−": "$-$",
    "‘": "{`}",
    "’": "{'}",
    "“": "{``}",
    "”": "{''}",
}

# The LaTeX for every character that cannot simply be copied, apart from accented letters.
SPECIAL_CHARACTERS = (
    {char: "\\" + char for char in "#%&"}
    | {char: r"\texttt{\symbol{" + str(ord(char)) + "}}" for char in TYPEWRITER_CHARACTERS}
    | {char: "{" + char + "}" for char in BRACED_CHARACTERS}
    | {char: "$\\" + command + "$" for char, command in MATH_COMMANDS.items()}
    | {char: "{\\" + command + "}" for char, command in TEXT_COMMANDS.items()}
    | PUNCTUATION
)

# A diagram's straight lines become "-" and "|", and all its corners and junctions become "+".
BOX_DRAWING_TO_ASCII = str.maketrans(
    # Start with "+" for Unicode's box-drawing characters, and then replace the straight lines.
    {chr(code): "+" for code in range(ord("─"), ord("╰") + 1)}
    | dict.fromkeys("─━═┄┅┈┉╌╍", "-")
    | dict.fromkeys("│┃║┆┇┊┋╎╏", "|")
)


def to_latex(text: str) -> str:
    """Return LaTeX that prints the text."""
    return "".join(_character_as_latex(char) for char in replace_unprintable(text))


def replace_unprintable(text: str) -> str:
    """Replace each character that pdflatex cannot print with its code point, such as [U+6728]."""
    return "".join(
        char if _can_print(char) else f"[U+{ord(char):04X}]" for char in _normalise(text)
    )


def unprintable_characters(text: str) -> list[str]:
    """List the characters that `replace_unprintable` would replace, without repeats."""
    return [char for char in dict.fromkeys(_normalise(text)) if not _can_print(char)]


def _normalise(text: str) -> str:
    """Join each letter with its accents, and redraw box-drawing characters in ASCII."""
    return unicodedata.normalize("NFC", text).translate(BOX_DRAWING_TO_ASCII)


def _can_print(char: str) -> bool:
    return _character_as_latex(char) != ""


def _character_as_latex(char: str) -> str:
    """Return the LaTeX for one character, or "" if pdflatex cannot print it."""
    if char in SPECIAL_CHARACTERS:
        return SPECIAL_CHARACTERS[char]
    if char.isascii():
        return char
    # Split a character such as "é" into a plain letter and its accents.
    letter, *accents = list(unicodedata.normalize("NFD", char))
    if letter not in ascii_letters or any(accent not in ACCENTS for accent in accents):
        return ""
    latex = letter
    for accent in accents:
        latex = "\\" + ACCENTS[accent] + "{" + latex + "}"
    return latex
