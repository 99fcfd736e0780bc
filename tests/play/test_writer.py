import io

import pytest
from django.core.management import CommandError, call_command

from accounts.services import create_guest
from games.common.errors import NotFoundError, OutOfSyncError, UnavailableError
from games.engine import Action, Rules, parse_move
from games.models import Game, OpenEntry
from games.play.queries import states
from games.play.services import deals, writer
from games.play.services.moves import PendingMove
from games.solo.services import start_solo_game
from tests.engine.boards import wander

pytestmark = pytest.mark.django_db(transaction=True)


def new_game(rules=None):
    return start_solo_game(create_guest(), rules or Rules(), deals.random_deal())


def pending(game, seq, move):
    return PendingMove(game.pk, game.player_id, seq, parse_move(move))


def test_one_games_conflict_does_not_fail_its_batch():
    contested, other = new_game(), new_game()
    first, twin, rival, unrelated = writer.commit(
        [
            pending(contested, 1, "D"),
            pending(contested, 1, "D"),
            pending(contested, 1, "R"),
            pending(other, 1, "D"),
        ]
    )
    assert first.state.seq == twin.state.seq == unrelated.state.seq == 1
    assert isinstance(rival, OutOfSyncError)
    assert OpenEntry.objects.count() == 2


def test_one_damaged_game_does_not_fail_its_batch():
    damaged, sound = new_game(), new_game()
    OpenEntry.objects.create(game=damaged, seq=1, move="D", ms=0)
    failed, played = writer.commit([pending(damaged, 1, "D"), pending(sound, 1, "D")])
    assert isinstance(failed, UnavailableError)
    assert played.state.seq == 1


def test_a_batch_costs_the_same_queries_however_large(django_assert_max_num_queries):
    batch = [pending(new_game(), 1, "D") for _ in range(30)]
    with django_assert_max_num_queries(6):
        writer.commit(batch)


def test_a_game_moved_on_by_another_process_is_caught_up():
    game = new_game()
    [stale] = writer.commit([pending(game, 1, "D")])
    writer.commit([pending(game, 2, "D"), pending(game, 3, "D")])
    states.remember(stale)
    [played] = writer.commit([pending(game, 4, "D")])
    assert len(played.state.board.waste) == 4


def play_at_random(seed):
    game = new_game(Rules(draw=1 + 2 * (seed % 2)))
    moves = [move for _, move, _ in wander(states.snapshot(game).state, seed, length=80)]
    moves += [Action.RESIGN] * (seed % 3 == 0)
    writer.commit([pending(game, seq, str(move)) for seq, move in enumerate(moves, 1)])
    return game


def test_logs_replay_to_their_stored_results():
    for seed in range(20):
        play_at_random(seed)
    out = io.StringIO()
    call_command("verify", stdout=out)
    assert "Checked 20 games" in out.getvalue()


@pytest.mark.parametrize(
    ("tamper", "says"),
    [
        (lambda: Game.objects.update(score=9999), "score is stored as 9999"),
        (lambda: Game.objects.update(status="won"), "status is stored as won"),
        (lambda: Game.objects.update(ms=10**7), "ms is stored as"),
        (lambda: Game.objects.update(rules_version=99), "does not replay"),
        (lambda: OpenEntry.objects.filter(seq=2).delete(), "has a gap"),
        (lambda: OpenEntry.objects.filter(seq=80).delete(), "seq is stored as 80"),
        (lambda: OpenEntry.objects.filter(seq=1).update(move="U"), "does not replay"),
    ],
)
def test_verify_names_a_game_that_differs(tamper, says):
    game = play_at_random(1)
    tamper()
    out = io.StringIO()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify", stdout=out)
    assert game.public_id in out.getvalue()
    assert says in out.getvalue()


def test_a_change_made_elsewhere_is_never_played_over_from_memory():
    hinted, given_away, deleted = games = [new_game() for _ in range(3)]
    writer.commit([pending(game, 1, "D") for game in games])
    Game.objects.filter(pk=hinted.pk).update(ranked=False, hints=1)
    Game.objects.filter(pk=given_away.pk).update(player=create_guest())
    Game.objects.filter(pk=deleted.pk).delete()
    [played], *refused = (writer.commit([pending(game, 2, "D")]) for game in games)
    assert not played.game.ranked
    assert [type(outcome) for [outcome] in refused] == [NotFoundError] * 2
