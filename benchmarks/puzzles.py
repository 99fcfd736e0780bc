"""Times the next puzzle, and an attempt at it, over HTTP for a player with 10,000 attempts."""

import argparse
from contextlib import closing
from itertools import cycle
from typing import Any

import httpx

from benchmarks.serving import chosen_site, report, timed
from games.puzzles.rules.catalogue import catalogue

ROUNDS = 200
# By session, as the site's own pages play: a token's attempts would move no puzzle's rating.
_VETERAN = """
from django.test import Client
from benchmarks.made_up_puzzles import give_puzzle_history
give_puzzle_history(player := Player.objects.create_user("{name}"), {unseen_share})
(client := Client()).force_login(player)
print(client.session.session_key)
"""
_CSRF = "x" * 32


def veteran(server: Any, name: str, unseen_share: float) -> httpx.Client:
    session = server.shell(_VETERAN.format(name=name, unseen_share=unseen_share)).strip()
    return httpx.Client(
        base_url=f"{server.url}/api/v1/puzzles/",
        cookies={"klondike_session": session, "klondike_csrf": _CSRF},
        headers={"X-CSRFToken": _CSRF},
    )


def play(browser: httpx.Client, label: str, way: str, themes: list[str]) -> None:
    """Solves two puzzles in three. Each round deals anew, since the last one's was attempted."""
    deals: list[float] = []
    attempts: list[float] = []
    rated = 0
    for number, theme in zip(range(ROUNDS), cycle(themes or [None])):
        dealt = timed(deals, browser.post, f"{way}/", json={"theme": theme}).raise_for_status()
        puzzle = catalogue()[dealt.json()["id"]]
        moves = list(map(str, puzzle.solution)) if number % 3 else []
        answer = timed(attempts, browser.post, f"{puzzle.id}/attempts/", json={"moves": moves})
        rated += answer.raise_for_status().json()["rated"]
    report(f"{label}: {way}", deals)
    report(f"    its attempt ({rated} rated)", attempts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    themes = sorted({str(theme) for puzzle in catalogue().values() for theme in puzzle.themes})
    print(f"{len(catalogue()):,} puzzles")
    with chosen_site(parser.parse_args().postgres) as (server, _):
        for name, unseen_share in (("some-unseen", 1 / 3), ("none-unseen", 0)):
            with closing(veteran(server, name, unseen_share)) as browser:
                play(browser, name, "next", [])
                play(browser, f"{name}, by theme", "next", themes)
                play(browser, name, "streak", [])
                reads: list[float] = []
                for _ in range(ROUNDS):
                    timed(reads, browser.get, "").raise_for_status()
                report(f"{name}: results", reads)


if __name__ == "__main__":
    main()
