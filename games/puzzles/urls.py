from django.urls import path

from games.puzzles import api, views

page_routes = [
    path("puzzles/", views.home, name="puzzles"),
    path("puzzles/next/", views.next_puzzle, name="puzzle-next"),
    path("puzzles/streak/", views.streak, name="puzzle-streak"),
    path("puzzles/retry/", views.retry, name="puzzle-retry"),
    path("puzzles/daily/", views.daily, name="puzzle-daily"),
    path("puzzles/<slug:puzzle_id>/", views.shared, name="puzzle"),
]
api_routes = [
    path("puzzles/", api.Puzzles.as_view()),
    path("puzzles/next/", api.Next.as_view()),
    path("puzzles/streak/", api.Streak.as_view()),
    path("puzzles/retry/", api.Retry.as_view()),
    path("puzzles/daily/", api.Daily.as_view()),
    path("puzzles/<slug:puzzle_id>/", api.OnePuzzle.as_view()),
    path("puzzles/<slug:puzzle_id>/attempts/", api.Attempts.as_view()),
]
