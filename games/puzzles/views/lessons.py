"""The lessons' pages: the list, a lesson on the board, and the first real game."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from msgspec import to_builtins

from games.common.pages import page
from games.engine import CARDS, Numbering
from games.engine.cards import show
from games.engine.errors import Phrase
from games.models import Kind
from games.models.mode import mode_of
from games.play.schemas.games import rules_view
from games.play.views import table_page
from games.puzzles.queries.lessons import has_won_a_game, lesson_with_slug, progress_of
from games.puzzles.rules.lessons import course
from games.puzzles.rules.lessons.lesson import Aim, Exercise
from games.puzzles.schemas import position_view


@page
def lessons(request: HttpRequest) -> HttpResponse:
    progress, has_won = progress_of(request.user.pk), has_won_a_game(request.user.pk)
    context = {
        "basics": course.BASICS,
        "strategy": course.STRATEGY,
        "progress": progress,
        "has_won": has_won,
        "is_first_game_next": progress.next is course.STRATEGY[0] and not has_won,
    }
    return render(request, "puzzles/lessons.html", context)


@page
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    found = lesson_with_slug(slug)
    leads_to_a_game = found is course.BASICS[-1]
    context = {
        "lesson": found,
        "following": course.lesson_after(found),
        "leads_to_a_game": leads_to_a_game,
        "page": {
            "slug": slug,
            "is_done": slug in progress_of(request.user.pk).done,
            "exercises": list(map(_exercise_view, found.exercises)),
        },
    }
    return render(request, "puzzles/lesson.html", context)


@page
def first_game(request: HttpRequest) -> HttpResponse:
    """A solo game, which the page's script starts or resumes as it does from a deal's link."""
    deal = {"number": str(course.FIRST_DEAL), "numbering": Numbering.KLONDIKE, "or_resume": True}
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "link": to_builtins(rules_view(course.FIRST_RULES)) | deal,
        "other_games": None,  # a newcomer's is the one that the home page dealt unasked
        "following": course.STRATEGY[0],
    }
    return table_page(request, "puzzles/first_game.html", None, context)


def _exercise_view(exercise: Exercise) -> dict[str, object]:
    """An `Exercise` of js/puzzles/lesson-judge.js."""
    board = to_builtins(position_view(exercise.board))
    for column, card in zip(board["tableau"], exercise.turns_up, strict=False):
        column["under"] = card
    task, goal = list(exercise.task), []
    if exercise.aim is Aim.PLAY:
        goal.append(task.pop())
    named = {value for each in exercise.task for value in each.params.values()}
    return {
        "board": board,
        "rules": to_builtins(rules_view(exercise.rules)),
        "aim": exercise.aim,
        "solution": list(map(str, exercise.solution)),
        "card_moves": exercise.card_moves,
        "is_guided": exercise.is_guided,
        "stock_row": exercise.stock_row,
        "goal": _in_words(goal),
        "task": _in_words(task),
        "named": [card for card in CARDS if show(card) in named],
        "praise": _in_words(exercise.praise),
        "traps": {move: _in_words([reason]) for move, reason in exercise.traps.items()},
    }


def _in_words(sentences: Iterable[Phrase]) -> str:
    return " ".join(sentence.words(gettext) for sentence in sentences)
