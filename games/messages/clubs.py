from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from games.messages.games import GameId

# Loose, since the services tidy such text and then say what is wrong with it.
Text = Annotated[str, Meta(max_length=5000)]
Slug = Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=60)]


class ClubSettings(Struct, forbid_unknown_fields=True, kw_only=True):
    name: Text | UnsetType = UNSET
    description: Text | UnsetType = UNSET
    time_zone: Annotated[Text, Meta(description="Such as Europe/Paris")] | UnsetType = UNSET
    needs_approval: bool | UnsetType = UNSET
    webhook: Annotated[Text, Meta(description="Empty for none")] | UnsetType = UNSET

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value is not UNSET}


class NewClubRequest(ClubSettings, kw_only=True):
    name: Text


class InviteRequest(Struct):
    invite: Text = ""


class RoleRequest(Struct, forbid_unknown_fields=True):
    role: Literal["owner", "organiser", "member"] = "member"


class InvitationRequest(Struct, forbid_unknown_fields=True):
    player: Annotated[str, Meta(pattern=r"^[^\x00]*$", max_length=100)]
    race: Slug | None = None
    game: GameId | None = None

    def __post_init__(self) -> None:
        if bool(self.race) == bool(self.game):
            raise ValueError("Give either a race or a game")


class ReadRequest(Struct, forbid_unknown_fields=True):
    through: Annotated[int, Meta(ge=1, lt=2**53, description="The newest id seen")] | None = None
