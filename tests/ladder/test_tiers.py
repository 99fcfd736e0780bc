import pytest

from games.ladder import queries
from games.ladder.queries import LadderRating
from games.ladder.rules.stakes import LadderSkill
from tests.client import Api
from tests.decks import EASY_WIN


@pytest.mark.parametrize(
    ("rating", "tier", "next_tier", "points"),
    [
        (-5, "beginner", "amateur", 805),
        (1099, "intermediate", "advanced", 1),
        (1100, "advanced", "expert", 200),
        (1700, "grandmaster", None, None),
    ],
)
def test_a_tier_starts_at_its_lowest_rating(rating, tier, next_tier, points):
    rated = LadderRating(LadderSkill(rating))
    assert (rated.tier.key, rated.to_next_tier) == (tier, points)
    assert (rated.next_tier and rated.next_tier.key) == next_tier


@pytest.mark.parametrize("is_provisional", [True, False])
def test_pages_award_a_tier_only_to_a_settled_rating(account, monkeypatch, is_provisional):
    monkeypatch.setattr(queries, "PROVISIONAL_GAMES", 2 if is_provisional else 1)
    ann = account("ann")
    ann.play(ann.start_ladder(), *EASY_WIN)
    ladder = ann.ladder()
    assert [ladder[key] for key in ("tier", "next_tier", "to_next_tier")] == [
        "intermediate",
        "advanced",
        12,
    ]
    assert ladder["tiers"][3] == {"key": "advanced", "name": "Advanced", "lowest": 1100}
    assert Api().board("ladder", "tier") == [(1, "ann", "intermediate")]
    for path in ("/ladder/", "/players/ann/"):
        page = ann.client.get(path).text
        assert ("On course for: Intermediate" in page) == is_provisional
        assert ("12 points to reach Advanced." in page) != is_provisional
    for path in ("/leaderboards/ladder/?provisional=true", "/me/", "/improve/"):
        assert ("Intermediate" in ann.client.get(path).text) != is_provisional
