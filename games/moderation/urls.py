from django.urls import path

from games.moderation import api, views

page_routes = [
    path("report/<slug:game_id>/", views.report, name="report"),
]
api_routes = [
    path("games/<slug:game_id>/report/", api.Report.as_view()),
    path("players/<str:name>/report/", api.NameReport.as_view()),
]
