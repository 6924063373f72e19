"""Other words that people try. They are only ever suggested, so no script can rely on one."""


def _by_word(groups: dict[str, str]) -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning, words in groups.items():
        for word in words.split():
            meanings.setdefault(word, []).append(meaning)
    return meanings


_COMMANDS = {
    "value": "solve eval evaluate analyze analyse best move bestmove hint score review explain "
    "minimax minmax",
    "tree": "show draw print plot graph display view explore search expand trace export",
    "play": "game start new run match vs",
    "stats": "count counts statistics census info summary",
    "audit": "check test debug verify grade",
    "--help": "help ? usage man",
    "--version": "version v",
}
COMMAND_SYNONYMS = {word: names[0] for word, names in _by_word(_COMMANDS).items()}

POSITION_SYNONYMS = "board", "position", "state"
OPTION_SYNONYMS = _by_word(
    {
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
        "--depth all": "all full whole",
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
)
