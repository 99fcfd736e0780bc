"""A game as its own player sees it: never a card that they have not seen."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from games.engine import SUITS, Action, Board, Card, Numbering, Rules, Scoring, Status
from games.engine.board import WASTE_SHOWN
from games.models import Game
from games.play.queries.states import Snapshot
from games.play.services.moves import legal_moves
from games.solver.verdicts import Difficulty


class RulesView(Struct):
    draw: int
    scoring: Scoring
    max_recycles: int | None


class ColumnView(Struct):
    down: int
    up: tuple[Card, ...]


class BoardView(Struct):
    stock: int
    waste_size: int
    waste: tuple[Card, ...]
    foundations: dict[str, int]
    tableau: list[ColumnView]


class DealView(Struct):
    source: str
    number: int | None
    difficulty: Difficulty | None
    numbering: Numbering | None = None
    number_text: str | None = None  # for JavaScript, which rounds a long number


class GameView(Struct):
    id: str
    kind: str
    ranked: bool
    via_api: bool
    status: Status
    rules: RulesView
    deal: DealView
    seq: int
    score: int
    moves: int
    peeks: int
    hints: int
    recycles: int
    ms: int
    clock_at: datetime | None
    deadline: datetime | None
    peek_cost: int
    allows_hints: bool
    can_finish: bool
    stuck: bool
    next_undo: Literal["free", "peek"] | None
    next_recycle: int
    commitment: str
    board: BoardView
    allows_peeks: bool = True


class LegalMovesView(Struct):
    seq: int  # of the position; the next move takes this plus one
    moves: list[str]  # draws, card moves and auto-complete
    can_undo: bool


def game_view(snapshot: Snapshot) -> GameView:
    game, state = snapshot
    undo = None if state.is_over else state.undo
    return GameView(
        id=game.public_id,
        kind=game.kind,
        ranked=game.ranked,
        via_api=game.via_api,
        status=state.status,
        rules=rules_view(state.rules),
        deal=deal_view(game),
        seq=state.seq,
        score=state.score,
        moves=state.moves,
        peeks=state.peeks,
        hints=game.hints,
        recycles=state.board.recycles,
        ms=game.ms,
        clock_at=game.clock_at,
        deadline=game.deadline,
        peek_cost=game.peek_cost,
        allows_hints=game.mode.hint_refusal(game) is None,
        can_finish=state.can_finish,
        stuck=state.stuck,
        next_undo=None if undo is None else "peek" if undo.is_peek else "free",
        next_recycle=state.rules.recycle_points(state.board.recycles),
        commitment=game.commitment,
        board=board_view(state.board),
        allows_peeks=game.mode.allows_peeks,
    )


def legal_moves_view(snapshot: Snapshot) -> LegalMovesView:
    moves = legal_moves(snapshot)
    others = [str(move) for move in moves if move is not Action.UNDO]
    return LegalMovesView(snapshot.state.seq, others, Action.UNDO in moves)


def deal_view(game: Game) -> DealView:
    number, numbering = game.deal_number
    if number:
        return DealView(game.source, number, None, numbering, str(number))
    return DealView(game.source, None, Difficulty(game.difficulty) if game.difficulty else None)


def rules_view(rules: Rules) -> RulesView:
    return RulesView(rules.draw, rules.scoring, rules.max_recycles)


def board_view(board: Board) -> BoardView:
    return BoardView(
        stock=len(board.stock),
        waste_size=len(board.waste),
        waste=board.waste[-WASTE_SHOWN:],
        foundations=dict(zip(SUITS, board.foundations, strict=True)),
        tableau=[ColumnView(len(column.down), column.up) for column in board.tableau],
    )
