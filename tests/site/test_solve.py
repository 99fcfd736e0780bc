import io

import pytest
from django.core.management import CommandError, call_command

from games.engine import Rules, State, parse_deck, parse_move
from tests.decks import EASY, HOPELESS


@pytest.mark.usefixtures("solver")
def test_each_deck_gets_a_line_in_order(capsys, tmp_path):
    decks = tmp_path / "decks.txt"
    decks.write_text(f"# mine\r\n{HOPELESS.lower()}\r\n\r\n{EASY}\r\n", encoding="utf-16")
    call_command("solve", "--draw", "3", decks)
    out, err = capsys.readouterr()
    lost, won = (line.split("\t") for line in out.splitlines())
    assert (lost[0], lost[2], won[0], err) == ("unwinnable", "", "winnable", "")
    assert float(won[1]) > 0
    state = State.start(parse_deck(EASY), Rules(draw=3))
    assert state.play_all(map(parse_move, won[2].split())).status == "won"


@pytest.mark.usefixtures("solver")
def test_verdicts_can_come_without_lines(capsys, tmp_path):
    decks = tmp_path / "decks.txt"
    decks.write_text(f"{HOPELESS}\n{EASY}\n")
    call_command("solve", "--draw", "1", "--no-line", decks)
    rows = [line.split("\t")[::2] for line in capsys.readouterr().out.splitlines()]
    assert rows == [["unwinnable", ""], ["winnable", ""]]


def test_a_bad_deck_is_named_by_its_line(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{EASY}\n{EASY[3:]}\n".encode())))
    with pytest.raises(CommandError) as refused:
        call_command("solve", "--draw", "1")
    assert (refused.value.returncode, capsys.readouterr().out) == (1, "")
    assert "Line 2: A deck has each of the 52 cards once. Missing: AC." in str(refused.value)
