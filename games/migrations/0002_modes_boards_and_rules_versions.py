from typing import Any

from django.db import migrations, models

import games.models.game

RATINGS_BOARDS = ["ratings", "ratings:people"]


def move_ratings_out_of_score(apps: Any, schema_editor: Any) -> None:
    game_score = apps.get_model("games", "Game").objects.filter(pk=models.OuterRef("game"))
    rows = apps.get_model("games", "Standing").objects.using(schema_editor.connection.alias)
    rows.filter(board__in=RATINGS_BOARDS).update(
        rating=models.F("score"), score=models.Subquery(game_score.values("score"))
    )


def move_ratings_into_score(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("games", "Standing").objects.using(schema_editor.connection.alias)
    rows.filter(board__in=RATINGS_BOARDS).update(score=models.F("rating"))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterField(
            "game",
            "kind",
            models.CharField(choices=games.models.game.kinds, default="solo", max_length=16),
        ),
        migrations.RenameField("race", "by_token", "via_api"),
        migrations.AlterField(
            "race",
            "via_api",
            models.BooleanField(
                "via API", default=False, help_text="A quick match between programs"
            ),
        ),
        migrations.RenameField("ticket", "by_token", "via_api"),
        migrations.AlterField("ticket", "via_api", models.BooleanField("via API")),
        migrations.AddField("daily", "rules_version", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("race", "rules_version", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField(
            "sparedeal", "rules_version", models.PositiveSmallIntegerField(default=1)
        ),
        migrations.AddField("standing", "rating", models.IntegerField(blank=True, null=True)),
        migrations.AlterField("standing", "score", models.IntegerField(help_text="The game's")),
        migrations.RunPython(move_ratings_out_of_score, move_ratings_into_score),
    ]
