import pytest

from games.coach.services import advice
from games.engine import State, parse_move
from games.models import Game, SpareDeal
from games.play.queries.logs import log_of
from games.play.services import winnable
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN, HOPELESS, TRAP
from tests.marks import slow

pytestmark = pytest.mark.usefixtures("solver")

ONE_PASS = {"deck": TRAP, "max_recycles": 0}


def hint(api, game):
    response = api.post(f"games/{game['id']}/hint/")
    assert response.status_code == 200, response.content
    return response.json()


def review(api, game):
    return api.get(f"games/{game['id']}/review/").json()


def wins(game, seq, line):
    stored = Game.objects.get(public_id=game["id"])
    log = [entry.move for entry in log_of(stored)[:seq]]
    state = State.start(stored.cards, stored.rules).play_all(map(parse_move, log + line))
    return state.status == "won"


@pytest.mark.parametrize(
    "options",
    [
        slow({"draw": 1, "difficulty": "hard"}),
        {"draw": 3, "difficulty": "easy"},
        slow({"draw": 3, "scoring": "vegas", "max_recycles": 4, "difficulty": "medium"}),
    ],
)
@pytest.mark.sqlite_is_enough
def test_following_hints_wins_a_winnable_deal(api, options):
    game = api.new_game(deal="winnable", **options)
    assert (game["deal"]["source"], game["deal"]["difficulty"]) == (
        "winnable",
        options["difficulty"],
    )
    while game["status"] == "playing":
        advised = hint(api, game)
        assert (advised["verdict"], advised["seq"]) == ("winnable", game["seq"])
        assert game["seq"] < 250
        game = api.play(game, advised["move"])
    assert game["status"] == "won"


def test_a_hint_unranks_the_game(api):
    game = api.new_game(deal="winnable")
    assert game["ranked"]
    hint(api, game)
    assert api.game(game) == {**game, "ranked": False, "hints": 1}


def test_hints_keep_to_one_line_without_searching_again(api, monkeypatch):
    game = api.new_game(deck=EASY)
    first = hint(api, game)["move"]
    monkeypatch.delattr(advice, "pool")
    game = api.play(game, first)
    second = hint(api, game)["move"]
    game = api.play(game, "U")
    assert hint(api, game)["move"] == first != second


def test_a_hint_says_when_the_win_is_gone_and_how_far_back_it_is(api):
    game = api.play(api.new_game(**ONE_PASS), "D", "D", "U", "D", "D", "D")
    assert hint(api, game) == {"seq": 6, "verdict": "unwinnable", "move": None, "undos": 3}
    assert hint(api, api.play(game, *"UUU"))["verdict"] == "winnable"


def test_a_hint_on_a_hopeless_deal_has_nowhere_to_go_back_to(api):
    game = api.play(api.new_game(deck=HOPELESS), "D")
    assert hint(api, game) == {"seq": 1, "verdict": "unwinnable", "move": None, "undos": None}


def test_a_search_that_runs_out_gives_the_blind_players_move(api, monkeypatch):
    monkeypatch.setattr(advice, "HINT_SECONDS", 0)
    unsure = hint(api, api.new_game(deck=EASY))
    assert (unsure["verdict"], unsure["move"]) == ("unknown", "AC>F")


def test_hints_are_for_a_games_player_while_it_lasts(api, new_api):
    game = api.new_game()
    assert refusal(new_api().post(f"games/{game['id']}/hint/")) == (404, "not_found")
    assert refusal(Api().post(f"games/{game['id']}/hint/")) == (401, "unauthorized")
    api.play(game, "R")
    assert refusal(api.post(f"games/{game['id']}/hint/")) == (422, "illegal_move")


def test_the_solver_has_a_rate_and_a_refused_hint_costs_nothing(api, time_machine, settings):
    time_machine.move_to("2026-06-01 12:00:15Z", tick=False)
    game = api.new_game()
    for _ in range(advice.searches.most):
        advice.searches.spend(api.player.pk)
    response = api.post(f"games/{game['id']}/hint/")
    assert (refusal(response), response["Retry-After"]) == ((429, "throttled"), "45")
    assert api.game(game) == game
    settings.RATE_LIMITS = False
    assert hint(api, game)["seq"] == 0


def test_a_review_finds_the_move_that_gave_the_win_away(api):
    game = api.play(api.new_game(**ONE_PASS), "D", "D", "U", "D", "D", "R")
    found = review(Api(), game)
    assert (found["verdict"], found["lost_at"], found["sure"]) == ("winnable", 4, True)
    assert wins(game, 3, found["line"])
    assert review(api, game) == found

    again = api.new_game(again=game["id"], from_seq=3)
    assert (again["ranked"], again["rules"], again["board"]["stock"]) == (False, game["rules"], 23)
    assert api.play(again, *found["line"])["status"] == "won"
    assert refusal(api.post("games/", {"again": game["id"], "from_seq": 6})) == (400, "malformed")


def test_a_review_of_a_game_given_up_too_soon(api):
    game = api.play(api.new_game(deck=EASY), "D", "R")
    found = review(api, game)
    assert (found["verdict"], found["lost_at"]) == ("winnable", None)
    assert wins(game, 1, found["line"])


@pytest.mark.parametrize(
    ("deck", "moves", "verdict"), [(HOPELESS, "DR", "unwinnable"), (EASY, EASY_WIN, "winnable")]
)
def test_a_review_with_no_move_to_blame(api, deck, moves, verdict):
    found = review(api, api.play(api.new_game(deck=deck), *moves))
    assert (found["verdict"], found["lost_at"], found["line"]) == (verdict, None, [])


def test_a_review_says_when_it_could_not_decide(api, monkeypatch):
    monkeypatch.setattr(advice, "REVIEW_SECONDS", 0)
    unknown = review(api, api.play(api.new_game(), "D", "R"))
    assert (unknown["verdict"], unknown["sure"], unknown["lost_at"]) == ("unknown", False, None)
    game = api.new_game(deck=EASY)
    hint(api, game)
    partly = review(api, api.play(game, "D", "D", "D", "R"))
    assert (partly["verdict"], partly["sure"], partly["line"]) == ("winnable", False, [])
    assert wins(game, **partly["last_winnable"])


def test_there_is_no_review_or_deck_before_the_end(api, new_api):
    game = api.play(api.new_game(), "D")
    assert refusal(api.get(f"games/{game['id']}/review/")) == (403, "forbidden")
    replay = api.get(f"games/{game['id']}/replay/").json()
    assert not {"deck", "salt"} & set(replay)
    assert sum(card is not None for card in replay["seen"]) == 8
    for stranger in (Api(), new_api()):
        for route in ("review", "replay"):
            assert refusal(stranger.get(f"games/{game['id']}/{route}/")) == (404, "not_found")


@pytest.mark.slow
def test_spare_deals_are_topped_up_and_each_is_dealt_once(api, monkeypatch):
    monkeypatch.setattr(winnable, "SPARES_OF_EACH_SORT", 1)
    monkeypatch.setattr(winnable, "SPARES_FOR_A_BURST", 1)
    for rules in winnable.USUAL_RULES:
        winnable.take_spares(rules, None, 1)
    winnable.top_up_spares()
    assert SpareDeal.objects.count() == 12
    spare = SpareDeal.objects.get(draw=3, scoring="vegas", difficulty="hard")
    for _ in range(2):
        api.new_game(deal="winnable", draw=3, scoring="vegas", difficulty="hard")
    first, second = Game.objects.order_by("pk")
    assert first.deck == spare.deck != second.deck
    assert SpareDeal.objects.count() == 11
