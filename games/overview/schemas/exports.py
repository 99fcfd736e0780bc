"""Games in bulk. Each is exported as its replay, so a card that is secret there stays so."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Annotated

from django.db.models import QuerySet
from msgspec import UNSET, Meta, Struct, UnsetType

from accounts.models import Player
from games.common.encoding import to_json
from games.common.paging import in_pages
from games.common.workers.general import in_worker
from games.models import Game
from games.models.game import ExportEntry
from games.overview.schemas.account import account_parts
from games.play.queries.logs import packed_logs_of
from games.play.reasons import GameReason
from games.play.rules.replaying import Replayed, StoredGame, replay_all
from games.play.schemas.replays import ReplayView, view_of_replayed
from games.play.schemas.requests import GameFilter, GameId

logger = logging.getLogger(__name__)

NDJSON = "application/x-ndjson"

_GAMES_AT_ONCE, _ENTRIES_AT_ONCE = 20, 20_000

Replayer = Callable[[list[StoredGame]], list[Replayed | None]]


class ExportQuery(GameFilter):
    after: (
        Annotated[GameId, Meta(description="Only games that became public after this one")]
        | UnsetType
    ) = UNSET


class DamagedView(Struct):
    id: str
    error: str


def _in_worker(games: list[StoredGame]) -> list[Replayed | None]:
    """Replaying is most of an export's work, and in the server it would hold the GIL from moves."""
    return in_worker(replay_all, games, in_background=True)


def as_ndjson(entries: QuerySet[ExportEntry], replay: Replayer = _in_worker) -> Iterator[bytes]:
    """A line for each game, less any that is damaged, a batch at a time."""
    for page in in_pages(entries, _GAMES_AT_ONCE):
        ids = [entry.public_id for entry in page]
        games = Game.objects.filter(public_id__in=ids).select_related("player", "stake")
        for batch in _batches(sorted(games, key=lambda game: ids.index(game.public_id))):
            views = _views_of(batch, replay)
            yield b"".join(to_json(view) + b"\n" for view in views if isinstance(view, ReplayView))


def account_file(player: Player) -> Iterator[bytes]:
    """All that is stored of a player, as the parts of one JSON object."""
    yield b'{"account": '
    yield from account_parts(player)
    yield b',\n"games": ['
    pages = in_pages(player.games.select_related("player", "stake"), _GAMES_AT_ONCE)
    for index, batch in enumerate(batch for page in pages for batch in _batches(page)):
        yield (b",\n" if index else b"\n") + b",\n".join(map(to_json, _views_of(batch, _in_worker)))
    yield b"\n]}\n"


def _batches(games: list[Game]) -> Iterator[list[Game]]:
    """Long logs go in smaller batches."""
    while games:
        fitting = sum(total <= _ENTRIES_AT_ONCE for total in accumulate(game.seq for game in games))
        yield games[: fitting or 1]
        games = games[fitting or 1 :]


def _views_of(games: list[Game], replay: Replayer) -> Iterator[ReplayView | DamagedView]:
    logs, stored = packed_logs_of(games), {}
    for game in games:
        with suppress(ValueError):  # its rules are unknown
            stored[game.pk] = StoredGame(game.deck, game.rules, logs[game.pk], game.seq)
    results = dict(zip(stored, replay(list(stored.values())), strict=True))
    for game in games:
        if played := results.get(game.pk):
            yield view_of_replayed(game, played)
        else:
            logger.warning("Game %s does not replay, so it is not exported", game.public_id)
            yield DamagedView(game.public_id, GameReason.DAMAGED_GAME)
