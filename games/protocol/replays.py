"""A game's log, and what the solver makes of it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import cast

from msgspec import Struct

from games.engine import Card, Status
from games.errors import DamagedGameError
from games.models import Game, Kind, Review
from games.packing import Logged
from games.protocol.games import DealView, RulesView, deal_view, rules_view
from games.protocol.ladder import StakeView
from games.selectors.logs import log_of
from games.selectors.paging import paced
from games.selectors.states import replaying
from games.services.advice import Hint
from games.solver.verdicts import Verdict
from games.workers.replaying import EntryView, Replayed, replayed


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
    ended_at: datetime | None = None
    score: int | None = None
    ms: int | None = None
    hints: int | None = None
    voided: bool | None = None


class HintView(Struct):
    seq: int
    verdict: Verdict
    move: str | None
    undos: int | None


class WinnablePosition(Struct):
    seq: int
    line: list[str]


class ReviewView(Struct):
    verdict: Verdict
    lost_at: int | None
    line: list[str]
    sure: bool
    last_winnable: WinnablePosition | None


def replay_view(game: Game, log: Iterable[Logged]) -> ReplayView:
    entries = paced((entry.seq, entry.move, entry.ms) for entry in log)
    with replaying(game):
        return view_of_replayed(game, replayed(game.deck, game.rules, entries, game.seq))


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
    )
    if game.is_public:
        view.deck, view.salt = game.deck, game.salt
    else:
        view.seen = [card if card in played.seen else None for card in game.cards]
    if game.kind == Kind.LADDER:
        view.stake = StakeView(game.stake.deal_rating, game.stake.win, game.stake.loss)
    return view


def replays_of(games: Iterable[Game]) -> dict[str, ReplayView]:
    """By id, for games to be shown side by side. One that is damaged is left out."""
    replays = {}
    for game in games:
        with suppress(DamagedGameError):
            replays[game.public_id] = replay_view(game, log_of(game))
    return replays


def hint_view(hint: Hint) -> HintView:
    return HintView(hint.seq, hint.verdict, hint.move and str(hint.move), hint.undos)


def review_view(review: Review) -> ReviewView:
    line, seq = review.line.split(), review.winnable_seq
    return ReviewView(
        verdict=Verdict(review.verdict),
        lost_at=review.lost_at,
        line=line if review.is_sure else [],
        sure=review.is_sure,
        last_winnable=None if seq is None else WinnablePosition(seq, line),
    )
