def rating_chart(ratings: list[int]) -> dict[str, object]:
    """The points of an SVG polyline, in a box 400 wide and 100 high."""
    low, high = min(ratings), max(ratings)
    across, up = 400 / max(len(ratings) - 1, 1), 100 / max(high - low, 1)
    points = (f"{i * across:.0f},{(high - rating) * up:.0f}" for i, rating in enumerate(ratings))
    return {"low": low, "high": high, "points": " ".join(points)}
