import json
import re

import pytest
from django.db import IntegrityError, connection

from accounts.services import create_guest
from games.engine import Action, CardMove
from games.engine.cards import CARDS
from games.models import Entry, Game, OpenEntry, PackedLog
from games.packing import MOVES, pack
from games.protocol.replays import replay_view
from games.selectors import logs, states
from games.services.ledger import write_off
from games.templatetags.payloads import struct_script
from tests.decks import EASY_WIN
from tests.factories import play, ranked_game

pytestmark = pytest.mark.django_db(transaction=True)


def played(*moves):
    return play(ranked_game(create_guest()), moves)


def through_the_orm(game):
    return list(game.log.order_by("pk").values_list("seq", "move", "ms"))


def test_the_format_is_frozen_and_holds_every_move():
    assert pack([(1, "AC>F", 1), (2, "KS>7", 2**31 - 1)], 2).hex() == "0000000205ffffffffa4"
    card_moves = (CardMove(card, column) for card in CARDS for column in (None, *range(7)))
    assert set(MOVES) == {str(move) for move in (*Action, *card_moves)}


def test_python_and_sql_decode_alike():
    game = played("R")
    entries = [(seq, move, 2**31 - 1 >> seq % 32) for seq, move in enumerate(MOVES, 1)]
    PackedLog.objects.update(entries=pack(entries, len(entries)))
    assert logs.whole_log_of(game) == through_the_orm(game) == entries


def test_a_log_is_packed_as_its_game_ends():
    other, earlier = played("D"), played(*EASY_WIN[:3])
    before = logs.log_of(earlier)
    game = play(earlier, EASY_WIN[3:])
    assert list(OpenEntry.objects.values_list("game", flat=True)) == [other.pk]
    assert len(PackedLog.objects.get().entries) == 5 * game.seq
    assert logs.log_of(earlier) == before
    assert logs.move_at(game.pk, 2) == str(EASY_WIN[1])
    assert states.snapshot(game).state.status == "won"
    assert game.log.filter(seq__gt=2).count() == game.seq - 2
    assert replay_view(game, list(game.log.order_by("seq"))) == replay_view(game, logs.log_of(game))
    Game.objects.all().delete()
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: game.log.filter(seq=1).delete(),
        lambda game: game.log.filter(seq=1).update(move="d"),
        lambda game: game.log.filter(seq=1).update(seq=7),
        lambda game: game.log.create(seq=9, move="D", ms=0),
    ],
    ids=["gap", "unknown move", "misplaced entry", "stray entry"],
)
def test_a_log_that_would_lose_something_stays_as_rows(damage):
    game = played("D", "D")
    damage(game)
    before = set(through_the_orm(game))
    write_off(game.pk)
    assert not PackedLog.objects.exists()
    assert before < set(logs.whole_log_of(game))


def test_an_open_games_entries_can_be_written_through_the_view():
    game = played("D")
    entry = game.log.create(seq=2, move="D", ms=5)
    entry.move = "U"
    entry.save()
    Entry.objects.bulk_create([Entry(game=game, seq=seq, move="D", ms=6) for seq in (3, 4)])
    game.log.filter(seq=3).update(ms=7)
    game.log.get(seq=4).delete()
    assert logs.whole_log_of(game)[1:] == [(2, "U", 5), (3, "D", 7)]


@pytest.mark.parametrize(
    "write",
    [
        lambda log: log.create(seq=3, move="D", ms=0),
        lambda log: log.update(ms=1),
        lambda log: log.all().delete(),
    ],
)
def test_a_packed_log_refuses_writes(write):
    with pytest.raises(IntegrityError, match="is packed"):
        write(played("D", "R").log)


def test_a_filter_on_the_game_reaches_both_indexes():
    game = played("D", "R")
    if connection.vendor == "sqlite":
        assert len(re.findall(r"SEARCH .*\(game_id=\?", game.log.order_by("seq").explain())) == 2
    else:
        assert game.log.order_by("seq").explain().count(f"(game_id = {game.pk})") >= 2


def test_a_payload_cannot_close_its_script():
    value = {"name": "</script><!-- &amp;"}
    text = re.fullmatch(r'<script id="x" [^>]*>([^<>&]*)</script>', struct_script(value, "x"))[1]
    assert json.loads(text) == value
