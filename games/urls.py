"""The pages and REST routes that the features declare."""

from django.urls import include, path

from games.common.features import declared

api_routes = declared("urls", "api_routes")
urlpatterns = [*declared("urls", "page_routes"), path("api/v1/", include(api_routes))]
