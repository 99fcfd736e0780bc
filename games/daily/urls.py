from django.urls import path, re_path

from games.daily import api
from games.daily.sockets import DailyBoardSocket
from games.daily.views import pages

page_routes = [
    path("daily/", pages.daily, name="daily"),
    path("daily/<slug:day>/", pages.daily, name="daily"),
    path("daily/<slug:day>/play/", pages.daily_table, name="daily_table"),
]
api_routes = [
    path("daily/<slug:day>/", api.Description.as_view()),
    path("daily/<slug:day>/games/", api.Games.as_view()),
]
socket_routes = [
    re_path(r"^ws/leaderboards/daily/(?P<day>[\w-]+)/(?P<draw>[13])/$", DailyBoardSocket.as_asgi()),  # type: ignore[arg-type]
]
