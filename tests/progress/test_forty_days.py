"""Two players keep a diary of 40 days of dailies. What the site says equals a count of it."""

import random
import re
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from accounts.time_zones import COOKIE
from games.models import Daily
from tests.decks import EASY, EASY_WIN

FIRST = date(2026, 10, 3)  # Sydney's clocks go forward on the 4th, and Los Angeles's back on 1 Nov
DAYS = [FIRST + timedelta(days) for days in range(40)]
MEDALS = {7: "Bronze medal", 14: "Silver medal", 21: "Gold medal", 31: "Perfect month"}
COUNTED = {
    *("first_win", "first_daily", "comeback", "wins_10", "wins_100", "run_3", "run_10"),
    *("cards_1000", "streak_3", "streak_7", "streak_30", "streak_365"),
    *("first_medal", "gold_medal", "perfect_month", "medals_12"),
}


class Diary:
    def __init__(self):
        self.own_days, self.deals_won, self.deals_tried = set(), set(), set()
        self.first_try_wins = self.run = self.best_streak = 0
        self.has_lost = False
        self.trophies = {}

    def streak(self, today):
        day = today if today in self.own_days else today - timedelta(1)
        return next(n for n in range(99) if day - timedelta(n) not in self.own_days)

    def won_in(self, month):
        return sum(deal.month == month for deal in self.deals_won)

    def write(self, now, deal, won):
        is_current = deal == now.astimezone(UTC).date()
        if is_current and deal not in self.deals_tried:
            self.first_try_wins += won
            self.run = self.run + 1 if won else 0
        self.deals_tried.add(deal)
        self.has_lost |= not won
        if not won:
            return
        self.deals_won.add(deal)
        if is_current:
            self.own_days.add(now.date())
        streak, best_month = self.streak(now.date()), max(self.won_in(10), self.won_in(11))
        self.best_streak = max(self.best_streak, streak)
        reached = {
            "first_win": True,
            "first_daily": True,
            "comeback": self.has_lost,  # every deal here is the same
            "wins_10": self.first_try_wins >= 10,
            "cards_1000": self.first_try_wins * 52 >= 1000,
            **{f"run_{goal}": self.run >= goal for goal in (3, 10)},
            **{f"streak_{goal}": streak >= goal for goal in (3, 7, 30)},
            "first_medal": best_month >= 7,
            "gold_medal": best_month >= 21,
            "perfect_month": best_month == 31,
        }
        self.trophies = {key: now for key in reached if reached[key]} | self.trophies


def live(player, zone, skipped, catches_up, clock):
    """Plays at any hour, and compares the streak after each day."""
    diary, chance = Diary(), random.Random(zone)
    player.client.cookies[COOKIE] = zone

    def play(deal, won):
        clock.shift(60)
        game = player.play(player.start_daily(deal), *(EASY_WIN if won else [*"D" * 20, "R"]))
        assert game["status"] == ("won" if won else "lost")
        diary.write(datetime.now(ZoneInfo(zone)), deal, won)

    for index, day in enumerate(DAYS):
        hour = time(chance.choice([0, 7, 9, 14, 17, 23]), 10)
        clock.move_to(datetime.combine(day, hour, ZoneInfo(zone)).timestamp())
        current = datetime.now(UTC).date()
        if index % 13 == 5:
            play(current, won=False)
        if index not in skipped:
            play(current, won=True)
        if index in skipped or (catches_up and day == DAYS[-1]):
            october = {date(2026, 10, number) for number in range(1, 32)}
            missed = sorted(each for each in october - diary.deals_won if each < current)
            for deal in missed if day == DAYS[-1] else missed[:1]:
                play(deal, won=True)
        shown = player.get(f"players/{player.player.username}/").json()
        assert (shown["streak"], shown["best_streak"]) == (diary.streak(day), diary.best_streak)
    return diary


@pytest.mark.slow
@pytest.mark.parametrize(
    ("zone", "skipped", "catches_up", "best_streak", "october"),
    [
        ("America/Los_Angeles", {3}, True, 36, "Perfect month"),
        ("Australia/Sydney", {5, 17, 18, 33}, False, 14, "Gold medal"),
    ],
)
def test_streak_medal_and_trophies_equal_the_diary(
    account, clock, zone, skipped, catches_up, best_streak, october
):
    easy = {"difficulty": "easy", "deck": EASY, "draw": 1}
    Daily.objects.bulk_create(Daily(day=FIRST + timedelta(n), **easy) for n in range(-2, 42))
    ann = account("ann")
    diary = live(ann, zone, skipped, catches_up, clock)

    assert diary.best_streak == best_streak
    row = (1, "ann", diary.streak(DAYS[-1]), best_streak)
    assert ann.board("streaks", "streak", "best_streak") == [row]

    medals = {}
    for month, count in Counter(deal.month for deal in diary.deals_won).items():
        medals[month] = MEDALS[max(days for days in MEDALS if days <= count)]
        page = ann.client.get(f"/daily/2026-{month}-01/").text
        shown = re.search(r'id="medal">\s*<b>(.+?)</b> ·\s+(\d+) days won', page)
        assert shown.groups() == (medals[month], str(count))
    assert medals == {10: october, 11: "Bronze medal"}
    page = ann.client.get("/trophies/").text
    listed = re.findall(r'(\w+) 20\d\d</a> <span class="quiet">(.+?)<', page)
    assert listed == [("November", "Bronze medal"), ("October", october)]

    trophies = ann.get("players/ann/").json()["trophies"]
    earned = {each["key"]: datetime.fromisoformat(each["earned_at"]) for each in trophies}
    assert {key: earned[key].timestamp() for key in earned.keys() & COUNTED} == {
        key: moment.timestamp() for key, moment in diary.trophies.items()
    }
