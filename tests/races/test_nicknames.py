from games.models import Seat
from tests.client import refusal
from tests.races.racing import column, look, room

INVISIBLE = ["\u200d", "\u200d \u200d", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u034f", "\u200b"]


def test_a_name_with_nothing_to_see_counts_as_none(api):
    code = room(api)
    answers = [api.post(f"races/{code}/join/", {"name": name}).json() for name in INVISIBLE]
    assert [column(race, "name") for race in answers] == [[("Guest 1",)]] * len(INVISIBLE)
    Seat.objects.update(nickname="\u200d")  # as release 0.1.0 stored it
    assert column(look(code), "name") == [("Guest",)]


def test_invisible_characters_make_no_new_name_but_may_join_emoji(account, api):
    join = f"races/{room(account('ann'))}/join/"
    assert refusal(api.post(join, {"name": "a\u200dnn\u3164"})) == (400, "malformed")
    pilot = "👩\u200d✈\ufe0f"
    assert column(api.post(join, {"name": pilot}).json(), "name")[1] == (pilot,)
