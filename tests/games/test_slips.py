"""A slip in a user's game is refused by name, and never gives a wrong value."""

import pytest

from tests.helpers import CASES, data, out, refusal, run


def game(name):
    return "--game", f"{CASES / 'slips.py'}:{name}"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ZeroAndOne", "ZeroAndOne.turn"),
        ("Rolls", "Rolls.result"),
        ("Shares", "Shares.result"),
        ("Coins", "Coins.canonical"),
        ("Understated", "max_payoff"),
    ],
)
def test_the_method_at_fault_is_named(name, cause):
    assert cause in refusal("value", *game(name))


def test_moves_that_are_lists_have_their_own_probabilities():
    assert data("value", *game("Slip"))["value"] == 8


def test_a_game_of_more_than_a_thousand_moves_has_its_true_length():
    assert data("value", *game("Long"))["distance"] == 1067


def test_a_tiny_payoff_is_not_zero():
    answer = data("value", *game("Discounted"))
    assert answer["value"] > 0
    assert [move["move"] for move in answer["moves"] if move["best"]] == ["1"]


def test_an_expected_payoff_of_one_is_no_win():
    assert "win" not in out("value", *game("Bet"))
    assert "Max wins in 3 moves" in out("value", *game("Take"))


def test_a_slow_search_of_wins_and_losses_is_told_of_max_payoff_once(tmp_path):
    source = (CASES.parent.parent / "benchmarks" / "games" / "domineering.py").read_text()
    for text, times in (source, 0), (source.replace("max_payoff = 1", ""), 1):
        (tmp_path / "game.py").write_text(text)
        assert run("value -q --game", tmp_path / "game.py").stderr.count("max_payoff = 1") == times
