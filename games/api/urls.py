from django.urls import path, re_path

from games.api import advice, dailies, games, guests, leaderboards, quick_match, races, reports

urlpatterns = [
    path("guests/", guests.Guests.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<slug:game_id>/", games.OneGame.as_view()),
    path("games/<slug:game_id>/moves/", games.Moves.as_view()),
    path("games/<slug:game_id>/hint/", advice.Hint.as_view()),
    path("games/<slug:game_id>/replay/", advice.Replay.as_view()),
    path("games/<slug:game_id>/review/", advice.Review.as_view()),
    path("games/<slug:game_id>/report/", reports.Report.as_view()),
    path("daily/<slug:day>/", dailies.Description.as_view()),
    path("daily/<slug:day>/games/", dailies.Games.as_view()),
    path("leaderboards/daily/<slug:day>/", leaderboards.Daily.as_view()),
    path("leaderboards/scores/", leaderboards.Scores.as_view()),
    path("leaderboards/streaks/", leaderboards.Streaks.as_view()),
    path("leaderboards/ratings/", leaderboards.Ratings.as_view()),
    path("quick-match/", quick_match.QuickMatch.as_view()),
    path("races/", races.Races.as_view()),
    path("races/<slug:code>/", races.OneRace.as_view()),
    path("races/<slug:code>/join/", races.Join.as_view()),
    path("races/<slug:code>/ready/", races.Ready.as_view()),
    path("races/<slug:code>/leave/", races.Leave.as_view()),
    path("races/<slug:code>/options/", races.Options.as_view()),
    path("races/<slug:code>/remove/", races.Remove.as_view()),
    path("races/<slug:code>/start/", races.Start.as_view()),
    path("races/<slug:code>/react/", races.React.as_view()),
    path("races/<slug:code>/rematch/", races.Rematch.as_view()),
    re_path(r"^players/(?P<name>[A-Za-z0-9_.-]+)/$", leaderboards.Player.as_view()),
]
