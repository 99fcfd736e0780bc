from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def copy_names(apps: Any, schema_editor: Any) -> None:
    rulings = apps.get_model("games", "Ruling").objects.using(schema_editor.connection.alias)
    for ruling in rulings.select_related("player", "game", "operator"):
        rulings.filter(pk=ruling.pk).update(
            player_name=ruling.player.username,
            game_public_id=ruling.game.public_id if ruling.game else "",
            operator_name=ruling.operator.username if ruling.operator else "",
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_held_starts_and_challenges"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ruling",
            name="game_public_id",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="ruling",
            name="operator_name",
            field=models.CharField(blank=True, max_length=24),
        ),
        migrations.AddField(
            model_name="ruling",
            name="player_name",
            field=models.CharField(blank=True, max_length=24),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="game",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to="games.game"
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rulings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(copy_names, migrations.RunPython.noop),
    ]
