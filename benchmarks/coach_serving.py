"""Times advice and analyses over HTTP, and another player's moves while they are worked out."""

import itertools
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.coach_analysis import random_game
from benchmarks.serving import report, running_site, stock_up, timed
from games.engine import Rules, numbered

OPTIONS = [{"draw": d, "scoring": scoring} for d in (1, 3) for scoring in ("standard", "vegas")]
GAMES = 12
SECONDS_BETWEEN_MOVES = 0.02


def follow_advice(player: Any) -> list[dict[str, Any]]:
    """Asks before every move. Returns the games, ended."""
    times: list[float] = []
    games = []
    for options in itertools.islice(itertools.cycle(OPTIONS), GAMES):
        game = player.new_game(**options)
        with player.socket(game) as socket:
            while game["status"] == "playing":
                advice = timed(times, player.post, f"games/{game['id']}/advice/")
                frame = socket.play(
                    game["seq"] + 1, advice.raise_for_status().json()["move"] or "R"
                )
                game = (frame if frame["type"] == "ack" else socket.receive())["game"]
        games.append(game)
    report("advice", times)
    return games


def play_carelessly(player: Any) -> list[dict[str, Any]]:
    """The slow case for an analysis: games with mistakes to find and confirm."""
    games = []
    for number in range(1, GAMES + 1):
        draw = (1, 3)[number % 2]
        games.append(game := player.new_game(number=number, draw=draw))
        with player.socket(game) as socket:
            for seq, move in enumerate([*random_game(numbered(number), Rules(draw)), "R"], 1):
                socket.play(seq, str(move))
    return games


def analyse_all(player: Any, games: list[dict[str, Any]]) -> None:
    def wait_for(game: dict[str, Any]) -> None:
        while player.get(f"games/{game['id']}/analysis/").raise_for_status().status_code == 202:
            time.sleep(0.05)

    times: list[float] = []
    for game in games:
        timed(times, wait_for, game)
    report("analysis", times)
    print(f"slowest analysis: {max(times):.1f} s")


def beside_moves(name: str, player: Any, work: Callable[[], Any]) -> Any:
    """Times a player's draws and undos for as long as `work` takes, and returns its result."""
    times: list[float] = []
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            with player.socket(player.new_game(number=1)) as socket:
                for seq, move in enumerate("DU" * 50, 1):
                    timed(times, socket.play, seq, move)
                    time.sleep(SECONDS_BETWEEN_MOVES)
    report(f"another player's move, {name}", times)
    return working.result()


if __name__ == "__main__":
    with running_site() as server:
        stock_up(server)
        asker, other = server.guest(), server.guest()
        beside_moves("alone", other, lambda: time.sleep(20))
        ended = beside_moves("during advice", other, lambda: follow_advice(asker))
        ended += play_carelessly(asker)
        beside_moves("during analyses", other, lambda: analyse_all(asker, ended))
