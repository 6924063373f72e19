"""Words that people try in place of our commands and options, such as `solve` for `value`.

`corrections.py` uses these tables to suggest the right command. A synonym is only ever suggested
and never accepted, so no script can come to depend on one.
"""

# Each command, and the words that may mean it.
_WORDS_BY_COMMAND = {
    "value": "solve eval evaluate analyze analyse best move bestmove hint score review explain "
    "minimax minmax",
    "tree": "show draw print plot graph display view explore search expand trace export",
    "play": "game start new run match vs",
    "stats": "count counts statistics census info summary",
    "audit": "check test debug verify grade",
    "--help": "help ? usage man",
    "--version": "version v",
}

# Each option, sometimes with a value, and the words that may mean it.
_WORDS_BY_OPTION = {
    "--help": "help ?",
    "--opponent perfect": "hard hardest expert impossible unbeatable optimal",
    "--opponent medium": "normal intermediate",
    "--opponent easy": "random beginner simple",
    "--opponent": "difficulty strength",
    "--as": "side",
    "--as x": "first crosses",
    "--as o": "second noughts",
    "--as both": "human humans friend pvp two-player 2p two-players",
    "--as none": "auto demo watch self",
    "--hints": "hint values",
    "--alpha-beta": "alphabeta alpha_beta ab prune pruning",
    "--searches": "alpha-beta alphabeta compare",
    "--browse": "interactive explore tui i",
    "--symmetry": "symmetric unique",
    "--depth": "ply plies max-depth",
    "--levels all": "all full whole",
    "--output": "out save export",
    "--file": "input f",
    "--eval lines": "heuristic",
    "--format tikz": "latex tex",
    "--format dot": "graphviz gv",
    "--layout sideways": "horizontal",
    "--layout figure": "vertical top-down",
    "--layout levels": "bfs",
    "--layout outline": "dfs",
    "--show blank": "worksheet sheet",
    "--time-limit": "timeout time",
    "--game connect4": "connect-four connectfour connect-4 connect_four c4",
    "--game tictactoe": "tic-tac-toe tic_tac_toe ttt",
    "--size 15x15": "gomoku",
}


def _meanings_by_word(words_by_meaning: dict[str, str]) -> dict[str, list[str]]:
    """Invert one of the tables above, so that a word can be looked up in it."""
    meanings: dict[str, list[str]] = {}
    for meaning, words in words_by_meaning.items():
        for word in words.split():
            meanings.setdefault(word, []).append(meaning)
    return meanings


# For example, "solve" gives "value". No word is listed under two commands.
COMMAND_SYNONYMS = {
    word: commands[0] for word, commands in _meanings_by_word(_WORDS_BY_COMMAND).items()
}
# For example, "alphabeta" gives ["--alpha-beta", "--searches"]. There are two meanings, because
# `tree` has --alpha-beta and `stats` has --searches.
OPTION_SYNONYMS = _meanings_by_word(_WORDS_BY_OPTION)
# A position needs no flag. But people try these words as its flag, as in `--board X.O/.X./..O`.
POSITION_FLAG_NAMES = "board", "position", "state"
