from django.urls import path

from games.overview import api
from games.overview.views import boards, clubs, embeds, places, profiles, together, walls
from games.rankings.tab import Tab, all_tabs


def _path_of(tab: Tab) -> str:
    return f"leaderboards/{tab.slug}/" + ("<slug:day>/" if tab.is_daily else "")


page_routes = [
    path("leaderboards/", boards.board, {"slug": "daily"}, name="daily_board"),
    *(
        path(_path_of(tab), boards.board, {"slug": slug}, name=f"{slug}_board")
        for slug, tab in all_tabs().items()
    ),
    path("embed/<slug:slug>/", embeds.board, name="embed"),
    path("race/<slug:code>/wall/", walls.race_wall, name="race_wall"),
    path("clubs/<slug:slug>/", clubs.club, name="club"),
    path("events/<slug:code>/wall/", walls.event_wall, name="event_wall"),
    path("walls/<slug:key>/", walls.shared_wall, name="shared_wall"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("improve/", places.improve, name="improve"),
    path("together/", together.together, name="together"),
    path("together/now/", together.now),
    path("race/", together.together, name="races"),
    path("me/", places.me, name="me"),
    path("me/games/", profiles.own_profile, name="own_profile"),
    path("accounts/download/", profiles.download, name="download"),
]
api_routes = [
    *(path(_path_of(tab), api.board_view_of(tab).as_view()) for tab in all_tabs().values()),
    path("players/<str:name>/", api.Player.as_view()),
    path("players/<str:name>/games/", api.PlayerGames.as_view(), name="player_games"),
]
