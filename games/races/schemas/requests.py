from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.common.reading import Slug, if_invalid
from games.models.race import LONGEST_SECONDS, USUAL_SECONDS
from games.play.schemas.requests import GameId, Options
from games.races.reasons import RaceReason
from games.solver.verdicts import Difficulty

Nickname = Annotated[str, Meta(max_length=100, description="What a guest is called in this race")]


class RoomOptions(Options):
    seconds: Annotated[
        int,
        Meta(ge=1, le=LONGEST_SECONDS),
        if_invalid(RaceReason.BAD_SECONDS, most=LONGEST_SECONDS),
    ] = USUAL_SECONDS


class NewRaceRequest(RoomOptions):
    name: Nickname = ""
    against: Annotated[Literal["bot", "recording"] | None, if_invalid(RaceReason.BAD_AGAINST)] = (
        None
    )
    level: Annotated[Difficulty, if_invalid(RaceReason.BAD_LEVEL)] = Difficulty.MEDIUM
    game: GameId | None = None

    def __post_init__(self) -> None:
        if self.game and self.against != "recording":
            raise ValueError('A game goes with against: "recording"')


class JoinRequest(Struct, forbid_unknown_fields=True):
    name: Nickname = ""


class Readiness(Struct):
    ready: Annotated[bool, Meta(description="false while the player is not looking")] = True


class RemovalRequest(Struct):
    seat: Annotated[int, Meta(ge=1, lt=2**53)]


class ReactionRequest(Struct):
    reaction: Annotated[
        Literal["hello", "nice", "wow", "oops", "gg"], if_invalid(RaceReason.BAD_REACTION)
    ]


class InvitationRequest(Struct, forbid_unknown_fields=True):
    player: Annotated[str, Meta(pattern=r"^[^\x00]*$", max_length=100)]
    race: Slug | None = None
    game: GameId | None = None

    def __post_init__(self) -> None:
        if bool(self.race) == bool(self.game):
            raise ValueError("Give either a race or a game")
