from django import template
from django.utils.translation import gettext

from games.solver.coach.judging.themes import Theme

register = template.Library()


@register.inclusion_tag("coach/lesson.html")
def lesson(can_play_lines: bool = False) -> dict[str, object]:
    """The empty panel in which static/js/coach/lesson.js explains a mistake."""
    themes = {
        theme.value: {"name": gettext(theme.label), "tip": gettext(theme.description)}
        for theme in Theme
    }
    return {"themes": themes, "can_play_lines": can_play_lines}
