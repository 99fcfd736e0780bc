"""Says what was new about a game, as the lines that its result shows."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from games.common.formats import clock, points
from games.models import Game
from games.progress.rules.career import Bests, Career
from games.progress.rules.looks import Look
from games.progress.rules.medals import MEDAL_NAMES, MonthTally
from games.progress.rules.trophies import Trophy

NewsKind = Literal["trophy", "medal", "record", "streak", "unlock"]

_SHORTEST_RUN = 2


class News(NamedTuple):
    kind: NewsKind
    key: str
    text: str
    detail: str
    symbol: str  # in the sprite of pictures


def trophy_news(trophy: Trophy) -> News:
    if trophy.key == "first_win":
        text, detail = gettext("Your first win"), gettext("Here is a trophy to remember it by.")
    else:
        text, detail = gettext("Trophy: %(name)s") % {"name": trophy.name}, str(trophy.description)
    return News("trophy", trophy.key, text, detail, trophy.key)


def medal_news(tally: MonthTally) -> Iterator[News]:
    if medal := tally.new_medal:
        month = date_format(tally.month, gettext("F Y"))
        detail = gettext("For the dailies of %(month)s.") % {"month": month}
        yield News("medal", medal, str(MEDAL_NAMES[medal]), detail, f"medal-{medal}")


def month_news(tally: MonthTally) -> Iterator[News]:
    """A day nearer to a medal. The day that earns one has the medal as its news."""
    if tally.next_medal and not tally.new_medal:
        won, left = tally.days_won, tally.days_needed[tally.next_medal] - tally.days_won
        text = ngettext("%(month)s: %(count)s day won", "%(month)s: %(count)s days won", won)
        text %= {"month": date_format(tally.month, gettext("F Y")), "count": won}
        detail = ngettext(
            "%(medal)s: %(count)s day to go.", "%(medal)s: %(count)s days to go.", left
        )
        detail %= {"medal": MEDAL_NAMES[tally.next_medal], "count": left}
        yield News("record", "month", text, detail, "record")


def streak_news(days: int) -> Iterator[News]:
    if days >= _SHORTEST_RUN:
        text = ngettext("Daily streak: %(count)s day", "Daily streak: %(count)s days", days)
        yield News("streak", "daily", text % {"count": days}, "", "streak")


def unlock_news(look: Look) -> News:
    text = gettext("Unlocked: %(look)s") % {"look": look.label}
    return News("unlock", look.key, text, gettext("You can choose it in Settings."), "unlock")


def record_news(win: Game, career: Career) -> Iterator[News]:
    """The win must be the career's last game. The first with its options has nothing to beat."""
    if career.bests_before:
        for key, text, old in _beaten(win, career.bests_before):
            detail = gettext("Your best was %(best)s.") % {"best": old}
            yield News("record", key, text, detail, "record")
    if (run := career.run) >= _SHORTEST_RUN:
        text = ngettext("%(count)s win in a row", "%(count)s wins in a row", run) % {"count": run}
        detail = gettext("That is your longest run.") if run > career.best_run_before else ""
        yield News("record", "run", text, detail, "streak")


def _beaten(win: Game, bests: Bests) -> Iterator[tuple[str, str, str]]:
    if win.ms // 1000 < bests.ms // 1000:  # in the whole seconds that a player sees
        yield "time", gettext("Best time: %(time)s") % {"time": clock(win.ms)}, clock(bests.ms)
    if win.score > bests.score:
        text = gettext("Best score: %(score)s") % {"score": points(win.score, win.scoring)}
        yield "score", text, points(bests.score, win.scoring)
    if win.moves < bests.moves:
        yield "moves", gettext("Fewest moves: %(moves)s") % {"moves": win.moves}, str(bests.moves)
