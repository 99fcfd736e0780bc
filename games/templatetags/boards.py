"""A leaderboard's cells."""

from django import template

from games.boards.base import Column
from games.models import Standing

register = template.Library()


@register.filter
def cell(standing: Standing, column: Column) -> object:
    return column.value(standing)
