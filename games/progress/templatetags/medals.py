from datetime import date

from django import template
from django.utils.translation import gettext_lazy

from games.progress.rules.medals import Medal, MonthTally

MEDAL_NAMES = {
    Medal.BRONZE: gettext_lazy("Bronze medal"),
    Medal.SILVER: gettext_lazy("Silver medal"),
    Medal.GOLD: gettext_lazy("Gold medal"),
    Medal.PERFECT: gettext_lazy("Perfect month"),
}

register = template.Library()


@register.filter
def medal_name(medal: Medal) -> str:
    return str(MEDAL_NAMES[medal])


@register.inclusion_tag("progress/month_medal.html")
def month_medal(month: date, days_won: int) -> dict[str, object]:
    """The month's four medals, with those earned lit."""
    return {"tally": MonthTally(month, days_won)}
