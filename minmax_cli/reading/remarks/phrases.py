"""The regular expressions for phrases about whose turn it is, such as "O to move".

`turn.py` and `player_names.py` search titles and comments with these patterns. Before the search,
the text is put in lower case, and each name of a player, such as "Min" or "noughts", is replaced by
"x" or "o". The examples below show the text before that change.

In each pattern that uses `PLAYER`, the first group that matched is the player's mark.
"""

# A player: "x", "player o", "'x'".
PLAYER = r"(?<![\w'])(?:player )?['\"]?([xo])\b['\"]?"
# What may stand between a phrase and its player: ": ", " is ", " was by ".
GAP = r"[^\w\n]+(?:(?:is|was|by|for|of|a)[^\w\n]+)*"

# Phrases that tell us who moves.

# "O began", "First player: O", "Min is at the root", "The root is Min".
BEGAN = (
    rf"{PLAYER} (?:start(?:s|ed)|beg[ia]ns?|opened|(?:\w+ |to \w+ )?first"
    r"|(?:(?:is |moves )?at (?:the )?)?root)\b"
    rf"|\b(?:first|starting|root)(?: player| move| node| to \w+)?{GAP}{PLAYER}"
)
# "X moves second".
MOVES_SECOND = rf"{PLAYER} (?:\w+ |to \w+ )?second\b"
# "After X's move", "X just moved", "Last move: X". But "O moves after X" does not match.
MOVED = (
    rf"(?<!moves )(?<!plays )(?<!goes )\bafter {PLAYER}"
    rf"|{PLAYER} (?:has |had |just )*(?:moved|played|went|took|chose|placed)\b"
    rf"|{PLAYER}'s (?:last|previous)\b"
    rf"|\b(?:last|previous)(?: move| player| turn| to \w+)?{GAP}{PLAYER}"
)
# "X plays b2". The board may or may not show that move yet.
PLAYS_NAMED_CELL = rf"{PLAYER} (?:plays|moves|takes)(?: at| to| on)? ([a-s])(\d\d?)\b"
# "X plays 5", "O chooses (1, 2)". We cannot tell which cell is meant: numbers may start at 0 or 1.
PLAYS_NUMBERED_CELL = (
    rf"{PLAYER} (?:plays|moves|takes|chooses|picks|makes a move)"
    r"(?: (?:at|to|on|in|square|cell|position|column))*:? ?[(\[]?\d"
)
# "O to move", "O's turn", "Next: O", "Best move for O".
TO_MOVE = (
    rf"{PLAYER}(?:'?s)?,? (?:is |must |will |should |it's your |your )?"
    r"(?:to (?:move|play|go)|turn|moves?|plays?|goes|next|on move)\b(?! (?:last|later|after))"
    r"|\b(?:turn|to ?move|to ?play|next ?(?:player|move)?|(?:current|active) ?player|mover"
    rf"|move(?= for)){GAP}{PLAYER}"
)
# A word with which a program asks for a move.
PROMPT_VERB = "(?:enter|choose|pick|select|make|input|type|place|where)"
# A line that asks a player for a move: "Player X, enter your move:", "Pick a square (O):".
PROMPT = (
    rf"(?m)^[^\w\n]*{PLAYER}[^\w\n]+(?:please )?{PROMPT_VERB}\b.*|^{PLAYER} ?>.*"
    rf"|^[^\w\n]*(?:please )?(?:{PROMPT_VERB}|your move)\b.*?{PLAYER}.*"
)
# The end of a prompt that someone has answered: ": 5", "? b2", "> 1 2".
TYPED_ANSWER = r"[:?>] *[(\[]?[a-s]?\d[\d ,)\]]*$"

# `turn.py` removes the phrases above as it reads them. The phrases below help to judge whether the
# remaining text may still be about the turn.

# A word that may reverse the meaning of a phrase: "not O's turn".
DENIAL = r"\b(?:not|false|no)\b|n't"
# Phrases that contain a mark or a word about turns, but do not say who moves:
# "noughts and crosses", "4 x 4", "turn 7", "best next move", "starting position", "X wins".
# "Turn 1" and "turn 2" are left out, because those numbers may name a player.
HARMLESS = (
    r"\b[xo]'?s? (?:and|&|vs\.?) [xo]'?s?\b|\d ?x ?\d|\bturn[ :#]*(?:[3-9]|\d\d+)\b"
    r"|\bnext(?= move| board| state)|\bstart\w* (?:board|position|state)|\bplay again"
    r"|\b[xo] (?:wins|won|loses|lost)\b(?! (?:in|by|with|at|if)\b)"
)
# Phrases that suggest that the human is to move: "enter your move", "player 1's turn", "the
# computer played". The human usually has X, and X moves by default. So `turn.py` skips these
# phrases, unless the text gives the human the mark O.
SUGGESTS_X = (
    r"\b(?:your|(?:human|user|player(?: ?1| one)?)(?:'?s)?) (?:turn|move|go|to move|to play)\b"
    rf"|\b(?:human|user|player(?: ?1| one)?)(?=\W+(?:please )?{PROMPT_VERB}\b)"
    r"|\b(?:do|would) you (?:want|like|wish)(?: to (?:move|play|go))?"
    r"|\b(?:computer|ai|cpu|bot) (?:has |just )*(?:moved|played|chose|placed|took)\b"
)
# Words that may be about the turn: "to move", "red plays", "go first", "Ann's move", "minimizer".
# A lone "x" or "o" counts too. "Expectimax", "dice" and "coin" suggest that chance has a turn.
ABOUT_TURNS = (
    r"\b(?:[xo]|to (?:move|play|go)|on move|(?<=\w )(?:plays|played|moved|goes|went|starts|started)"
    r"|beg[ia]ns?|(?:moves?|play|go) (?:first|second)|moves (?:now|next)|(?<='s )(?:move|go)"
    r"|m(?:ax|in)imi[sz]\w+|(?:red|yellow|blue|black|white|circle) moves?|expecti\w+|dice|coin)\b"
)
