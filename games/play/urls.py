from django.urls import path
from django.views.generic import TemplateView

from games.play.api import deals, games
from games.play.api.guests import Guests
from games.play.sockets import GameSocket
from games.play.views import guests, replays, table

page_routes = [
    path("guest/", guests.become_guest),
    path("games/<slug:game_id>/", table.one_game, name="game"),
    path("games/<slug:game_id>/resign/", table.resign, name="resign"),
    path("replays/<slug:game_id>/", replays.replay, name="replay"),
    path("rules/", TemplateView.as_view(template_name="play/rules.html"), name="rules"),
]
api_routes = [
    path("guests/", Guests.as_view()),
    path("games/<slug:game_id>/", games.OneGame.as_view()),
    path("games/<slug:game_id>/moves/", games.Moves.as_view()),
    path("games/<slug:game_id>/replay/", games.Replay.as_view()),
    path("deals/", deals.Deals.as_view()),
]
socket_routes = [
    path("ws/games/<slug:game_id>/", GameSocket.as_asgi()),  # type: ignore[arg-type]
]
