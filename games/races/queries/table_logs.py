"""A shared table's moves, in their one order."""

from games.engine import Action, parse_deck, parse_move, replay_table
from games.models import Race, Seat, SharedTable
from games.play.queries.logs import packed_logs_of
from games.play.rules.packing import unpack_moves
from games.races.rules.table_log import merged


def seats_with_logs(race: Race) -> tuple[list[Seat], list[bytes]]:
    """Its seats, and each one's packed log: its game's, or the copy left by a deleted game."""
    seats = list(race.seats.select_related("game", "player").order_by("pk"))
    games = [seat.game for seat in seats if seat.game]
    logs = packed_logs_of(games) if games else {}
    return seats, [logs[seat.game.pk] if seat.game else bytes(seat.log or b"") for seat in seats]


def differences(table: SharedTable) -> list[str]:
    """For `verify`: whether the logs, played in the table's order, give its piles."""
    seats, logs = seats_with_logs(table.race)  # after the table, so they have all of its moves
    try:
        moves = [(each.seat, parse_move(each.move)) for each in merged(table.order, logs)]
        decks = [parse_deck(seat.deck) for seat in seats]
        replayed, _ = replay_table(decks, table.race.seat_rules, table.is_team, moves)
    except ValueError as error:
        return [f"its moves do not replay: {error}"]
    found = [] if replayed.piles == table.position.piles else ["its piles differ from its moves"]
    for index, (seat, log) in enumerate(zip(seats, logs, strict=True)):
        if seat.game and seat.game.deck != seat.deck:
            found.append(f"the game of seat {index} has another deck")
        left_over = unpack_moves(log)[table.order.count(str(index)) :]
        if table.race.finished_at and left_over not in ([], [Action.OUT_OF_TIME]):
            found.append(f"seat {index} has moves that are not in its order")
    return found
