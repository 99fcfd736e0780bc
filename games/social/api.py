from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import paged, player_of
from games.common.api.schema import route
from games.common.paging import PageQuery
from games.common.players import account_named
from games.common.reading import read
from games.models import Relation
from games.social.queries import notifications_of, related_to, unread_count
from games.social.schemas import (
    NotificationsView,
    PeopleView,
    PersonView,
    ReadRequest,
    notification_view,
)
from games.social.services import friends, notifications

_REFUSALS = (403, 404)


class Following(APIView):
    @route("list_following", {200: PeopleView}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """Those whom the caller follows, by name."""
        return _list(request, Relation.Kind.FOLLOW)


class Follow(APIView):
    @route("follow", {204: None}, _REFUSALS)
    def put(self, request: Request, name: str) -> Response:
        """Follows an account, which is not told. Someone blocked must be unblocked first."""
        return _add(request, name, Relation.Kind.FOLLOW)

    @route("unfollow", {204: None}, (404,))
    def delete(self, request: Request, name: str) -> Response:
        """Stops following."""
        return _remove(request, name, Relation.Kind.FOLLOW)


class Blocked(APIView):
    @route("list_blocked", {200: PeopleView}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """Those whom the caller has blocked, by name."""
        return _list(request, Relation.Kind.BLOCK)


class Block(APIView):
    @route("block", {204: None}, _REFUSALS)
    def put(self, request: Request, name: str) -> Response:
        """They can no longer follow or notify the caller, or join their rooms and open events."""
        return _add(request, name, Relation.Kind.BLOCK)

    @route("unblock", {204: None}, (404,))
    def delete(self, request: Request, name: str) -> Response:
        """Lifts a block."""
        return _remove(request, name, Relation.Kind.BLOCK)


class Notifications(APIView):
    @route("list_notifications", {200: NotificationsView}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """The caller's, newest first."""
        player = player_of(request)
        rows = paged(request, notifications_of(player), notification_view)
        return Response(NotificationsView(*rows, unread_count(player.pk)))


class Read(APIView):
    @route("read_notifications", {204: None}, body=ReadRequest)
    def post(self, request: Request) -> Response:
        """Marks them as read: all, or those up to an id."""
        notifications.mark_read(player_of(request), read(request.data, ReadRequest).through)
        return Response(status=204)


def _list(request: Request, kind: Relation.Kind) -> Response:
    names = related_to(player_of(request), kind).values_list("username", flat=True)
    return Response(PeopleView(*paged(request, names, PersonView)))


def _add(request: Request, name: str, kind: Relation.Kind) -> Response:
    friends.relate(player_of(request), account_named(name), kind)
    return Response(status=204)


def _remove(request: Request, name: str, kind: Relation.Kind) -> Response:
    friends.unrelate(player_of(request), account_named(name), kind)
    return Response(status=204)
