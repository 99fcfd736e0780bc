"""What an operator can see of puzzles, and do about them."""

import re

import pytest
from django.utils import timezone

from games.models import PuzzleRating, PuzzleResult, Ruling, WithdrawnPuzzle
from games.puzzles.rules.catalogue import catalogue
from tests.moderation.test_admin import act
from tests.puzzles.test_board import PAGE, rate

pytestmark = pytest.mark.slow

PUZZLES = "/admin/games/puzzlerating/"
PUZZLE = list(catalogue().values())[-1]


@pytest.fixture
def root(account):
    return account("root", is_staff=True, is_superuser=True).client


def listed(response):
    return re.findall(r'<a href="/puzzles/(\w+)/">', response.text)


def test_a_player_is_taken_off_the_board_for_a_reason_is_told_and_can_be_put_back(root, account):
    ann = rate(account("ann"), 2600)
    assert "required" in act(root, "games/puzzler", "unlist", ann.player, reason=" ").text
    assert ann.board("puzzles") == [(1, "ann")]
    act(root, "games/puzzler", "unlist", ann.player, reason="A program")
    assert "already" in act(root, "games/puzzler", "unlist", ann.player, reason="Again").text
    assert ann.board("puzzles") == []
    assert "taken you off this board" in ann.client.get(PAGE).text
    act(root, "games/puzzler", "relist", ann.player, reason="Appealed")
    assert ann.board("puzzles", "rating") == [(1, "ann", 2600)]
    assert "taken you off" not in ann.client.get(PAGE).text
    rulings = Ruling.objects.order_by("pk").values_list("action", "reason", "player_name")
    assert list(rulings) == [("unlist", "A program", "ann"), ("relist", "Appealed", "ann")]


def test_a_puzzle_is_found_with_how_it_fares_and_who_tried_it(root, account):
    now = timezone.now()
    for name, solved, rating, change in (("ann", True, 1210, 10), ("bob", False, 1390, -10)):
        PuzzleResult.objects.create(
            **{"player": account(name).player, "puzzle": PUZZLE.id, "first_solved": solved},
            **{"rating": rating, "change": change, "first_at": now},
            **{"last_at": now, "last_solved": solved},
        )
    PuzzleRating.objects.create(puzzle=PUZZLE.id, rating=PUZZLE.first_rating + 17, sigma=70)
    assert listed(root.get(PUZZLES))[0] == PUZZLE.id
    assert PUZZLE.id in listed(root.get(PUZZLES, {"q": PUZZLE.themes[0]}))
    assert listed(root.get(PUZZLES, {"q": "nothing", "p": "x"})) == []
    found = root.get(PUZZLES, {"q": f"https://cards.example.org/puzzles/{PUZZLE.id}/"})
    assert listed(found) == [PUZZLE.id]
    for figure in ("1 of 2</a> (50%)", "<td>1300</td>", f"<td>{PUZZLE.first_rating + 17}</td>"):
        assert figure in found.text
    for query, count in (({"puzzle": PUZZLE.id}, 2), ({"q": PUZZLE.id}, 2), ({"q": "ann"}, 1)):
        assert root.get("/admin/games/puzzleresult/", query).context["cl"].result_count == count


def test_a_puzzle_is_withdrawn_by_its_id_and_brought_back(root):
    withdrawals = "/admin/games/withdrawnpuzzle/"
    assert "No puzzle has that id" in root.post(f"{withdrawals}add/", {"puzzle": "none"}).text
    root.post(f"{withdrawals}add/", {"puzzle": PUZZLE.id, "note": "Dull"})
    assert "<b>Withdrawn</b>" in root.get(PUZZLES, {"q": PUZZLE.id}).text
    root.post(f"{withdrawals}{PUZZLE.id}/delete/", {"post": "yes"})
    assert not WithdrawnPuzzle.objects.exists()


def test_staff_need_a_permission_to_see_the_puzzles(account):
    assert account("clerk", is_staff=True).client.get(PUZZLES).status_code == 403
