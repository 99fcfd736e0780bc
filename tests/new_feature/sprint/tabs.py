from games.sprint.board import SPRINTS

from games.rankings.tab import Tab

tabs = [
    Tab(
        slug="sprints",
        title="Sprints",
        position=60,
        description="Each account's best sprint.",
        board=lambda asked, day: SPRINTS,
    )
]
