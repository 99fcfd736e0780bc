from django.urls import path

from games.events import api, views
from games.events.sockets.event import EventSocket
from games.events.sockets.round import RoundSocket

_ROUND = "events/<slug:code>/rounds/<int:number>/"

page_routes = [
    path("events/", views.event_list, name="events"),
    path("events/new/", views.new_event, name="new_event"),
    path("events/<slug:code>/", views.event_page, name="event"),
    path("events/<slug:code>/edit/", views.edit_event, name="edit_event"),
    path("events/<slug:code>/standings/", views.standings_page, name="event_standings"),
    path("events/<slug:code>/rounds/<int:number>/", views.round_results, name="event_round"),
    path("events/<slug:code>/rounds/<int:number>/replay/", views.round_replay, name="event_replay"),
]
api_routes = [
    path("events/", api.Events.as_view()),
    path("events/<slug:code>/", api.OneEvent.as_view()),
    path("events/<slug:code>/cancel/", api.Cancel.as_view()),
    path("events/<slug:code>/stop/", api.Stop.as_view()),
    path("events/<slug:code>/join/", api.Join.as_view()),
    path("events/<slug:code>/leave/", api.Leave.as_view()),
    path("events/<slug:code>/wall/", api.Wall.as_view()),
    path("events/<slug:code>/removed/<int:entrant>/", api.Removal.as_view()),
    path("events/<slug:code>/standings/", api.StandingsTable.as_view()),
    path("events/<slug:code>/standings.csv", api.Spreadsheet.as_view(), name="event_csv"),
    path("events/<slug:code>/calendar.ics", api.Calendar.as_view(), name="event_ics"),
    path(_ROUND, api.RoundResults.as_view()),
    path(f"{_ROUND}games/", api.Games.as_view()),
    path(f"{_ROUND}voids/<int:entrant>/", api.Void.as_view()),
]
socket_routes = [
    path("ws/events/<slug:code>/", EventSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/events/<slug:code>/rounds/<int:number>/", RoundSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/walls/<slug:key>/", EventSocket.as_asgi()),  # type: ignore[arg-type]
]
