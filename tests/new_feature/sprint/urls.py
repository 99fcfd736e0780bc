from django.urls import path
from games.sprint import api, views

page_routes = [path("sprint/", views.home)]
api_routes = [path("sprints/", api.Sprints.as_view())]
