from django.urls import path
from django.views.generic import TemplateView

from games.views import daily, guests, leaderboards, mistakes, profiles, races, replays, table

urlpatterns = [
    path("", table.home, name="play"),
    path("sheet/", table.home, name="sheet"),
    path("guest/", guests.become_guest),
    path("games/<slug:game_id>/", table.one_game, name="game"),
    path("games/<slug:game_id>/resign/", table.resign, name="resign"),
    path("replays/<slug:game_id>/", replays.replay, name="replay"),
    path("mistakes/", mistakes.mistakes, name="mistakes"),
    path("mistakes/<slug:game_id>/<int:seq>/", mistakes.mistake, name="mistake"),
    path("daily/", daily.daily, name="daily"),
    path("daily/<slug:day>/", daily.daily, name="daily"),
    path("daily/<slug:day>/play/", table.daily_table, name="daily_table"),
    path("leaderboards/", leaderboards.daily, name="daily_board"),
    path("leaderboards/daily/<slug:day>/", leaderboards.daily, name="daily_board"),
    path("leaderboards/scores/", leaderboards.scores, name="scores_board"),
    path("leaderboards/streaks/", leaderboards.streaks, name="streaks_board"),
    path("leaderboards/ratings/", leaderboards.ratings, name="ratings_board"),
    path("race/", races.hub, name="races"),
    path("race/<slug:code>/", races.race, name="race"),
    path("race/<slug:code>/replay/", races.replay, name="race_replay"),
    path("challenge/<slug:game_id>/", races.challenge, name="challenge"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("me/", profiles.own_profile, name="own_profile"),
    path("accounts/download/", profiles.download, name="download"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
]
