"""Today's activity, for the admin's front page."""

from django import template
from django.db.models import Count, Q, Sum

from accounts.models import Player
from games.engine import Status
from games.models import Flag, Game, Kind
from games.models.daily import start_of, today

register = template.Library()


@register.simple_tag
def todays_activity() -> dict[str, int]:
    midnight = start_of(today())
    games = Game.objects.filter(created_at__gte=midnight).aggregate(
        players=Count("player", distinct=True),
        begun=Count("pk", filter=Q(moves__gt=0)),
        won=Count("pk", filter=Q(status=Status.WON)),
        attempts=Count("pk", filter=Q(kind=Kind.DAILY, ranked=True)),
        entries=Sum("seq", default=0),
    )
    return {
        "Players": games["players"],
        "Games begun": games["begun"],
        "Games won": games["won"],
        "Moves in them": games["entries"],
        "Daily attempts": games["attempts"],
        "New accounts": Player.objects.filter(date_joined__gte=midnight, is_guest=False).count(),
        "Flags to review": Flag.objects.filter(is_open=True).count(),
    }
