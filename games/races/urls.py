from django.urls import path

from games.races import api, views
from games.races.sockets.quick_match import QuickMatchSocket
from games.races.sockets.race import RaceSocket
from games.races.sockets.table import TableSocket

page_routes = [
    path("race/<slug:code>/", views.race, name="race"),
    path("race/<slug:code>/replay/", views.replay, name="race_replay"),
    path("challenge/<slug:game_id>/", views.challenge, name="challenge"),
]
api_routes = [
    path("quick-match/", api.QuickMatch.as_view()),
    path("races/", api.Races.as_view()),
    path("races/<slug:code>/", api.OneRace.as_view()),
    path("races/<slug:code>/join/", api.Join.as_view()),
    path("races/<slug:code>/ready/", api.Ready.as_view()),
    path("races/<slug:code>/leave/", api.Leave.as_view()),
    path("races/<slug:code>/options/", api.Options.as_view()),
    path("races/<slug:code>/remove/", api.Remove.as_view()),
    path("races/<slug:code>/removed/", api.Removed.as_view()),
    path("races/<slug:code>/removed/<int:seat>/", api.Readmit.as_view()),
    path("races/<slug:code>/bots/", api.Bots.as_view()),
    path("races/<slug:code>/start/", api.Start.as_view()),
    path("races/<slug:code>/react/", api.React.as_view()),
    path("races/<slug:code>/rematch/", api.Rematch.as_view()),
    path("races/<slug:code>/table/", api.RaceTable.as_view()),
    path("races/<slug:code>/replay/", api.TableReplay.as_view()),
    path("invitations/", api.Invitations.as_view()),
]
socket_routes = [
    path("ws/races/<slug:code>/", RaceSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/races/<slug:code>/table/", TableSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/quick-match/", QuickMatchSocket.as_asgi()),  # type: ignore[arg-type]
]
