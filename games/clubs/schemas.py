"""The API's requests and responses for clubs."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from games.clubs.queries import members_of
from games.common.reading import Text
from games.models import Membership, Role


class ClubView(Struct, omit_defaults=True):
    slug: str
    name: str
    role: str  # the caller's
    # For a member, and not for one who waits for approval:
    description: str | None = None
    time_zone: str | None = None
    needs_approval: bool | None = None
    owner: str | None = None
    members: int | None = None
    # For an organiser:
    invite: str | None = None
    webhook: str | None = None
    webhook_error: str | None = None


class MemberView(Struct):
    player: str
    role: str
    joined_at: datetime


def club_view(membership: Membership) -> ClubView:
    club = membership.club
    view = ClubView(club.slug, club.name, membership.role)
    if membership.role != Role.PENDING:
        view.description, view.time_zone = club.description, club.time_zone
        view.needs_approval, view.members = club.needs_approval, members_of(club.pk).count()
        owner = club.memberships.select_related("player").get(role=Role.OWNER)
        view.owner = owner.player.public_name
    if membership.organises:
        view.invite = club.invite
        view.webhook, view.webhook_error = club.webhook, club.webhook_error
    return view


def member_view(membership: Membership) -> MemberView:
    return MemberView(membership.player.username, membership.role, membership.joined_at)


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
