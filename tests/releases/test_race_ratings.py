"""Race ratings that 0.2.0 stored as OpenSkill's mu and sigma."""

from collections import defaultdict

import pytest
from django.core.management import call_command
from django.db import connection
from openskill.models import PlackettLuce

from games.models import Race
from games.races.services.voiding import set_race_voided
from tests.client import Api
from tests.races.racing import beat, column, look


def shown(mu, sigma):
    return round(1000 + 40 * (mu - 3 * sigma))


def rate_as_0_2_0(cursor):
    """Rewrites every seat. Returns each player's mu and sigma before and after each race."""
    model, steps = PlackettLuce(), defaultdict(list)
    skills = defaultdict(model.rating)
    cursor.execute("SELECT id, player_id FROM games_seat ORDER BY race_id, rank")
    seats = cursor.fetchall()
    for pair in zip(seats[::2], seats[1::2], strict=True):
        before = [(skills[player].mu, skills[player].sigma) for _, player in pair]
        after = model.rate([[skills[player]] for _, player in pair])
        for (seat, player), (mu, sigma), [new] in zip(pair, before, after, strict=True):
            cursor.execute(
                "UPDATE games_seat SET mu = %s, sigma = %s, mu_change = %s, sigma_change = %s"
                " WHERE id = %s",
                [mu, sigma, new.mu - mu, new.sigma - sigma, seat],
            )
            skills[player] = new
            steps[player].append(((mu, sigma), (new.mu, new.sigma)))
    return steps


@pytest.mark.slow
def test_no_rating_changes_and_an_old_race_can_still_be_voided(account, clock, easy_deals):
    ann, rivals = account("ann"), [account(f"r{index}") for index in range(5)]
    codes = [beat(clock, ann, rival) for rival in rivals]
    codes += [beat(clock, rival, ann) for rival in rivals]
    try:
        call_command("migrate", "games", "0014_name_reports", verbosity=0)
        with connection.cursor() as cursor:
            steps = rate_as_0_2_0(cursor)[ann.player.pk]
    finally:
        call_command("migrate", verbosity=0)

    for code, (before, after) in zip(codes, steps, strict=True):
        expected = ("ann", shown(*after), shown(*after) - shown(*before))
        assert expected in column(look(code), "name", "rating", "rating_change")
    profile = Api().get("players/ann/").json()
    assert (profile["rating"], profile["provisional"]) == (shown(*steps[-1][1]), False)

    set_race_voided(Race.objects.get(code=codes[0]), account("root").player, "x", voided=True)
    (first, second), (_, last) = steps[0], steps[-1]
    without = [end - (new - old) for old, new, end in zip(first, second, last, strict=True)]
    assert ("ann", shown(*without)) in [row[1:] for row in ann.board("ratings", "rating")]
