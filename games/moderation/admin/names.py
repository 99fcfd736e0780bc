"""Admin actions that take a name away or give it back, for three of the admin's lists."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from games.common.admin.base import rule_on
from games.moderation.services.rulings import give_name_back, take_name_away


class PlayerName(NamedTuple):
    player: Player
    name: str = ""  # by default, the present one or the last that was taken away

    def __str__(self) -> str:
        is_former = self.name not in ("", self.player.username)
        return f"{self.name}, now called {self.player}" if is_former else self.player.username


def take_away(request: HttpRequest, names: Iterable[PlayerName]) -> HttpResponse | None:
    return rule_on(
        request,
        "Take names away",
        dict.fromkeys(names),
        lambda each, operator, reason: take_name_away(each.player, operator, reason, each.name),
        "A player who still has the name is told, and is called Player and a number until they "
        "choose another. One who has changed it cannot go back to it.",
    )


def give_back(request: HttpRequest, names: Iterable[PlayerName]) -> HttpResponse | None:
    return rule_on(
        request,
        "Give names back",
        dict.fromkeys(names),
        lambda each, operator, reason: give_name_back(each.player, operator, reason, each.name),
        "A player who has chosen another name since keeps that, and may change back at once.",
    )
