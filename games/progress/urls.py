from django.urls import path

from games.progress import api, views

page_routes = [path("trophies/", views.trophies, name="trophies")]
api_routes = [
    path("trophies/", api.Trophies.as_view()),
    path("trophies/news/", api.PracticeNews.as_view()),
    path("games/<slug:game_id>/news/", api.News.as_view()),
]
