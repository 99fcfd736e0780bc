from django.urls import path

from games.offline import api, views

page_routes = [
    path("offline/", views.table, name="offline"),
    path("offline/player/", views.player),
    path("service-worker.js", views.service_worker),
]
api_routes = [
    path("offline-games/", api.OfflineGames.as_view()),
]
