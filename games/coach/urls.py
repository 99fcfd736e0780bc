from django.urls import path

from games.coach import api, views

page_routes = [
    path("mistakes/", views.mistakes, name="mistakes"),
    path("mistakes/<slug:game_id>/<int:seq>/", views.mistake, name="mistake"),
]
api_routes = [
    path("games/<slug:game_id>/hint/", api.Hint.as_view()),
    path("games/<slug:game_id>/advice/", api.Advice.as_view()),
    path("games/<slug:game_id>/analysis/", api.Analysis.as_view()),
    path("games/<slug:game_id>/mistakes/<int:seq>/", api.Answer.as_view()),
    path("games/<slug:game_id>/review/", api.Review.as_view()),
]
