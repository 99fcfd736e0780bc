"""The points of the chart that templates/coach/progress.html draws in SVG."""

from games.coach.queries.progress import WINDOW, TrendPoint


def trend_chart(trend: list[TrendPoint]) -> dict[str, object]:
    """Wins and accuracy, in a box 400 wide and 100 high. A single game is drawn as a level line."""
    if not trend:
        return {}
    trend = trend * 2 if len(trend) == 1 else trend

    def line(values: list[float | None]) -> str:
        across = 400 / (len(values) - 1)
        known = ((i, value) for i, value in enumerate(values) if value is not None)
        return " ".join(f"{i * across:.0f},{100 - value:.0f}" for i, value in known)

    return {
        "first": trend[0],
        "latest": trend[-1],
        "wins": line([each.won for each in trend]),
        "accuracies": line([each.accuracy for each in trend]),
        "window": WINDOW,
    }
