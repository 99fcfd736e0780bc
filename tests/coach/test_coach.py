from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach.queries.progress import results_by_difficulty, trend_of
from games.coach.services import analysis as analyses
from games.coach.services.advice import questions
from games.coach.services.analysis import work_through_queue
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.models import Analysis, Game, Mistake
from tests.client import Api, refusal
from tests.decks import BLUNDER, BLUNDERED, EASY, EASY_WIN, FAR_EIGHT, HOPELESS, arranged

pytestmark = pytest.mark.usefixtures("solver")


def ask(api, game):
    return api.post(f"games/{game['id']}/advice/")


def look(api, game):
    return api.get(f"games/{game['id']}/analysis/")


def analysed(api, game):
    assert look(api, game).status_code == 202
    work_through_queue()
    return look(api, game).json()


def blunder(api):
    return api.play(api.new_game(deck=BLUNDER, draw=3), *BLUNDERED, "R")


def hopeless(api, draws=0):
    return api.play(api.new_game(deck=HOPELESS), *"D" * draws, "R")


def test_advice_is_a_plan_with_a_reason_and_is_priced_as_a_hint(api):
    game = api.ranked_game()
    advice = ask(api, game).json()
    assert set(advice) == {"seq", "move", "plan", "chance", "reason", "cards", "seen"}
    assert (advice["seq"], advice["move"]) == (0, advice["plan"][0])
    assert 0 < advice["chance"] < 1
    assert api.game(game) == {**game, "ranked": False, "hints": 1}
    assert api.play(game, *advice["plan"])["seq"] == len(advice["plan"])


def test_advice_is_the_same_however_the_unseen_cards_lie(api):
    showing = ["AH", "7H", "8S", "8C", "6S", "JD", "9D"]
    decks = arranged(*showing, stock="5D 2H KS"), arranged(*showing[:6], "KS 9D", stock="AS")
    first, second = (ask(api, api.new_game(deck=deck)).json() for deck in decks)
    assert first == second


def test_advice_shows_the_stock_cards_that_have_been_seen_and_no_other(api):
    advice = ask(api, api.play(api.new_game(deck=FAR_EIGHT), *"DDDDDU")).json()
    assert advice["seen"] == {"waste": ["5D", "JS", "TH", "5S"], "stock": ["8D", *[None] * 19]}


def test_advice_lists_the_cards_that_its_reason_names(api):
    advice = ask(api, api.play(api.new_game(deck=FAR_EIGHT, draw=1), *"D" * 24)).json()
    assert advice["cards"] == ["8D", "9C", "7C"]


def test_advice_can_be_that_nothing_is_worth_doing(api):
    advice = ask(api, api.play(api.new_game(deck=HOPELESS, draw=3), *"D" * 8)).json()
    assert (advice["move"], advice["plan"], advice["chance"]) == (None, [], 0)


def test_advice_is_refused_wherever_a_hint_is(api, new_api, clock):
    game = api.new_game()
    assert refusal(ask(new_api(), game)) == (404, "not_found")
    assert refusal(ask(api, api.start_daily())) == (403, "forbidden")
    for _ in range(questions.most):
        questions.spend(api.player.pk)
    assert refusal(ask(api, game)) == (429, "throttled")
    assert api.game(game) == game
    assert refusal(ask(api, api.play(game, "R"))) == (422, "illegal_move")


def test_an_analysis_is_worked_out_once_and_open_to_anyone(api, monkeypatch):
    game = blunder(api)
    found = analysed(Api(), game)
    mistake = found["mistakes"][0]
    assert (mistake["seq"], mistake["move"], mistake["theme"]) == (9, "JC>7", "wrong_twin")
    assert mistake["cause"] == "J♣ takes the only place in the columns for J♠."
    assert mistake["cards"] == ["JC", "JS"]
    assert (mistake["better"], "JS>7" in mistake["plan"]) == (mistake["plan"][0], True)
    assert "J♠" in mistake["reason"]
    assert {"seq": 8, "chance": mistake["chance"]} in found["chances"]
    monkeypatch.delattr(analyses, "pool")
    assert look(api, game).json() == found


@pytest.mark.parametrize(
    ("deck", "moves", "ending"),
    [(HOPELESS, "DR", "unwinnable"), (EASY, "R", "gave_up"), (EASY, EASY_WIN, "won")],
)
def test_an_analysis_says_how_the_game_ended(api, deck, moves, ending):
    assert analysed(api, api.play(api.new_game(deck=deck), *moves))["ending"] == ending


def test_an_analysis_opens_when_the_review_does(api, new_api, clock):
    playing, daily = api.new_game(), api.play(api.start_daily(), *"D" * 10, "R")
    for game in (playing, daily):
        assert refusal(look(api, game)) == (403, "forbidden")
        assert refusal(look(new_api(), game)) == (404, "not_found")
    assert (analyses.queue_latest_games(api.player), Analysis.objects.count()) == (0, 0)
    clock.shift(timedelta(days=2))
    assert look(api, daily).status_code == 202


def test_the_queue_has_a_limit_and_asking_again_is_free(api, monkeypatch):
    monkeypatch.setattr(analyses, "MOST_AWAITED", 1)
    first, second = hopeless(api), hopeless(api)
    assert {look(api, first).status_code for _ in range(analyses.analysis_requests.most + 1)} == {
        202
    }
    assert refusal(look(api, second)) == (503, "unavailable")
    work_through_queue()
    assert look(api, second).status_code == 202


def test_an_analysis_that_someone_waits_for_goes_first(api, monkeypatch):
    older, newer = hopeless(api, 10), hopeless(api, 10)
    assert analyses.queue_latest_games(api.player) == 2
    look(api, older)
    order, findings = [], analyses._findings
    monkeypatch.setattr(analyses, "_findings", lambda g: order.append(g.public_id) or findings(g))
    work_through_queue()
    assert order == [older["id"], newer["id"]]
    assert analyses.queue_latest_games(api.player) == 0


@pytest.mark.parametrize(
    ("fault", "minutes"), [(UnavailableError(Reason.SOLVER_BUSY), 0), (SystemExit(), 2)]
)
def test_an_analysis_that_was_cut_off_is_taken_up_again(api, monkeypatch, clock, fault, minutes):
    def fail(_):
        raise fault

    game = hopeless(api)
    look(api, game)
    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(analyses, "_findings", fail)
        work_through_queue()
    assert Analysis.objects.filter(due_at__gt=timezone.now()).exists() == bool(minutes)
    clock.shift(timedelta(minutes=minutes))
    work_through_queue()
    assert look(api, game).status_code == 200


def test_a_mistake_is_practised_until_it_is_answered(api, new_api):
    game = blunder(api)
    plan = [move.lower() for move in analysed(api, game)["mistakes"][0]["plan"]]
    page, route = f"/mistakes/{game['id']}/9/", f"games/{game['id']}/mistakes/9/"
    api.client.force_login(api.player)

    Mistake.objects.filter(move="R").delete()
    for moves, mark in (["JC>7"], "wrong"), (["D"], "go_on"), (plan, "right"):
        assert api.client.get("/mistakes/").url == page
        assert api.post(route, {"moves": moves}).json() == {"mark": mark}
    assert "nothing to practise" in api.client.get("/mistakes/").text

    assert refusal(api.post(route, {"moves": ["KS>F"]})) == (422, "illegal_move")
    assert refusal(api.post(route, {"moves": []})) == (400, "malformed")
    assert refusal(new_api().post(route, {"moves": ["D"]})) == (404, "not_found")
    assert Api(new_api().player).client.get(page).status_code == 404


@pytest.mark.slow
def test_progress_counts_fresh_deals_and_no_accuracy_of_a_short_game(account):
    api = account("ada")
    won, short, _ = api.play(api.ranked_game(), *EASY_WIN), api.ranked_game(), hopeless(api, 10)
    api.play(short, "D", "R")
    Game.objects.filter(public_id=won["id"]).update(difficulty="easy")
    accuracy = analysed(api, won)["accuracy"]
    analysed(api, short)

    assert [form[1:] for form in trend_of(api.player)] == [(100, accuracy), (50, accuracy)]
    assert results_by_difficulty(api.player) == [("easy", 1, 1, accuracy), ("", 1, 0, None)]
    assert f"Accuracy {accuracy:.0f}" in api.client.get("/me/games/", follow=True).text
