"""/ws/games/ID/: a player's moves in, the game out."""

from typing import Any

from django.utils import timezone
from msgspec.structs import asdict

from games.common import broadcast
from games.common.errors import EXPECTED, OutOfSyncError, TooLargeError
from games.common.reading import decode, read
from games.common.socket import Socket, query
from games.engine import MalformedError, parse_move
from games.play.queries import states
from games.play.queries.games import own_game
from games.play.reasons import GameReason
from games.play.schemas.games import game_view, legal_moves_view
from games.play.schemas.requests import MoveRequest
from games.play.services import writer
from games.play.services.moves import PendingMove
from games.play.services.pausing import set_paused

LARGEST_MESSAGE = 4096


class GameSocket(Socket):
    game_id = 0  # until the first state is sent

    async def connect(self) -> None:
        await self.accept()
        self.caller = await self.admit()
        self.public_id = self.scope["url_route"]["kwargs"]["game_id"]
        # Subscribe first: a change between the two is then sent twice rather than never.
        self.listener = self.watch(broadcast.game_topic(self.public_id), self.send_state)
        await self.send_state()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        seq = None
        try:
            fields = _decode(bytes_data or text_data or "")
            if fields.get("type") in ("pause", "resume"):
                return await self._set_paused(fields["type"] == "pause")
            if fields.get("type") == "moves":
                legal = legal_moves_view(await query(self._load))
                return await self.send_frame("moves", **asdict(legal))
            seq = fields["seq"] if type(fields.get("seq")) is int else None
            played = await writer.play_async(self._pending_move(fields))
        except EXPECTED as error:
            await self.send_error(self.refusal(error), seq)
            if isinstance(error, OutOfSyncError):
                await self.send_state()
        else:
            await self.send_frame("ack", seq=seq, game=game_view(played))

    async def disconnect(self, code: int) -> None:
        states.forget_soon(self.game_id)

    async def send_state(self) -> None:
        await self.show(await query(self._load))

    async def show(self, found: states.Snapshot) -> None:
        self.game_id = found.game.pk
        await self.send_frame("state", game=game_view(found), now=timezone.now())

    async def _set_paused(self, paused: bool) -> None:
        await query(set_paused, self.game_id, paused=paused, sender=self.listener)
        await self.send_state()

    def _load(self) -> states.Snapshot:
        found = states.snapshot(own_game(self.caller.player, self.public_id))
        states.remember(found)  # so that the shared writer thread need not replay it
        return found

    def _pending_move(self, fields: dict[str, Any]) -> PendingMove:
        if fields.get("type") != "move":
            raise MalformedError(GameReason.BAD_TYPE)
        asked = read(fields, MoveRequest)
        player, via_api = self.caller
        move = parse_move(asked.move)
        return PendingMove(self.game_id, player.id, asked.seq, move, via_api, self.listener)


def _decode(data: str | bytes) -> dict[str, Any]:
    if len(data.encode() if isinstance(data, str) else data) > LARGEST_MESSAGE:
        raise TooLargeError(GameReason.LARGE_MESSAGE)
    return decode(data)
