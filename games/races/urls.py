from django.urls import path

from games.races.api import invitations, quick_match, races
from games.races.sockets.quick_match import QuickMatchSocket
from games.races.sockets.race import RaceSocket
from games.races.views import pages

page_routes = [
    path("race/", pages.hub, name="races"),
    path("race/<slug:code>/", pages.race, name="race"),
    path("race/<slug:code>/replay/", pages.replay, name="race_replay"),
    path("challenge/<slug:game_id>/", pages.challenge, name="challenge"),
]
api_routes = [
    path("quick-match/", quick_match.QuickMatch.as_view()),
    path("races/", races.Races.as_view()),
    path("races/<slug:code>/", races.OneRace.as_view()),
    path("races/<slug:code>/join/", races.Join.as_view()),
    path("races/<slug:code>/ready/", races.Ready.as_view()),
    path("races/<slug:code>/leave/", races.Leave.as_view()),
    path("races/<slug:code>/options/", races.Options.as_view()),
    path("races/<slug:code>/remove/", races.Remove.as_view()),
    path("races/<slug:code>/start/", races.Start.as_view()),
    path("races/<slug:code>/react/", races.React.as_view()),
    path("races/<slug:code>/rematch/", races.Rematch.as_view()),
    path("invitations/", invitations.Invitations.as_view()),
]
socket_routes = [
    path("ws/races/<slug:code>/", RaceSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/quick-match/", QuickMatchSocket.as_asgi()),  # type: ignore[arg-type]
]
