from typing import Annotated

from msgspec import Meta

from games.common.reading import if_invalid
from games.play.reasons import GameReason
from games.play.schemas.requests import Options


class OfflineGameRequest(Options, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[0-9A-Za-z-]{16,64}$", description="Random, and made once")]
    number: Annotated[
        int,
        Meta(ge=1, description="One of this site's numbered deals"),
        if_invalid(GameReason.BAD_NUMBER),
    ]
    log: Annotated[
        list[tuple[str, Annotated[int, Meta(ge=0, lt=2**31)]]],
        Meta(description="Each move, with the game's clock at it in ms"),
    ]
    age_ms: Annotated[int, Meta(description="How long ago the game ended")] = 0
    player: Annotated[int, Meta(description="For our pages: whose game it is")] | None = None
