"""Each process has its matchmakers, and all of them serve one queue."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.races.test_quick_match_socket import PATH, next_ticket

pytestmark = pytest.mark.slow


def test_a_crowd_is_paired_off_and_told_whichever_process_matched_it(pair):
    def find_a_rival(index):
        player = pair[index % 2].guest()
        with pair[index // 2 % 2].socket(PATH, player.authorization) as socket:
            player.post("quick-match/?ready=false").raise_for_status()
            while not (code := next_ticket(socket)["race"]):
                pass
        return code

    with ThreadPoolExecutor(24) as threads:
        codes = Counter(threads.map(find_a_rival, range(24)))
    assert list(codes.values()) == [2] * 12
    counts = pair[0].shell(
        "from games.models import Race, Seat;"
        f"seats = Seat.objects.filter(race__code__in={list(codes)});"
        "players = Seat.objects.filter(player__in=seats.values('player'));"
        "print(players.count(), seats.values('race__deck').distinct().count())"
    )
    assert counts.split() == ["24", "12"]
