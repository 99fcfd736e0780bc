from django.db.models import Q
from django.utils import timezone
from msgspec import Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import PublicView, player_of
from games.common.api.schema import route
from games.common.errors import ForbiddenError
from games.common.pages import viewer_of
from games.common.players import account_named
from games.common.rates import Rate, new_games
from games.common.reading import read, read_query
from games.engine import MalformedError
from games.models import Race, Ticket
from games.models.race import COUNTDOWN
from games.play.queries.games import viewable_game
from games.play.schemas.requests import DrawChoice
from games.races.queries.races import public_races, race_standings, standings_of_races
from games.races.queries.tables import layouts, why_tables_are_hidden
from games.races.reasons import RaceReason
from games.races.schemas.races import (
    RaceView,
    RemovedView,
    TicketView,
    race_view,
    removed_view,
    ticket_view,
)
from games.races.schemas.requests import (
    BotRequest,
    InvitationRequest,
    JoinRequest,
    LobbyOptions,
    NewRaceRequest,
    ReactionRequest,
    Readiness,
    RematchRequest,
    RemovalRequest,
)
from games.races.schemas.tables import TableReplayView, TableView, table_replay_view, table_view
from games.races.services import (
    invitations,
    presence,
    quick_match,
    reactions,
    rematches,
    removals,
    rooms,
    stand_ins,
    starting,
)
from games.races.services.clock import current_race

_REFUSALS = (403, 404)
new_rooms = Rate("rooms", 60, 600, RaceReason.MANY_ROOMS)


class RacesView(Struct):
    results: list[RaceView]
    next: None = None


class Races(PublicView):
    permission_classes = (IsAuthenticatedOrReadOnly,)  # type: ignore[assignment]

    @route("list_races", {200: RacesView})
    def get(self, request: Request) -> Response:
        """The latest quick matches that are under way."""
        found = standings_of_races([race.pk for race in public_races()])
        return Response(RacesView([race_view(each, request.user.pk) for each in found]))

    @route("create_race", {201: RaceView}, (404, 429), body=NewRaceRequest)
    def post(self, request: Request) -> Response:
        """Opens a room with the caller as its host or, with `against`, starts a race at once."""
        player, asked = player_of(request), read(request.data, NewRaceRequest)
        new_rooms.spend(player.pk)
        # A program may want several races at once. From a browser, that is a double click.
        from_browser = request.auth is None
        reusable = Q(starts_at__gt=timezone.now()) if from_browser else None
        rules, seconds, name = asked.rules, asked.seconds, asked.name
        if asked.against == "recording" and asked.needs_a_room:
            raise MalformedError(RaceReason.RECORDING_SETS_OPTIONS)
        if asked.against == "bot" and asked.needs_a_room:
            race = starting.start_with_a_bot(
                player, rules, seconds, asked.level, name, from_browser, **asked.style
            )
        elif asked.against == "bot":
            race = stand_ins.race_a_bot(player, rules, seconds, asked.level, name, reusable)
        elif asked.game:
            recording = viewable_game(player, asked.game)
            # A browser that left its attempt is led back to it.
            reusable = Q(finished_at=None) if from_browser else None
            race = stand_ins.race_a_recording(player, recording, name, reusable)
        elif asked.against == "recording":
            race = stand_ins.race_any_recording(player, asked.draw, name, reusable)
        else:
            race = rooms.open_room(player, rules, seconds, name, from_browser, **asked.style)
        return _answer(request, race, 201)


class OneRace(PublicView):
    @route("get_race", {200: RaceView}, (404,), query=Readiness)
    def get(self, request: Request, code: str) -> Response:
        """A race, for its players and for watchers. The code may be in any letter case. A player
        who asks is there, unless `ready` is false, and a quick match no longer waits for them."""
        race = current_race(code)
        if read_query(request.GET, Readiness).ready and (viewer := viewer_of(request)):
            presence.arrive(race, viewer)
            race = current_race(code) if race.call_off_at else race  # it may be due now
        return _answer(request, race)


class RaceTable(PublicView):
    @route("get_race_table", {200: TableView}, _REFUSALS)
    def get(self, request: Request, code: str) -> Response:
        """Every seat's face-up cards. In a race, only for a caller who cannot use them."""
        standings = race_standings(current_race(code))
        if reason := why_tables_are_hidden(standings, request.user.pk):
            raise ForbiddenError(reason)
        return Response(table_view(layouts([standings])[0]))


class TableReplay(PublicView):
    @route("get_table_replay", {200: TableReplayView}, (404,))
    def get(self, request: Request, code: str) -> Response:
        """A shared table's decks, and its moves in the order that the server took them."""
        return Response(table_replay_view(current_race(code)))


class Ready(APIView):
    @route("be_ready_for_race", {204: None}, (404,), body=Readiness)
    def post(self, request: Request, code: str) -> Response:
        """Says whether the player is looking. If they are the last, a full countdown follows."""
        race, player = current_race(code), player_of(request)
        if read(request.data, Readiness).ready:
            presence.arrive(race, player, delay=COUNTDOWN)
            starting.start_if_all_are_back(race, player)
        else:
            presence.look_away(race, player)
        return Response(status=204)


class Join(APIView):
    @route("join_race", {200: RaceView}, _REFUSALS, body=JoinRequest)
    def post(self, request: Request, code: str) -> Response:
        """Takes a seat. A refusal's code is room_full, room_started or room_ended."""
        race = current_race(code)
        rooms.join(race, player_of(request), read(request.data, JoinRequest).name)
        return _answer(request, race)


class Leave(APIView):
    @route("leave_race", {204: None}, _REFUSALS)
    def post(self, request: Request, code: str) -> Response:
        """Gives up a seat in the lobby, calls off a race that is held, or resigns from one."""
        rooms.leave(current_race(code), player_of(request), request.auth is not None)
        return Response(status=204)


class Options(APIView):
    @route("set_race_options", {200: RaceView}, _REFUSALS, body=LobbyOptions)
    def post(self, request: Request, code: str) -> Response:
        """The host replaces the options and the time limit."""
        return self._set(request, current_race(code), read(request.data, LobbyOptions))

    @route("change_race_options", {200: RaceView}, _REFUSALS, body=LobbyOptions)
    def patch(self, request: Request, code: str) -> Response:
        """The host changes the options that are given. The others stay as they are."""
        race, asked = current_race(code), read(request.data, LobbyOptions)
        return self._set(request, race, asked.filled_from(race, request.data))

    def _set(self, request: Request, race: Race, asked: LobbyOptions) -> Response:
        rooms.set_options(race, player_of(request), asked.rules, asked.seconds, **asked.style)
        if asked.auto_start is True:
            starting.start_if_all_are_back(current_race(race.code), player_of(request))
        return _answer(request, race)


class Bots(APIView):
    @route("add_bot_to_race", {200: RaceView}, _REFUSALS, body=BotRequest)
    def post(self, request: Request, code: str) -> Response:
        """The host seats a bot, which stays for the rematches until it is removed."""
        race = current_race(code)
        rooms.add_bot(race, player_of(request), read(request.data, BotRequest).level)
        return _answer(request, race)


class Remove(APIView):
    @route("remove_from_race", {200: RaceView}, _REFUSALS, body=RemovalRequest)
    def post(self, request: Request, code: str) -> Response:
        """The host removes a bot, or a player, who cannot join again until they are let back in."""
        race = current_race(code)
        removals.remove(race, player_of(request), read(request.data, RemovalRequest).seat)
        return _answer(request, race)


class Removed(APIView):
    @route("list_removed_from_race", {200: RemovedView}, _REFUSALS)
    def get(self, request: Request, code: str) -> Response:
        """For the host of a lobby: the last 20 players who were removed from the room."""
        seats = removals.removed_seats(current_race(code), player_of(request))
        return Response(removed_view(seats))


class Readmit(APIView):
    @route("readmit_to_race", {200: RemovedView}, _REFUSALS)
    def delete(self, request: Request, code: str, seat: int) -> Response:
        """The host lets a removed player join again."""
        room = removals.readmit(current_race(code), player_of(request), seat)
        return Response(removed_view(removals.removed_seats(room, player_of(request))))


class Start(APIView):
    @route("start_race", {200: RaceView}, (*_REFUSALS, 429))
    def post(self, request: Request, code: str) -> Response:
        """The host starts the three-second countdown."""
        race = current_race(code)
        starting.start(race, player_of(request))
        return _answer(request, race)


class React(APIView):
    @route("react_in_race", {204: None}, (*_REFUSALS, 429), body=ReactionRequest)
    def post(self, request: Request, code: str) -> Response:
        """Shows the room one of the preset reactions, from a player or a watcher."""
        reaction = read(request.data, ReactionRequest).reaction
        reactions.react(current_race(code), player_of(request), reaction)
        return Response(status=204)


class Rematch(APIView):
    @route("rematch", {200: RaceView}, (*_REFUSALS, 429), body=RematchRequest)
    def post(self, request: Request, code: str) -> Response:
        """Joins the rematch of a finished race, and gives that new race."""
        race, player = current_race(code), player_of(request)
        auto_start = read(request.data, RematchRequest).auto_start
        new_rooms.spend(player.pk)
        if race.kind in (Race.Kind.BOT, Race.Kind.RECORDING):
            return _answer(request, stand_ins.rematch(race, player))
        return _answer(request, rematches.rematch(race, player, auto_start))


class Invitations(APIView):
    @route("invite", {204: None}, (*_REFUSALS, 429), body=InvitationRequest)
    def post(self, request: Request) -> Response:
        """Invites an account to the caller's room, or to race the recording of a game. It is
        refused if they could not accept."""
        sender, asked = player_of(request), read(request.data, InvitationRequest)
        invitee = account_named(asked.player.strip().removeprefix("@"))
        if asked.game:
            invitations.send_challenge(viewable_game(sender, asked.game), sender, invitee)
        else:
            invitations.invite_to_room(current_race(asked.race or ""), sender, invitee)
        return Response(status=204)


class QuickMatch(APIView):
    @route("join_quick_match", {200: TicketView}, (429,), body=DrawChoice, query=Readiness)
    def post(self, request: Request) -> Response:
        """Joins the queue. Programs meet only programs."""
        new_games.spend(request.user.pk)
        ready = read_query(request.GET, Readiness).ready
        draw, via_api = read(request.data, DrawChoice).draw, request.auth is not None
        return _ticket_answer(request, quick_match.join(player_of(request), draw, via_api), ready)

    @route("get_quick_match", {200: TicketView}, query=Readiness)
    def get(self, request: Request) -> Response:
        """The race's code, once paired. Ask every second or two: ten silent ones count as gone."""
        ready = read_query(request.GET, Readiness).ready
        return _ticket_answer(request, quick_match.check(player_of(request)), ready)

    @route("leave_quick_match", {200: TicketView}, (403,), query=Readiness)
    def delete(self, request: Request) -> Response:
        """Leaves the queue. If it is too late, the race's code is given."""
        ready = read_query(request.GET, Readiness).ready
        return _ticket_answer(request, quick_match.leave(player_of(request)), ready)


def _answer(request: Request, race: Race, status: int = 200) -> Response:
    return Response(race_view(race_standings(race), request.user.pk), status)


def _ticket_answer(request: Request, ticket: Ticket | None, ready: bool) -> Response:
    """Receiving the race's code counts as arriving, unless the caller says they are not ready."""
    if ready and ticket and ticket.race:
        presence.arrive(ticket.race, player_of(request))
    return Response(ticket_view(ticket))
