from django.urls import path
from django.views.generic import TemplateView

from games.play import api, views
from games.play.sockets import GameSocket

page_routes = [
    path("guest/", views.become_guest),
    path("games/<slug:game_id>/", views.one_game, name="game"),
    path("games/<slug:game_id>/resign/", views.resign, name="resign"),
    path("replays/<slug:game_id>/", views.replay, name="replay"),
    path("rules/", TemplateView.as_view(template_name="play/rules.html"), name="rules"),
]
api_routes = [
    path("guests/", api.Guests.as_view()),
    path("games/<slug:game_id>/", api.OneGame.as_view()),
    path("games/<slug:game_id>/moves/", api.Moves.as_view()),
    path("games/<slug:game_id>/replay/", api.Replay.as_view()),
    path("deals/", api.Deals.as_view()),
]
socket_routes = [
    path("ws/games/<slug:game_id>/", GameSocket.as_asgi()),  # type: ignore[arg-type]
]
