import pytest

from accounts.models import Player
from games.models import Club, Entrant, Event, Membership
from tests.client import Api
from tests.decks import EASY
from tests.events.organising import event, new_club, new_event, ok, plan, start, table, wait

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")

FORM = {
    "name": "Evening open",
    "format": "tournament",
    "starts_at_0": "2026-06-10",
    "starts_at_1": "18:00",
    "time_zone": "UTC",
    "round_count": 1,
    "repeat": 1,
    "seconds": 600,
    "break_seconds": 30,
    "days": 1,
    "draw": 3,
    "scoring": "vegas",
    "difficulty": "easy",
    "allows_programs": "on",
}


@pytest.fixture
def root(account):
    return account("root", is_staff=True, is_superuser=True).client


def act(client, model, action, row):
    path = f"/admin/games/{model}/"
    return client.post(path, {"action": action, "_selected_action": row.pk}, follow=True)


def test_an_operator_schedules_a_public_tournament_that_repeats(clock, root, api):
    assert "has passed" in root.post("/admin/games/event/add/", FORM | {"starts_at_1": "9:00"}).text
    assert root.post("/admin/games/event/add/", FORM).status_code == 302
    first, operator = Event.objects.get(), Api(Player.objects.get(username="root"))
    change = f"/admin/games/event/{first.pk}/change/"
    assert root.post(change, FORM | {"name": "Evening cup"}).status_code == 302
    assert (
        operator.put(
            f"events/{first.code}/", plan(6 * 3600, name="Evening cup", draw=3, scoring="vegas")
        ).status_code
        == 200
    )
    assert "Evening cup" in Api().client.get("/race/").text
    ok(api.post(f"events/{first.code}/join/"))
    wait(clock, 6 * 3600)
    assert start(api, first.code)["rules"] == {"draw": 3, "scoring": "vegas", "max_recycles": 2}
    assert EASY[:8] not in root.get(change).text
    assert root.post(change, FORM).status_code == 403

    listed = ok(Api().get("events/"))["results"]
    assert [each["starts_at"] for each in listed] == [
        "2026-06-10T18:00:00Z",
        "2026-06-11T18:00:00Z",
    ]
    assert "has started" in act(root, "event", "cancel", first).text
    act(root, "event", "cancel", Event.objects.latest("pk"))
    assert event(api, listed[1]["code"])["status"] == "cancelled"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, True),
        ({"format": "league"}, False),
        ({"format": "league", "allows_guests": True}, True),
    ],
)
def test_a_public_event_has_the_same_defaults_as_any(root, changes, expected):
    blank = root.get("/admin/games/event/add/").context["adminform"].form
    assert (blank["allows_programs"].value(), blank["allows_guests"].value()) == (False, None)
    root.post("/admin/games/event/add/", FORM | {"allows_programs": ""} | changes)
    made = Event.objects.get()
    assert (made.allows_programs, made.allows_guests) == (False, expected)
    assert f'value="{expected}" selected' in root.get(f"/admin/games/event/{made.pk}/change/").text


def test_an_operator_looks_after_clubs_and_entrants(root, account):
    boss, ann = account("boss"), account("ann")
    club = new_club(boss, ann)
    code = new_event(boss, ann, club=club["slug"])
    start(ann, code)
    ok(ann.put("following/boss/"))
    ok(boss.put(f"events/{code}/rounds/1/voids/{Entrant.objects.get().pk}/", {"reason": "Helped"}))
    for model in (
        "club",
        "membership",
        "event",
        "entrant",
        "annulment",
        "relation",
        "notification",
    ):
        listing = root.get(f"/admin/games/{model}/")
        page = root.get(f"/admin/games/{model}/{listing.context['cl'].result_list[0].pk}/change/")
        assert (page.status_code, club["invite"] in page.text) == (200, False)
    games = root.get(f"/admin/games/game/?round__id__exact={ann.player.games.get().round_id}")
    assert len(games.context["cl"].result_list) == 1
    assert root.get("/admin/games/game/?round__deck__startswith=A").status_code == 400

    act(root, "entrant", "remove", Entrant.objects.get())
    assert table(boss, code) == []
    act(root, "membership", "make_owner", Membership.objects.get(player=ann.player))
    assert ok(boss.get(f"clubs/{club['slug']}/"))["owner"] == "ann"
    root.post(f"/admin/games/club/{Club.objects.get().pk}/delete/", {"post": "yes"})
    assert (Club.objects.count(), ann.player.games.count()) == (0, 1)
