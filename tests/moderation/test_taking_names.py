"""Taking a name away, giving it back, and the reports that lead to that."""

from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from accounts import naming
from accounts.models import Player, named
from games.common import broadcast
from games.models import Flag, NameReport, Race, Ruling, Standing
from games.races.services.seats import race_topic
from games.rankings.board import board_topic
from tests.accounts.forms import can_log_in
from tests.client import PASSWORD
from tests.factories import ranked_game
from tests.races.racing import room

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def root(account):
    return account("root", is_staff=True, is_superuser=True)


@pytest.fixture
def rude(account):
    player = account("Rude")
    account("bob").post("players/rude/report/", {"note": "That name"})
    return player


def act(operator, action, *records):
    """What the operator is told."""
    page = f"/admin/{records[0]._meta.app_label}/{records[0]._meta.model_name}/"
    fields = {"action": action, "_selected_action": [each.pk for each in records], "reason": "Why"}
    return [
        str(each) for each in operator.client.post(page, fields, follow=True).context["messages"]
    ]


def now(api):
    return Player.objects.get(pk=api.player.pk)


def rulings():
    return list(Ruling.objects.order_by("pk").values_list("action", "player_name", "operator_name"))


@pytest.mark.parametrize("by_ruling", [False, True])
def test_a_name_can_be_given_back(root, rude, by_ruling):
    told = act(root, "rename", NameReport.objects.get())
    assert told == [f"Took the name Rude away. The player is now called {now(rude)}."]
    assert "none to take away" in act(root, "rename", rude.player)[0]
    subject = Ruling.objects.get() if by_ruling else rude.player
    assert act(root, "restore_name", subject) == ["The player is called Rude again."]
    assert (now(rude).username, can_log_in("Rude")) == ("Rude", True)
    assert rulings() == [("rename", "Rude", "root"), ("restore name", "Rude", "root")]
    assert [each["kind"] for each in rude.get("notifications/").json()["results"]] == [
        "name_restored"
    ]
    naming.rename(now(rude), "RUDE")  # which is no longer barred
    assert "no name to give back" in act(root, "restore_name", subject)[0]
    assert len(rulings()) == 2


def test_giving_a_name_back_leaves_one_that_was_chosen_since(root, rude):
    act(root, "rename", rude.player)
    naming.rename(now(rude), "Polite")
    assert act(root, "restore_name", rude.player) == [
        "Polite has chosen that name since, and keeps it. They can go back to Rude at once."
    ]
    naming.rename(now(rude), "Rude")


def test_a_name_stays_barred_and_restorable_after_many_others(root, rude, clock):
    act(root, "rename", rude.player)
    for letter in "abcdefghjknp":
        naming.rename(now(rude), f"name-{letter}")
        clock.shift(timedelta(days=30))
    with pytest.raises(ValidationError, match="taken that name away"):
        naming.rename(now(rude), "Rude")


def test_a_name_is_taken_from_a_player_who_has_left_it(root, rude, account, clock):
    naming.rename(now(rude), "Polite")
    account("cat").post("players/polite/report/", {"note": "This one too"})
    assert act(root, "rename", NameReport.objects.get(name="Rude")) == [
        "Took the name Rude away. The player had changed to Polite, and keeps that, "
        "but cannot go back."
    ]
    assert rulings() == [("rename", "Rude", "root")]
    assert NameReport.objects.get().name == "Polite"
    clock.shift(timedelta(days=30))
    with pytest.raises(ValidationError, match="taken that name away"):
        naming.rename(now(rude), "Rude")


@pytest.mark.parametrize("disguise", ["RUDE", "Rudе"])  # noqa: RUF001
def test_a_look_alike_of_the_reported_name_is_taken_too(root, rude, disguise):
    naming.rename(now(rude), disguise)
    act(root, "rename", NameReport.objects.get())
    assert now(rude).username.startswith("Player ")
    act(root, "restore_name", Ruling.objects.get())
    assert now(rude).username == disguise


def test_several_reports_of_one_name_make_one_ruling(root, rude, account):
    account("cat").post("players/rude/report/", {"note": ""})
    assert len(act(root, "rename", *NameReport.objects.all())) == 1
    assert (len(rulings()), NameReport.objects.count()) == (1, 0)


def test_only_those_who_may_take_a_name_give_it_back(root, account):
    moderator, staff = account("mo", is_staff=True), account("sam", is_staff=True)
    permissions = moderator.player.user_permissions
    permissions.set(permissions.model.objects.filter(codename="view_ruling"))
    act(root, "rename", staff.player)
    act(moderator, "restore_name", Ruling.objects.get())
    permissions.add(permissions.model.objects.get(codename="change_player"))
    act(moderator, "restore_name", Ruling.objects.get())
    assert now(staff).username.startswith("Player ")


def test_a_ruling_that_changes_nothing_says_so(root, rude):
    assert act(root, "lift_ban", rude.player) == ["Rude is not banned."]
    act(root, "ban", rude.player)
    assert act(root, "ban", rude.player) == ["Rude is banned already."]
    assert "no name to give back" in act(root, "restore_name", Ruling.objects.get())[0]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["taken away", "edited", "chosen"])
def test_open_boards_and_rooms_hear_of_the_change(root, rude, easy_deals, way):
    rude.win_daily()
    race = Race.objects.get(code=room(root, rude))
    board = Standing.objects.filter(board__startswith="daily").first().board
    topics, heard = {board_topic(board), race_topic(race.pk)}, set()
    listeners = {topic: partial(heard.add, topic) for topic in topics}
    for each in listeners.items():
        broadcast.subscribe(*each)
    try:
        if way == "edited":
            root.client.post(f"/admin/accounts/player/{rude.player.pk}/change/", {"username": "Al"})
        elif way == "chosen":
            naming.rename(now(rude), "Polite")
        else:
            act(root, "rename", rude.player)
    finally:
        for each in listeners.items():
            broadcast.unsubscribe(*each)
    assert heard == topics


def test_reports_outlive_their_reporters(root, rude, account):
    game = rude.win_daily()
    for name in ("cat", "dan"):
        reporter = account(name)
        reporter.post("players/rude/report/", {"note": f"From {name[0]}"})
        reporter.post(f"games/{game['id']}/report/", {"note": f"From {name[0]}"})
        reporter.client.post("/accounts/delete/", {"password": PASSWORD})
        assert not named(name)
    for queue in ("namereport", "flag"):
        page = root.client.get(f"/admin/games/{queue}/").text
        assert ("From c" in page, "From d" in page) == (True, True)


@pytest.mark.slow
def test_stored_evidence_loses_the_name_that_it_held(transactional_db):
    game = ranked_game(Player.objects.create_user("ann"))
    clues = {
        "copy": "Rude Word played them first: Daily, draw 1, won after 99 moves and 1:02",
        "fed": "Race AB3D: Rude Word lost after 0 moves and 0:03",
    }
    for cause, text in clues.items():
        Flag.objects.create(game=game, cause=cause, evidence=[[text, game.public_id, 0]])
    try:
        call_command("migrate", "games", "0016_export_order_and_tries", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert [flag.clues for flag in Flag.objects.order_by("cause")] == [
        [("Played first here: Daily, draw 1, won after 99 moves and 1:02", game.public_id, 0)],
        [("Race AB3D: the rival lost after 0 moves and 0:03", game.public_id, 0)],
    ]
