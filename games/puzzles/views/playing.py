"""The five ways to play. They share one page, whose script reads the address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext

from games.common.pages import page
from games.engine import MalformedError
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.rules.themes import PuzzleTheme
from games.puzzles.schemas import NextPuzzleRequest


@page
def next_puzzle(request: HttpRequest) -> HttpResponse:
    try:
        theme = NextPuzzleRequest(request.GET.get("theme", "").lower()).wanted_theme()
    except MalformedError:
        return _missing(request, PuzzleReason.NO_SUCH_THEME)
    if theme is None:
        return _table(request, puzzle_context(gettext("Puzzles")))
    title = gettext("Puzzles: %(theme)s") % {"theme": gettext(theme.label)}
    return _table(request, puzzle_context(title))


@page
def streak(request: HttpRequest) -> HttpResponse:
    return _table(request, puzzle_context(gettext("Puzzle streak")))


@page
def retry(request: HttpRequest) -> HttpResponse:
    return _table(request, puzzle_context(gettext("Puzzles that you missed")))


@page
def daily(request: HttpRequest) -> HttpResponse:
    preview = {"preview": gettext("Today's Klondike puzzle")}
    return _table(request, puzzle_context(gettext("Today's puzzle")) | preview)


@page
def shared(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if (puzzle := catalogue().get(puzzle_id)) is None:
        return _missing(request, PuzzleReason.NO_SUCH_PUZZLE)
    context = puzzle_context(gettext("Puzzle"))
    return _table(request, context | {"preview": _preview_of(puzzle)})


def puzzle_context(title: str) -> dict[str, object]:
    """What templates/puzzles/puzzle.html needs. None of it depends on who is asking."""
    themes = {
        each.value: {"name": gettext(each.label), "tip": gettext(each.description)}
        for each in PuzzleTheme
    }
    return {
        "title": title,
        "preview": gettext("Klondike puzzles"),
        "summary": gettext("Two minutes of Klondike with no luck in it. No sign-up is needed."),
        "themes": themes,
    }


def _preview_of(puzzle: Puzzle) -> str:
    """The goal alone, since a theme would hint at the solution."""
    if (count := puzzle.card_moves) is None:
        return gettext("A Klondike puzzle: can you win from here?")
    return ngettext(
        "A Klondike puzzle: can you turn over a card in %(count)s move?",
        "A Klondike puzzle: can you turn over a card in %(count)s moves?",
        count,
    ) % {"count": count}


def _table(request: HttpRequest, context: dict[str, object]) -> HttpResponse:
    return render(request, "puzzles/puzzle.html", context)


def _missing(request: HttpRequest, reason: PuzzleReason) -> HttpResponse:
    context = {"title": gettext("No such page"), "message": gettext(reason), "back": "puzzles"}
    return render(request, "error.html", context, status=404)
