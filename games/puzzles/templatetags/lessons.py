from django import template

from games.engine.cards import show
from games.puzzles.rules.lessons.course import STRATEGY
from games.puzzles.rules.lessons.sentences import Teaches

register = template.Library()
register.filter("card", show)


@register.inclusion_tag("puzzles/tips.html")
def lesson_tips() -> dict[str, object]:
    """What the lessons on strategy teach, in their own words, each with a link to its lesson."""
    return {"lessons": STRATEGY, "first_habits": [Teaches.TURN_FIRST, Teaches.DEEPEST]}
