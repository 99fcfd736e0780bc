from typing import Any

from django.core.management import BaseCommand

from games.common.solver_pool import pool
from games.daily.services import dailies
from games.engine import Status
from games.engine.rules import DRAWS
from games.models.daily import today
from games.play.services import bots, winnable
from games.solo.services import start_solo_game
from games.solver.verdicts import Difficulty

SECONDS_A_MOVE = 1.5
NAMES = ["Bonanza", "Chilkoot", "Dawson", "Nugget", "Sluice", "Yukon"]


class Command(BaseCommand):
    help = (
        "Has labelled bots play today's dailies and some solo games, to fill a new site's boards."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("Warming up the solver...")
        pool.wait_until_ready()
        todays = [dailies.daily_for(today(), draw) for draw in DRAWS]
        for bot in filter(None, map(bots.bot_named, NAMES)):
            games = [
                dailies.start_daily(bot, daily)[0]
                for daily in todays
                if not bot.games.filter(daily=daily).exists()
            ]
            for rules in winnable.USUAL_RULES:
                deal = winnable.winnable_deal(rules, Difficulty.EASY)
                games.append(start_solo_game(bot, rules, deal))
            played = [
                bots.play_out(g, bots.moves_for(g.cards, g.rules), SECONDS_A_MOVE) for g in games
            ]
            won = sum(game.status == Status.WON for game in played)
            self.stdout.write(f"{bot} won {won} of {len(games)} games.")
        self.stdout.write("Boards leave bots off unless asked: open /leaderboards/?via_api=true")
