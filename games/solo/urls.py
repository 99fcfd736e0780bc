from django.urls import path

from games.solo import api, views

page_routes = [
    path("", views.home, name="play"),
    path("sheet/", views.home, name="sheet"),
    path("deals/<slug:name>/", views.deal, name="deal"),
    path("deals/<path:name>", views.deal),  # with whatever a chat has added or cut
]
api_routes = [
    path("games/", api.Games.as_view()),
]
