from datetime import timedelta

from accounts.models import Player
from accounts.services import create_guest
from games.play.services.clearing import clear_idle_guests
from tests.client import Api


def test_a_guest_is_cleared_only_once_nobody_would_miss_them(clock, new_api, account):
    looked, played, ann = new_api(), new_api(), account("ann")
    looked.new_game()
    played.play(played.new_game(), "D")

    def left_after(**time):
        clock.shift(timedelta(**time))
        clear_idle_guests()
        return set(Player.objects.all())

    assert left_after(days=29) == {looked.player, played.player, ann.player}
    assert left_after(days=1) == left_after(days=369) == {played.player, ann.player}
    assert left_after(days=1) == {ann.player}


def test_a_guest_who_keeps_visiting_is_kept_though_their_games_are_old(clock):
    guest = Api(create_guest())
    guest.play(guest.new_game(), "D", "R")
    for days in (300, 399):
        clock.shift(timedelta(days=days))
        clear_idle_guests()
        assert guest.client.get("/me/").status_code == 200
