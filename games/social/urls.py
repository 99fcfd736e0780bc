from django.urls import path

from games.social import api, views
from games.social.sockets import PlayerSocket

page_routes = [
    path("friends/", views.friends, name="friends"),
    path("notifications/", views.notifications, name="notifications"),
]
api_routes = [
    path("following/", api.Following.as_view()),
    path("following/<str:name>/", api.Follow.as_view()),
    path("blocked/", api.Blocked.as_view()),
    path("blocked/<str:name>/", api.Block.as_view()),
    path("notifications/", api.Notifications.as_view()),
    path("notifications/read/", api.Read.as_view()),
]
socket_routes = [
    path("ws/me/", PlayerSocket.as_asgi()),  # type: ignore[arg-type]
]
