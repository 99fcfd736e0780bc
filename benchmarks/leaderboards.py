"""Times each board's first page with the caller's rank, a profile and a club of three, over HTTP,
at two sizes."""

import argparse
import statistics
from typing import Any

import httpx

from benchmarks.serving import report, running_site, timed

PATHS = [
    "/api/v1/leaderboards/daily/today/?via_api=false",
    "/api/v1/leaderboards/scores/?via_api=false",
    "/api/v1/leaderboards/streaks/?via_api=false",
    "/api/v1/leaderboards/ratings/?via_api=false",
    "/api/v1/leaderboards/ratings/?via_api=false&provisional=false",
    "/leaderboards/",
    "/leaderboards/scores/",
    "/leaderboards/streaks/",
    "/leaderboards/ratings/",
    "/daily/",
    "/players/p1/",
    "/players/p0/",
    "/api/v1/players/p0/",
    "/clubs/three/",
    "/leaderboards/scores/?club=three",
    "/leaderboards/ratings/?club=three",
    "/api/v1/clubs/three/",
    "/api/v1/leaderboards/daily/today/?via_api=false&club=three",
]
LOG_IN = """
from django.test import Client
club, _ = Club.objects.get_or_create(slug="three", name="Three")
for name, role in [("p0", "owner"), ("p1", "member"), ("p2", "member")]:
    club.memberships.get_or_create(player=Player.objects.get(username=name), role=role)
client = Client()
client.force_login(Player.objects.get(username="p0"))
print(client.session.session_key)
"""


def measure(server: Any) -> dict[str, float]:
    """Each path's p95, in milliseconds."""
    session, p95 = {"klondike_session": server.shell(LOG_IN).strip()}, {}
    with httpx.Client(base_url=server.url, cookies=session, timeout=60) as browser:
        for path in PATHS:
            samples: list[float] = []
            for _ in range(110):
                timed(samples, browser.get, path).raise_for_status()
            report(path, samples[10:])
            p95[path] = 1000 * statistics.quantiles(samples[10:], n=100, method="inclusive")[94]
    return p95


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--players", type=int, nargs="+", default=[100_000, 1_000_000], help="results on each board"
    )
    sizes, runs = sorted(parser.parse_args().players), []
    with running_site() as server:
        for size in sizes:
            server.stop()  # filling holds the write lock for a long time
            server.shell(f"from benchmarks.made_up_results import fill; fill({size})")
            server.launch()
            print(f"With {size:,} results:", flush=True)
            runs.append(measure(server))
    print(f"p95 with {sizes[0]:,} and with {sizes[-1]:,}:")
    for path in PATHS:
        few, many = runs[0][path], runs[-1][path]
        print(f"{path:<60} {few:6.1f} ms {many:6.1f} ms  ratio {many / few:.2f}")
