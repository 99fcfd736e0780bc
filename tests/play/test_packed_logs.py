import json
import re

import pytest

from accounts.services import create_guest
from games.engine import Action, CardMove
from games.engine.cards import CARDS
from games.models import Game, OpenEntry, PackedLog
from games.play.queries import logs, states
from games.play.rules.packing import MOVES, pack
from games.play.services.ledger import end_damaged_game
from games.play.templatetags.play import struct_script
from tests.decks import EASY_WIN
from tests.factories import play, ranked_game

pytestmark = pytest.mark.django_db(transaction=True)


def played(*moves):
    return play(ranked_game(create_guest()), moves)


def rows(game):
    return OpenEntry.objects.filter(game=game)


def test_the_format_is_frozen_and_holds_every_move():
    assert pack([(1, "AC>F", 1), (2, "KS>7", 2**31 - 1)], 2).hex() == "0000000205ffffffffa4"
    card_moves = (CardMove(card, column) for card in CARDS for column in (None, *range(7)))
    assert set(MOVES) == {str(move) for move in (*Action, *card_moves)}


def test_every_move_and_time_unpacks_as_it_was_packed():
    game = played("R")
    entries = [(seq, move, 2**31 - 1 >> seq % 32) for seq, move in enumerate(MOVES, 1)]
    PackedLog.objects.update(entries=pack(entries, len(entries)))
    assert logs.whole_log_of(game) == entries


def test_a_log_is_packed_as_its_game_ends():
    other, earlier = played("D"), played(*EASY_WIN[:3])
    before = logs.log_of(earlier)
    game = play(earlier, EASY_WIN[3:])
    assert list(OpenEntry.objects.values_list("game", flat=True)) == [other.pk]
    assert len(PackedLog.objects.get().entries) == 5 * game.seq
    assert logs.log_of(earlier) == before
    assert logs.move_at(game.pk, 2) == str(EASY_WIN[1])
    assert states.snapshot(game).state.status == "won"
    assert [entry.move for entry in logs.log_of(game)] == [str(move) for move in EASY_WIN]
    Game.objects.all().delete()
    assert not OpenEntry.objects.exists()
    assert not PackedLog.objects.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: rows(game).filter(seq=1).delete(),
        lambda game: rows(game).filter(seq=1).update(move="d"),
        lambda game: rows(game).filter(seq=1).update(seq=7),
        lambda game: OpenEntry.objects.create(game=game, seq=9, move="D", ms=0),
    ],
    ids=["gap", "unknown move", "misplaced entry", "stray entry"],
)
def test_a_log_that_would_lose_something_stays_as_rows(damage):
    game = played("D", "D")
    damage(game)
    before = set(rows(game).values_list("seq", "move", "ms"))
    end_damaged_game(game.pk)
    assert not PackedLog.objects.exists()
    assert before < set(logs.whole_log_of(game))


def test_a_payload_cannot_close_its_script():
    value = {"name": "</script><!-- &amp;"}
    text = re.fullmatch(r'<script id="x" [^>]*>([^<>&]*)</script>', struct_script(value, "x"))[1]
    assert json.loads(text) == value
