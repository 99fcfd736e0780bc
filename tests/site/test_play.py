import re
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine import Rules, State, format_deck, numbered, parse_deck, parse_move
from games.solver.referee import MOST_MOVES, wilson_interval
from tests.decks import EASY, HOPELESS
from tests.shared import ROOT

OWN_PLAYERS = """
def homeward(sight, moves):
    print("thinking")
    return next((move for move in moves if str(move).endswith((">F", "A"))), "D")

def cheat(sight, moves):
    return "KS>F"

def undo(sight, moves):
    return "D" if sight.board.waste == () else "U"
"""


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    (tmp_path / "decks.txt").write_text(f"{HOPELESS}\n{EASY}\n")
    (tmp_path / "own.py").write_text(OWN_PLAYERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    sys.path_importer_cache.pop("", None)

    def run(player, *options):
        call_command("play", "--player", player, "--draw", "1", *options, "decks.txt")
        out, err = capsys.readouterr()
        return [line.split("\t") for line in out.splitlines()], err

    return run


@pytest.mark.usefixtures("solver")
@pytest.mark.parametrize("player", ["blind", "coach", "own:homeward", "own.py:homeward"])
@pytest.mark.slow
def test_each_deck_gets_a_line_and_the_summary_an_interval(play, player, tmp_path):
    deck = EASY if "homeward" in player else format_deck(numbered(3))
    (tmp_path / "decks.txt").write_text(f"{HOPELESS}\n{deck}\n")
    (lost, won), summary = play(player)
    assert (lost[0], won[0]) == ("lost", "won")
    state = State.start(parse_deck(deck), Rules())
    assert state.play_all(map(parse_move, won[2].split())).status == "won"
    assert f"{player}: won 1 of 2, 50.0% (95% interval 9.5% to 90.5%)" in summary


@pytest.mark.slow
@pytest.mark.usefixtures("solver")
def test_a_comparison_adds_to_the_summary_alone(play):
    (endless, _), summary = play("own:homeward", "--compare")
    assert endless[2].split() == ["D"] * MOST_MOVES
    names = [line.partition(": ")[0] for line in summary.splitlines() if line != "thinking"]
    assert names == ["own:homeward", "blind", "coach"]


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("own:cheat", "Deck 1: the player's move was refused"),
        ("own:undo", "It returned 'U', and the legal moves are .*D"),
        ("own:missing", "Cannot load own:missing"),
        ("own:__name__", "is not a function"),
        ("best", "must be blind, coach or module:function"),
    ],
)
def test_a_faulty_player_is_named(play, player, message):
    with pytest.raises(CommandError, match=message):
        play(player)


def test_the_player_in_the_docs_plays(play, tmp_path):
    [_, source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bot.md").read_text(), re.DOTALL)
    (tmp_path / "greedy.py").write_text(source)
    rows, _ = play("greedy:choose")
    assert [row[0] for row in rows] == ["lost", "won"]


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
