from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from games.progress.queries.trophies import Trophies
from games.progress.rules.news import News, NewsKind
from games.progress.rules.pictures import picture_url
from games.progress.rules.trophies import Trophy

Picture = Annotated[str, Meta(description="The URL of an SVG symbol, for `<use href>`")]


class LookView(Struct):
    kind: Literal["back", "felt"]
    key: str
    name: str


class EarnedTrophyView(Struct):
    """What anyone may see."""

    key: str
    name: str
    description: str
    picture: Picture
    earned_at: datetime | None


class TrophyView(EarnedTrophyView):
    game: Annotated[str, Meta(description="The id of the game that earned it, if one did")] | None
    progress: int
    goal: Annotated[int, Meta(description="1 for a feat, which one game achieves")]
    unlocks: list[LookView]


class TrophyListView(Struct):
    results: list[TrophyView]
    next: str | None = None


class NewsItemView(Struct):
    kind: NewsKind
    key: str
    text: str
    detail: str
    picture: Picture


class NewsView(Struct):
    news: list[NewsItemView]


def earned_trophy_view(trophy: Trophy, earned_at: datetime | None) -> EarnedTrophyView:
    name, description = str(trophy.name), str(trophy.description)
    return EarnedTrophyView(trophy.key, name, description, picture_url(trophy.key), earned_at)


def trophy_list_view(trophies: Trophies) -> TrophyListView:
    earned = [_trophy_view(each, each.goal, at, game) for each, at, game in trophies.earned]
    return TrophyListView(earned + [_trophy_view(*each) for each in trophies.to_earn])


def _trophy_view(
    trophy: Trophy, progress: int, earned_at: datetime | None = None, game: str | None = None
) -> TrophyView:
    return TrophyView(
        **asdict(earned_trophy_view(trophy, earned_at)),
        game=game,
        progress=progress,
        goal=trophy.goal,
        unlocks=[LookView(look.kind, look.key, str(look.label)) for look in trophy.unlocks],
    )


def news_view(news: list[News]) -> NewsView:
    return NewsView(
        [
            NewsItemView(kind, key, text, detail, picture_url(symbol))
            for kind, key, text, detail, symbol in news
        ]
    )
