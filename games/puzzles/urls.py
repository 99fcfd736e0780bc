from django.urls import path

from games.puzzles import views

page_routes = [
    path("puzzles/", views.home, name="puzzles"),
    path("puzzles/next/", views.next_puzzle, name="puzzle-next"),
    path("puzzles/streak/", views.streak, name="puzzle-streak"),
    path("puzzles/retry/", views.retry, name="puzzle-retry"),
    path("puzzles/daily/", views.daily, name="puzzle-daily"),
    path("puzzles/<slug:puzzle_id>/", views.shared, name="puzzle"),
]
