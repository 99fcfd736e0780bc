from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.models import Player
from accounts.services import issue_token
from games.common.admin.base import MOST_SUBJECTS, RecordAdmin
from games.models import Daily, Flag, Game, Ruling
from games.solo.mode import SoloMode
from tests.client import Api
from tests.decks import EASY, EASY_WIN
from tests.factories import ranked_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock")]

LISTS = ["accounts/player", "games/game", "games/daily", "games/flag", "games/ruling", "games/race"]


@pytest.fixture
def root(account):
    return account("root", is_staff=True, is_superuser=True).client


@pytest.fixture
def staff(account):
    """Has every permission that can be granted, but is no superuser."""
    member = account("staff", is_staff=True)
    member.player.user_permissions.set(Permission.objects.all())
    return member.client


def act(admin, listing, action, subject, **fields):
    chosen = {"action": action, "_selected_action": subject.pk}
    return admin.post(f"/admin/{listing}/", chosen | fields, follow=True)


def stored(game):
    return Game.objects.get(public_id=game["id"])


def test_voiding_needs_a_reason_repairs_ranks_and_streaks_and_has_a_way_back(staff, account, clock):
    ann, bob = account("ann"), account("bob")
    ann.win_daily()
    clock.shift(timedelta(days=1))
    game = stored(ann.win_daily())
    bob.play(bob.start_daily(), "R")

    def standing():
        return ann.board(), ann.board("streaks", "streak"), ann.get("players/ann/").json()["won"]

    before = standing()
    assert before == ([(1, "ann"), (2, "bob")], [(1, "ann", 2)], 2)
    assert "required" in act(staff, "games/game", "void", game, reason=" ").text
    assert standing() == before
    act(staff, "games/game", "void", game, reason="Scouted")
    assert standing() == ([(1, "bob")], [(1, "ann", 1)], 1)
    assert not ann.start_daily()["ranked"]
    act(staff, "games/game", "restore", game, reason="Appealed")
    assert standing() == before
    assert list(
        Ruling.objects.order_by("pk").values_list("action", "reason", "operator__username")
    ) == [
        ("void", "Scouted", "staff"),
        ("restore", "Appealed", "staff"),
    ]


def test_voiding_a_best_score_brings_back_the_next_best(root, account):
    ann = account("ann")
    ann.play(ann.ranked_game(), *EASY_WIN[:-1], *"DDD", "2H>F", "3H>F", "A")
    act(root, "games/game", "void", stored(ann.play(ann.ranked_game(), *EASY_WIN)), reason="Test")
    assert ann.board("scores", "score") == [(1, "ann", 740)]


def test_a_rebuild_reads_only_the_best_win_of_each_day_and_board(account):
    player, noon = account("ann").player, timezone.now().replace(hour=12)

    def win(score, ms, days_ago=0, **fields):
        game = ranked_game(player)
        result = {"status": "won", "score": score, "ms": ms, "ended_at": noon - timedelta(days_ago)}
        Game.objects.filter(pk=game.pk).update(**result, **fields)
        return game.pk

    win(500, 1), win(600, 3)
    best = {win(600, 2), win(5, 9, days_ago=1), win(5, 9, via_api=True), win(5, 9, draw=3)}
    best.add(win(5, 9, scoring="vegas"))
    assert {game.pk for game in SoloMode().results(player.games.order_by("ended_at"))} == best


@pytest.mark.parametrize("action", ["ban", "rename"])
def test_an_action_takes_a_bounded_number_of_rows(root, action):
    Player.objects.bulk_create(Player(username=f"p{n}") for n in range(MOST_SUBJECTS))
    page = act(root, "accounts/player", action, Player.objects.last(), select_across=1, reason="No")
    assert f"Select {MOST_SUBJECTS} at most." in page.text
    assert not Ruling.objects.exists()


def test_a_later_page_of_a_sorted_list_keeps_its_order(root, account, monkeypatch):
    monkeypatch.setattr(RecordAdmin, "list_per_page", 2)
    player = account("ann").player
    for score in (30, 10, 50, 20, 40):
        Game.objects.filter(pk=ranked_game(player).pk).update(score=score)
    page = root.get("/admin/games/game/?o=-6&p=2").context["cl"].result_list
    assert [game.score for game in page] == [30, 20]


def test_a_ban_hides_a_player_until_it_is_lifted(staff, account):
    ann = account("ann")
    ann.win_daily()
    act(staff, "accounts/player", "ban", ann.player, reason="Spam")
    assert (Api().board(), Api().board("streaks")) == ([], [])
    assert (ann.get("games/").status_code, Api().get("players/ann/").status_code) == (401, 404)
    act(staff, "accounts/player", "lift_ban", ann.player, reason="Sorry")
    assert Api().board() == Api().board("streaks") == [(1, "ann")]


def test_staff_cannot_ban_or_become_a_superuser(staff, root):
    superuser = Player.objects.get(username="root")
    assert (
        "Only another superuser" in act(staff, "accounts/player", "ban", superuser, reason="x").text
    )
    for page in ("change", "password"):
        assert staff.post(f"/admin/accounts/player/{superuser.pk}/{page}/").status_code == 403


def test_inhuman_pace_and_reports_are_queued_and_remove_nothing(staff, account, clock):
    quick, steady, program = account("quick"), account("steady"), account("program")
    game = quick.win_daily()
    Api(token=issue_token(program.player)).win_daily()
    attempt = steady.start_daily()
    clock.shift(timedelta(seconds=40))
    steady.play(attempt, *EASY_WIN)
    for _ in range(2):
        steady.post(f"games/{game['id']}/report/", {"note": "<i>Too quick</i>"})
    pace, report = Flag.objects.order_by("pk")
    assert (pace.game, report.game, len(quick.board())) == (stored(game), stored(game), 3)
    assert "&lt;i&gt;Too quick" in staff.get("/admin/games/flag/").text

    act(staff, "games/flag", "dismiss", report)
    assert (Flag.objects.get(is_open=True), len(quick.board())) == (pace, 3)
    act(staff, "games/flag", "void", pace, reason="A script")
    assert (Flag.objects.filter(is_open=True).count(), len(quick.board())) == (0, 2)


def test_secret_cards_are_for_superusers_only(staff, root, account, clock):
    game = stored(account("ann").win_daily())
    pages = [f"/admin/games/game/{game.pk}/change/", f"/admin/games/daily/{game.daily_id}/change/"]
    for page in pages:
        assert EASY in root.get(page).text
        assert not any(
            secret in staff.get(page).text for secret in (EASY, "AC&gt;F", "5eed5", "5a175")
        )
    for probe in (
        "game/?deck__startswith=A",
        "game/?winningline__moves__startswith=D",
        "daily/?seed__lt=6",
        "flag/?game__deck__lt=A",
    ):
        assert staff.get(f"/admin/games/{probe}").status_code == 400
    replay = f"/replays/{game.public_id}/"
    assert (root.get(replay).status_code, staff.get(replay).status_code) == (200, 404)
    clock.shift(timedelta(days=1))
    assert all(EASY in staff.get(page).text for page in pages)
    assert "AC&gt;F" in staff.get(pages[0]).text


def test_records_are_read_only_even_for_a_superuser(root, account):
    game = stored(account("ann").win_daily())
    for page in (
        f"game/{game.pk}/change",
        f"game/{game.pk}/delete",
        f"daily/{Daily.objects.first().pk}/change",
    ):
        assert root.post(f"/admin/games/{page}/", {"score": 9999}).status_code == 403


def test_names_stay_text_everywhere(root, account):
    """Sign-up refuses such a name, but nothing should rely on that."""
    marked_up = account("<img src=x>")
    game = stored(marked_up.win_daily())
    asking = act(root, "games/game", "void", game).text
    pages = ["/leaderboards/", "/daily/", f"/replays/{game.public_id}/", "/players/<img src=x>/"]
    pages += [
        f"/admin/games/game/{game.pk}/change/",
        *(f"/admin/{name}/" for name in LISTS[:2]),
        "/admin/games/flag/",
    ]
    for text in (asking, *(root.get(page).text for page in pages)):
        assert "&lt;img src=x&gt;" in text
        assert "<img src=x>" not in text


def test_an_operator_can_find_players_games_and_todays_activity(root, account):
    ann = account("ann")
    game = ann.win_daily()
    assert [root.get(f"/admin/{name}/").status_code for name in LISTS] == [200] * len(LISTS)
    assert '<th scope="row">Games won</th><td>1</td>' in root.get("/admin/").text
    assert "1 player" in root.get("/admin/accounts/player/?q=AN").text
    assert root.get(f"/admin/accounts/player/{ann.player.pk}/change/").status_code == 200
    for query in (
        "q=ANN",
        f"q={game['id']}",
        f"player__id__exact={ann.player.pk}",
        "created_at__gte=2026-06-10+00:00Z",
    ):
        assert f">{game['id']}</a>" in root.get(f"/admin/games/game/?{query}").text
