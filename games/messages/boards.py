from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.boards.base import Period
from games.messages.clubs import Slug


class PageQuery(Struct):
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class GroupQuery(PageQuery, kw_only=True):
    club: Annotated[Slug, Meta(description="Ranks among the members of one of your clubs")] = ""
    following: Annotated[bool, Meta(description="Ranks you among those that you follow")] = False


class BoardQuery(GroupQuery):
    via_api: Annotated[bool, Meta(description="false ranks without programs")] = True


class DailyBoardQuery(BoardQuery):
    draw: Literal[1, 3] = 1


class ScoresQuery(DailyBoardQuery):
    scoring: Literal["standard", "vegas"] = "standard"
    period: Period = "all"


class RatingsQuery(BoardQuery):
    provisional: Annotated[bool, Meta(description="false ranks without provisional ratings")] = True
    idle: Annotated[bool, Meta(description="false ranks without those idle for 30 days")] = True


class LadderQuery(RatingsQuery):
    draw: Literal[1, 3] = 1


class EmbedQuery(Struct):
    day: str = "today"
    rows: Annotated[int, Meta(ge=1, le=50)] = 10
    theme: Literal["light", "dark", "auto"] = "light"


class LiveBoardQuery(Struct):
    via_api: bool = True
    rows: Literal[0, 10, 50] = 10  # few choices, since each is a frame to encode at every change
    html: bool = False
