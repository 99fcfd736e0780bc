import re

from accounts.models import Player
from games.daily.board import DailyBoard
from games.models import Daily, Standing
from games.rankings.queries import leaderboards
from tests.races.racing import matched


def test_a_scope_ranks_among_its_own_players(account, clock):
    clients = [account(name) for name in ("ann", "bob", "cyd")]
    for client, moves in zip(clients, (["AC>F", "2C>F"], ["AC>F"], []), strict=True):
        client.play(client.start_daily(), *moves, "R")
    ann, _, cyd = (client.player for client in clients)
    whole = DailyBoard.of(Daily.objects.get(game__player=ann).day, 1)
    club = whole.within(Player.objects.exclude(pk=ann.pk))

    page = leaderboards.page_of(club, 1, cyd)
    assert [(rank, row.player.username) for rank, row in page.rows] == [(1, "bob"), (2, "cyd")]
    assert (page.mine.rank, leaderboards.row_of(whole, cyd).rank) == (2, 3)
    assert (leaderboards.size_of(club), leaderboards.row_of(club, ann)) == (2, None)


def test_a_rating_has_a_field_of_its_own(account, clock, easy_deals):
    ann, bob = account("ann"), account("bob")
    _, hers, his = matched(clock, ann, bob)
    ann.play(hers, "AC>F", "R")
    bob.play(his, "R")
    rating = ann.get("players/ann/").json()["rating"]
    rows = Standing.objects.filter(player=ann.player)
    assert set(rows.values_list("rating", "score")) == {(rating, 10)}
    assert ann.board("ratings", "rating", "score")[0] == (1, "ann", rating, 10)
    assert f"<td>{rating}?</td>" in ann.client.get("/leaderboards/ratings/?provisional=true").text


def test_each_board_has_its_own_columns(account, clock):
    ann = account("ann")
    ann.win_daily()

    def headings(path):
        return re.findall(r"<th(?: [^>]*)?>(\w+)</th>", ann.client.get(path).text)

    assert headings("/leaderboards/") == ["Player", "Cards", "Score", "Time", "Moves"]
    assert headings("/leaderboards/streaks/") == ["Player", "Streak", "Best"]
