from msgspec import Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.queries import club_by_invite, membership_in, memberships_of, roster_for
from games.clubs.schemas import (
    ClubSettings,
    ClubView,
    InviteRequest,
    MemberView,
    NewClubRequest,
    RoleRequest,
    club_view,
    member_view,
)
from games.clubs.services import clubs
from games.common.api.handlers import paged, player_of
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.paging import PageQuery
from games.common.reading import read
from games.models import Role

_REFUSALS = (403, 404)


class ClubsView(Struct):
    results: list[ClubView]
    next: str | None


class MembersView(Struct):
    results: list[MemberView]
    next: str | None


class Clubs(APIView):
    @route("list_clubs", {200: ClubsView}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """The caller's clubs, by name."""
        return Response(ClubsView(*paged(request, memberships_of(player_of(request)), club_view)))

    @route("create_club", {201: ClubView}, (429,), body=NewClubRequest)
    def post(self, request: Request) -> Response:
        """Makes a club that the caller owns."""
        values = read(request.data, NewClubRequest).given
        owner = clubs.create_club(player_of(request), values, reuse=request.auth is None)
        return Response(club_view(owner), 201)


class OneClub(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @route("get_club", {200: ClubView}, (404,))
    def get(self, request: Request, slug: str) -> Response:
        """One of the caller's clubs. To anyone else it does not exist."""
        return Response(club_view(membership_in(slug, viewer_of(request))))

    @route("change_club", {200: ClubView}, _REFUSALS, body=ClubSettings)
    def patch(self, request: Request, slug: str) -> Response:
        """An organiser changes the settings that are given."""
        actor = membership_in(slug, player_of(request))
        actor.club = clubs.change_club(actor, read(request.data, ClubSettings).given)
        return Response(club_view(actor))

    @route("delete_club", {204: None}, _REFUSALS)
    def delete(self, request: Request, slug: str) -> Response:
        """The owner deletes the club and its events. Players keep their games."""
        clubs.disband(membership_in(slug, player_of(request)))
        return Response(status=204)


class Join(APIView):
    @route("join_club", {200: ClubView, 202: ClubView}, (404, 429), body=InviteRequest)
    def post(self, request: Request, slug: str) -> Response:
        """Joins by the club's invite. With 202, an organiser has yet to approve."""
        club = club_by_invite(slug, read(request.data, InviteRequest).invite, request.user.pk)
        member = clubs.join(club, player_of(request))
        return Response(club_view(member), 202 if member.role == Role.PENDING else 200)


class Leave(APIView):
    @route("leave_club", {204: None}, _REFUSALS)
    def post(self, request: Request, slug: str) -> Response:
        """Leaves the club and its events. An owner must first hand it on, unless they are alone."""
        clubs.leave(slug, player_of(request))
        return Response(status=204)


class Invite(APIView):
    @route("replace_club_invite", {200: ClubView}, _REFUSALS)
    def post(self, request: Request, slug: str) -> Response:
        """An organiser makes a new invite. The old one stops working."""
        actor = membership_in(slug, player_of(request))
        actor.club = clubs.replace_invite(actor)
        return Response(club_view(actor))


class Members(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @route("list_members", {200: MembersView}, (404,), query=PageQuery)
    def get(self, request: Request, slug: str) -> Response:
        """The members. An organiser also gets those who wait for approval, as `pending`."""
        roster = roster_for(membership_in(slug, viewer_of(request)))
        return Response(MembersView(*paged(request, roster, member_view)))


class Member(APIView):
    @route("set_member_role", {200: MemberView}, _REFUSALS, body=RoleRequest)
    def put(self, request: Request, slug: str, name: str) -> Response:
        """Approves someone, or gives them a role. `owner` hands the club on."""
        actor = membership_in(slug, player_of(request))
        role = Role(read(request.data, RoleRequest).role)
        return Response(member_view(clubs.set_role(actor, name, role)))

    @route("remove_member", {204: None}, _REFUSALS)
    def delete(self, request: Request, slug: str, name: str) -> Response:
        """Removes or refuses someone. They can come back only with approval."""
        clubs.set_role(membership_in(slug, player_of(request)), name, Role.REMOVED)
        return Response(status=204)
