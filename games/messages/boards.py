from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.models.standing import Period


class BoardQuery(Struct):
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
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


class LiveBoardQuery(Struct):
    via_api: bool = True
    rows: Literal[0, 10, 50] = 10  # few choices, since each is a frame to encode at every change
    html: bool = False
