from django.urls import path

from games.puzzles import api
from games.puzzles.views import home, lessons, offline, playing

page_routes = [
    path("puzzles/", home.home, name="puzzles"),
    path("puzzles/next/", playing.next_puzzle, name="puzzle-next"),
    path("puzzles/streak/", playing.streak, name="puzzle-streak"),
    path("puzzles/retry/", playing.retry, name="puzzle-retry"),
    path("puzzles/daily/", playing.daily, name="puzzle-daily"),
    path("puzzles/offline/", offline.table),
    path("puzzles/positions.json", offline.positions, name="puzzle-positions"),
    path("puzzles/<slug:puzzle_id>/", playing.shared, name="puzzle"),
    path("lessons/", lessons.lessons, name="lessons"),
    path("lessons/first-game/", lessons.first_game, name="first-game"),
    path("lessons/<slug:slug>/", lessons.lesson, name="lesson"),
]
api_routes = [
    path("puzzles/", api.Puzzles.as_view()),
    path("puzzles/next/", api.Next.as_view()),
    path("puzzles/streak/", api.Streak.as_view()),
    path("puzzles/retry/", api.Retry.as_view()),
    path("puzzles/daily/", api.Daily.as_view()),
    path("puzzles/<slug:puzzle_id>/", api.OnePuzzle.as_view()),
    path("puzzles/<slug:puzzle_id>/attempts/", api.Attempts.as_view()),
    path("lessons/", api.Lessons.as_view()),
    path("lessons/<slug:slug>/done/", api.FinishedLesson.as_view()),
]
