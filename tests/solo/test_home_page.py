"""Which game the home page resumes, and what it says of the others."""

from tests.decks import EASY, EASY_WIN


def test_the_table_resumes_the_game_last_played_and_points_to_the_other(account, clock):
    ann = account("ann")
    older, newer = ann.play(ann.new_game(), "D"), ann.new_game(number=7)
    assert ann.page_data("game")["id"] == older["id"]
    assert ann.page_data("other-games") is None  # nothing is at stake in an untouched deal

    clock.shift(1)
    ann.play(newer, "D")
    clock.shift(1)
    ann.play(older, "D")
    assert ann.page_data("game")["id"] == older["id"]
    url = f"/games/{newer['id']}/"
    assert ann.page_data("other-games") == {"count": 1, "name": "Deal 7 · Draw 1", "url": url}
    assert ann.page_data("game", url)["id"] == newer["id"]


def test_the_table_points_to_the_last_result_until_another_game_begins(account):
    api = account("ann")
    untouched = api.new_game()
    won = api.play(api.new_game(deck=EASY), *EASY_WIN)
    assert api.page_data("last-game") == {"id": won["id"], "status": "won"}
    api.play(untouched, "D")
    assert api.page_data("last-game") is None


def test_a_new_deal_keeps_the_place_of_the_game_that_it_replaced(account, clock):
    ann = account("ann")
    ann.play(ann.new_game(), "D")
    clock.shift(1)
    fresh = ann.new_game(replaces=ann.new_game()["id"])
    assert ann.page_data("game")["id"] == fresh["id"]


def test_a_program_does_not_take_over_its_owners_table(account, new_api):
    ann = account("ann")
    own, program = ann.play(ann.new_game(), "D"), new_api(ann.player)
    program.play(program.new_game(), "D")
    assert ann.page_data("game")["id"] == own["id"]
