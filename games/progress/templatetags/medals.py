from datetime import date

from django import template

from games.progress.rules.medals import MEDAL_NAMES, Medal, MonthTally
from games.progress.rules.pictures import picture_url

register = template.Library()
register.filter(picture_url)


@register.filter
def medal_name(medal: Medal) -> str:
    return str(MEDAL_NAMES[medal])


@register.inclusion_tag("progress/month_medal.html")
def month_medal(month: date, days_won: int) -> dict[str, object]:
    """The month's four medals, with those earned lit."""
    return {"tally": MonthTally(month, days_won)}
