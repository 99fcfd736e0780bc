from django.urls import path

from games.ladder import api, views

page_routes = [
    path("ladder/", views.ladder, name="ladder"),
    path("ladder/play/", views.ladder_table, name="ladder_table"),
]
api_routes = [
    path("ladder/", api.Ladder.as_view()),
    path("ladder/games/", api.Games.as_view()),
]
