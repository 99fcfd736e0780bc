"""What a client may send about a room, a race or an invitation."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from games.common.reading import Slug, if_invalid
from games.models.race import LONGEST_SECONDS, USUAL_SECONDS, Race
from games.play.reasons import GameReason
from games.play.schemas.requests import GameId, Options
from games.races.reasons import RaceReason
from games.solver.verdicts import Difficulty

Nickname = Annotated[str, Meta(max_length=100, description="What a guest is called in this race")]
Format = Literal["race", "double", "team"]
Level = Annotated[Difficulty, if_invalid(RaceReason.BAD_LEVEL)]
_PLAIN_RACE = {"format": "race", "open_tables": False, "best_of": 1, "chosen_difficulty": ""}


class TimedOptions(Options):
    seconds: Annotated[
        int,
        Meta(ge=1, le=LONGEST_SECONDS),
        if_invalid(RaceReason.BAD_SECONDS, most=LONGEST_SECONDS),
    ] = USUAL_SECONDS


class RoomOptions(TimedOptions):
    """A field of this class that is left out stays as it is, or in a new room is the default."""

    format: Annotated[Format | UnsetType, if_invalid(RaceReason.BAD_FORMAT)] = UNSET
    open_tables: Annotated[bool | UnsetType, Meta(description="Whether watchers see the cards")] = (
        UNSET
    )
    best_of: Annotated[Literal[1, 3, 5] | UnsetType, if_invalid(RaceReason.BAD_BEST_OF)] = UNSET
    difficulty: Annotated[Difficulty | UnsetType | None, if_invalid(GameReason.BAD_DIFFICULTY)] = (
        UNSET
    )

    @property
    def style(self) -> dict[str, Any]:
        """Those that were given, as fields of a `Race`."""
        given: dict[str, Any] = {
            name: getattr(self, name) for name in ("format", "open_tables", "best_of")
        }
        if self.difficulty is not UNSET:
            given["chosen_difficulty"] = self.difficulty.value if self.difficulty else ""
        return {name: value for name, value in given.items() if value is not UNSET}


class LobbyOptions(RoomOptions):
    auto_start: Annotated[
        bool | UnsetType, Meta(description="Whether a rematch starts once everyone is back")
    ] = UNSET

    @property
    def style(self) -> dict[str, Any]:
        return super().style | ({} if self.auto_start is UNSET else {"auto_start": self.auto_start})

    def filled_from(self, room: Race, given: Collection[str]) -> Self:
        """With the room's values for the fields that were not given. The usual limit on recycles
        follows the draw and scoring, and a change to shared foundations brings their rules."""
        kept: dict[str, Any] = {"draw": room.draw, "seconds": room.seconds}
        if self.format in (UNSET, "race"):
            kept["scoring"] = room.rules.scoring
            if not room.rules.has_default_recycles:
                kept["max_recycles"] = room.rules.max_recycles
        return replace(self, **{name: kept[name] for name in kept.keys() - given})


class NewRaceRequest(RoomOptions):
    name: Nickname = ""
    against: Annotated[Literal["bot", "recording"] | None, if_invalid(RaceReason.BAD_AGAINST)] = (
        None
    )
    level: Level = Difficulty.MEDIUM
    game: GameId | None = None

    def __post_init__(self) -> None:
        if self.game and self.against != "recording":
            raise ValueError('A game goes with against: "recording"')

    @property
    def style(self) -> dict[str, Any]:
        return _PLAIN_RACE | super().style

    @property
    def needs_a_room(self) -> bool:
        """A plain race against a stand-in has none of a room's options."""
        return self.style != _PLAIN_RACE


class BotRequest(Struct, forbid_unknown_fields=True):
    level: Level = Difficulty.MEDIUM


class RematchRequest(Struct):
    auto_start: Annotated[bool, Meta(description="false if the host wants to change things")] = True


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
