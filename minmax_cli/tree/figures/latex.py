"""Any text as LaTeX that prints it, in ASCII and with no package."""

import unicodedata
from string import ascii_letters

# The roman font lacks or reinterprets these, and the typewriter font has them all.
TYPEWRITTEN = '\\{}_^~"<>|`$'
ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c",
}  # fmt: skip
MATH = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta", "η": "eta",
    "θ": "theta", "ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi",
    "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "υ": "upsilon", "φ": "phi", "χ": "chi",
    "ψ": "psi", "ω": "omega", "≤": "le", "≥": "ge", "≠": "ne", "×": "times", "→": "to",
    "←": "gets", "∞": "infty", "±": "pm", "·": "cdot", "•": "bullet", "●": "bullet", "○": "circ",
}  # fmt: skip
MATH |= {letter.upper(): MATH[letter].title() for letter in "γδθλξπσυφψω"}
COMMANDS = {
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
    "ı": "i",
}  # fmt: skip
BOX_DRAWING = str.maketrans(
    {chr(code): "+" for code in range(0x2500, 0x2571)}
    | dict.fromkeys("─━═┄┅┈┉╌╍", "-")
    | dict.fromkeys("│┃║┆┇┊┋╎╏", "|")
)
SPELLINGS = (
    {char: "\\" + char for char in "#%&"}
    | {char: f"\\texttt{{\\symbol{{{ord(char)}}}}}" for char in TYPEWRITTEN}
    | {char: f"{{{char}}}" for char in "-'[]*"}  # no ligatures, and no arguments to a line break
    | {char: f"$\\{name}$" for char, name in MATH.items()}
    | {char: f"{{\\{name}}}" for char, name in COMMANDS.items()}
    | {"–": "{--}", "—": "{---}", "−": "$-$", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}"}
)


def _spelling(char: str) -> str | None:
    if char in SPELLINGS or char.isascii():
        return SPELLINGS.get(char, char)
    letter, *accents = list(unicodedata.normalize("NFD", char))
    if letter not in ascii_letters or not set(accents) <= set(ACCENTS):
        return None
    for accent in accents:
        letter = f"\\{ACCENTS[accent]}{{{letter}}}"
    return letter


def printable(text: str) -> str:
    """The text with each character that pdflatex has no glyph for as its code point: [U+6728]."""
    composed = unicodedata.normalize("NFC", text).translate(BOX_DRAWING)
    return "".join(char if _spelling(char) else f"[U+{ord(char):04X}]" for char in composed)


def latex(text: str) -> str:
    return "".join(_spelling(char) or "" for char in printable(text))
