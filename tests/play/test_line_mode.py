"""`minmax play` with piped input, which is read one line at a time."""

import re
import shlex

import pytest

from tests.helpers import error_of, json_of, output_of


def play(args, *lines):
    """Run `play` with these lines as its input, and return what it prints."""
    return output_of(f"play {args}", typed="".join(f"{line}\n" for line in lines))


def last_command(screen):
    """Return the command on the last line, which resumes or reviews the game."""
    return screen.splitlines()[-1].removeprefix("minmax ")


def test_games_vary_and_the_same_seed_gives_the_same_game():
    games = [play(f"--as none --seed {seed}") for seed in range(6)]
    assert len(set(games)) > 3
    assert play("--as none --seed 5") == games[5]


@pytest.mark.parametrize("args", ["--size 9x9 --as o", "--size 5x5 -k 4 --as none"])
def test_an_unproved_move_says_so_and_is_not_called_perfect(args):
    screen = play(f"{args} --time-limit 0.000001", "quit")
    assert "unproved" in screen
    assert "perfect" not in screen


@pytest.mark.parametrize(("option", "labels"), [("", "1  2  3  4"), ("--zero-based", "0  1  2  3")])
def test_a_disc_drops_into_the_column_whose_number_was_typed(option, labels):
    leftmost = labels[0]
    screen = play(f"--game connect4 --size 4x4 --as both {option}", leftmost)
    assert screen.count(labels) == 2
    assert f"X plays {leftmost}." in screen
    assert "│[X] ·  ·  · │" in screen
    assert last_command(screen).endswith(f"--moves {leftmost}")


def test_a_cell_can_be_typed_as_a_name_a_number_or_a_row_and_column(posix_shell):
    screen = play("--as both", "B2", "1", "2,3", "3 1")
    assert last_command(screen) == "play --as both --moves b2,a1,c2,a3"
    assert "X plays c2." in screen


def test_a_typo_or_a_taken_cell_asks_again(posix_shell):
    screen = play("--as both", "b2", "z9", "", "b2", "\x1b[2J", "a1")
    assert "off the board" in screen
    assert "b2 is taken by X" in screen
    assert "\x1b" not in screen
    assert last_command(screen).endswith("--moves b2,a1")


def test_undo_takes_back_the_reply_too(posix_shell):
    screen = play("--seed 1", "undo", "a1", "undo", "c3", "quit", "b1")
    assert "no move to take back" in screen
    assert last_command(screen) == "play --as x --seed 1 --moves c3,b2"


def test_the_board_is_drawn_once_a_turn_with_the_last_two_moves_marked():
    last_turn = play("--seed 1 --as o", "b2", "quit").split("O to move> ")[1]
    assert (last_turn.count("┌"), last_turn.count("[X]"), last_turn.count("[O]")) == (1, 1, 1)
    assert len(last_turn.splitlines()) < 23
    assert re.findall(r"(?m)^(.) plays \w\d\.$", last_turn) == ["O", "X"]
    picture = re.search(r"(?s) +a +b +c\n.*┘", last_turn)[0]
    assert json_of("value", picture)["position"].count("X") == 2
    assert "·[X|O]·" in play("--size 15x15 --as both", "b2", "c2")


def test_hint_shows_the_values_and_help_lists_the_instructions():
    assert "O wins in 2" not in play("X.O/.X./..O", "quit")
    assert "O wins in 2" in play("X.O/.X./..O", "hint")
    assert "O wins in 2" in play("X.O/.X./..O --hints")
    assert "undo: take back" in play("", "help")


def test_the_end_gives_the_result_the_mistake_and_a_review(posix_shell):
    screen = play("X.O/.X./..O", "b1")
    assert "O has won" in screen
    assert "Move 1, X b1, was a mistake: the value went from 0 to -1. Best was c2." in screen
    assert last_command(screen) == "value X.O/.X./..O --moves b1,c2"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "move"),
    [
        ("'[1,0,0,0, 0,2,0,0, 0,0,0,0, 0,0,0,0]' -k 3 --misere --turn o", "d4"),
        ("--size 4x3", "a1"),
        ("--game nim '3 4' --merge-piles --payoff length --last-stone wins", "1+2"),
        ("--game tree '(A (B 1 2) (B 3 4))'", "2"),
        ("--random 3 --turn max,max", "2"),
        ("--game tree '-1 2 3 4' --branching 2 --turn min", "2"),
        ("--game tree " + shlex.quote("A\n  it's $(x)\n    1\n    2\n  é: 3"), "it's $(x)"),
    ],
)
def test_the_last_line_resumes_the_game(args, move):
    resume = last_command(play(f"{args} --as both", move))
    assert last_command(play(resume.removeprefix("play"))) == resume
    resumed = json_of(resume.replace("play", "value", 1).replace("--as both", ""))
    assert resumed == json_of(f"value {args} --moves", move)


def test_options_that_do_not_apply_are_rejected():
    assert "no computer" in error_of("play --as both --opponent easy")
    assert "needed for your moves" in error_of("play --file -")


def test_a_letter_is_short_for_its_word_unless_it_is_a_move():
    def without_typed_text(screen):
        return re.sub("> .*", ">", screen)

    with_letters = play("--seed 1", "a1", "h", "u", "q", "b1")
    with_words = play("--seed 1", "a1", "hint", "undo", "quit", "b1")
    assert without_typed_text(with_letters) == without_typed_text(with_words)
    assert "Max plays 2 (q)." in play("""--game tree '{"p": 1, "q": 2}'""", "q")
