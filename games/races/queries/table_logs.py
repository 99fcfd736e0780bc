"""A shared table's moves, in their one order."""

from collections.abc import Iterator

from games.engine import Action, Table, parse_deck, parse_move, replay_table
from games.models import Game, Race, Seat, SharedTable
from games.play.queries.logs import packed_logs_of
from games.play.rules.packing import unpack_moves
from games.play.schemas.replays import WholeTableView
from games.races.rules.table_log import merged
from games.races.rules.tracks import Progress


def seats_with_logs(race: Race) -> tuple[list[Seat], list[bytes]]:
    """Its seats, and each one's packed log: its game's, or the copy left by a deleted game."""
    seats = list(race.seats.select_related("game", "player").order_by("pk"))
    games = [seat.game for seat in seats if seat.game]
    logs = packed_logs_of(games) if games else {}
    return seats, [logs[seat.game.pk] if seat.game else bytes(seat.log or b"") for seat in seats]


def whole_table_of(game: Game) -> WholeTableView:
    """It has every deck, so the game must be public."""
    table = SharedTable.objects.select_related("race").get(race=game.race_id)
    seats, logs = seats_with_logs(table.race)
    return WholeTableView(
        format=table.race.format,
        seat=table.game_ids.index(game.pk),
        decks=[seat.deck for seat in seats],
        logs=list(map(unpack_moves, logs)),
        order=table.order,
    )


def differences(table: SharedTable) -> list[str]:
    """For `verify`: whether the logs, played in the table's order, give what is stored."""
    seats, logs = seats_with_logs(table.race)  # after the table, so they have all of its moves
    try:
        stored = table.position
    except ValueError:
        return ["its position cannot be read"]
    if not len(seats) == len(table.game_ids) == len(stored.awaited):
        return ["its seats differ from its room's"]
    try:
        moves = [(each.seat, parse_move(each.move)) for each in merged(table.order, logs)]
        decks = [parse_deck(seat.deck) for seat in seats]
        replayed, _ = replay_table(decks, table.race.seat_rules, table.race.is_team, moves)
    except ValueError as error:
        return [f"its moves do not replay: {error}"]
    found = [] if replayed.piles == stored.piles else ["its piles differ from its moves"]
    if stored.is_team != table.race.is_team:
        found.append("its format differs from its room's")
    for index, (seat, log) in enumerate(zip(seats, logs, strict=True)):
        found += [f"seat {index} {each}" for each in _of_seat(table, replayed, index, seat, log)]
    return found


def _of_seat(
    table: SharedTable, replayed: Table, index: int, seat: Seat, log: bytes
) -> Iterator[str]:
    if game := seat.game:
        if (game.pk, game.deck) != (table.game_ids[index], seat.deck):
            yield "has another game or deck than it was dealt"
        if game.is_over and bytes(seat.log or b"") != log:
            yield "has a copy of its log that differs from its game's"
        if not game.is_over and table.position.awaited[index] != replayed.awaited[index]:
            yield "waits for other cards than its moves give"
    if table.race.finished_at:  # until then, its log may have grown since the table was read
        if unpack_moves(log)[table.order.count(str(index)) :] not in ([], [Action.OUT_OF_TIME]):
            yield "has moves that are not in the table's order"
        if seat.result and Progress(*seat.result).home != replayed.home(index):
            yield "has a result that differs from its moves"
