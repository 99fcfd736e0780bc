"""A game's log, with its deck once that is public."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import cast

from msgspec import Struct

from games.common.errors import DamagedGameError
from games.common.paging import paced
from games.common.sharing import SharedAnswers
from games.common.workers.general import in_worker
from games.engine import Card, Status
from games.models import Game
from games.play.queries.logs import log_of
from games.play.queries.long_logs import is_long, stored_game
from games.play.queries.states import replaying
from games.play.rules.replaying import EntryView, Replayed, replayed, replayed_as_json
from games.play.schemas.games import DealView, RulesView, deal_view, rules_view

# The longest log is 1.2 MB as JSON, so these take 10 MB at most. A race has eight.
long_replays: SharedAnswers[Replayed] = SharedAnswers(most_kept=8)
_SECONDS_KEPT = 10


class StakeView(Struct):
    deal_rating: int
    win: int
    loss: int


class WholeTableView(Struct):
    """All that replays a shared table. It has no room code, which would lead to the rematch."""

    format: str
    seat: int  # this game's index in the lists
    decks: list[str]
    logs: list[list[str]]
    order: str  # a digit for each move: the seat whose log has it


class ReplayView(Struct, omit_defaults=True):
    id: str
    player: str
    kind: str
    status: Status
    ranked: bool
    via_api: bool
    created_at: datetime
    rules: RulesView
    deal: DealView
    commitment: str
    start_score: int
    moves: list[EntryView]
    deck: str | None = None
    salt: str | None = None
    seen: list[Card | None] | None = None  # until then: the deck, with null for each unseen card
    stake: StakeView | None = None  # of a ladder game
    table: WholeTableView | None = None  # of a game at a shared table, once it is public
    ended_at: datetime | None = None
    score: int | None = None
    ms: int | None = None
    hints: int | None = None
    voided: bool | None = None


def replay_view(game: Game) -> ReplayView:
    with replaying(game):
        if is_long(game.seq):
            played = long_replays.get(
                (game.public_id, game.seq),
                lambda: in_worker(replayed_as_json, stored_game(game)),
                seconds=_SECONDS_KEPT,
            )
        else:
            played = replayed(game.deck, game.rules, paced(log_of(game)), game.seq)
        return view_of_replayed(game, played)


def view_of_replayed(game: Game, played: Replayed) -> ReplayView:
    view = ReplayView(
        id=game.public_id,
        player=game.player.public_name,
        kind=game.kind,
        status=played.status,
        ranked=game.ranked,
        via_api=game.via_api,
        created_at=game.created_at,
        rules=rules_view(game.rules),
        deal=deal_view(game),
        commitment=game.commitment,
        start_score=game.rules.points.start,
        moves=cast(list[EntryView], played.moves),
        ended_at=game.ended_at,
        score=played.score,
        ms=game.ms,
        hints=game.hints,
        voided=game.voided,
        **game.mode.replay_fields(game),
    )
    if game.is_public:
        view.deck, view.salt = game.deck, game.salt
    else:
        view.seen = [card if card in played.seen else None for card in game.cards]
    return view


def replays_of(games: Iterable[Game]) -> dict[str, ReplayView]:
    """By id, for games to be shown side by side. One that is damaged is left out."""
    replays = {}
    for game in games:
        with suppress(DamagedGameError):
            replays[game.public_id] = replay_view(game)
    return replays
