"""Clubs, as their members see them. To anyone else, a club does not exist."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from games.clubs.reasons import ClubReason
from games.common.errors import ForbiddenError, NotFoundError
from games.models import Club, Membership, Role
from games.models.club import MEMBERS


def membership_in(slug: str, viewer: Player | None) -> Membership:
    found = viewer and memberships_of(viewer).filter(club__slug=slug.lower()).first()
    if not found:
        raise NotFoundError(ClubReason.NO_SUCH_CLUB)
    return found


def organiser_in(slug: str, viewer: Player | None) -> Membership:
    member = membership_in(slug, viewer)
    if not member.organises:
        raise ForbiddenError(ClubReason.ORGANISERS_ONLY)
    return member


def memberships_of(player: Player) -> QuerySet[Membership]:
    memberships = player.memberships.filter(role__in=MEMBERS)
    return memberships.select_related("club").order_by(Lower("club__name"), "pk")


def role_in(club_id: int, player_id: int | None) -> str | None:
    membership = Membership.objects.filter(club=club_id, player=player_id)
    return membership.values_list("role", flat=True).first()


def club_by_invite(slug: str, invite: str, player_id: int | None) -> Club:
    """Someone who has joined, or asked to, may come back with an invite that has been replaced."""
    club = Club.objects.filter(slug=slug.lower()).first()
    if club and (
        constant_time_compare(club.invite, invite.strip().lower())
        or role_in(club.pk, player_id) in (Role.PENDING, *MEMBERS)
    ):
        return club
    raise NotFoundError(ClubReason.BAD_INVITE)


def members_of(club_id: int, roles: Collection[Role] = MEMBERS) -> QuerySet[Player]:
    return Player.objects.filter(
        memberships__club=club_id, memberships__role__in=roles, is_active=True
    )


def member_ids(club_id: int, roles: Collection[Role] = MEMBERS) -> set[int]:
    return set(members_of(club_id, roles).values_list("pk", flat=True))


def roster_for(viewer: Membership) -> QuerySet[Membership]:
    """By name, so that a promotion moves no row. Organisers first see who waits for approval."""
    roles = (Role.PENDING, *MEMBERS) if viewer.organises else MEMBERS
    listed = viewer.club.memberships.filter(role__in=roles, player__is_active=True)
    listed = listed.alias(is_approved=~Q(role=Role.PENDING))
    return listed.select_related("player").order_by("is_approved", Lower("player__username"))
