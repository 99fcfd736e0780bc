import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_drop_entry_view"),
    ]

    operations = [
        migrations.CreateModel(
            name="RoundPoints",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.round",
                    ),
                ),
                ("packed", models.BinaryField(help_text="MessagePack")),
            ],
            options={
                "verbose_name_plural": "round points",
            },
        ),
        migrations.AddField(
            model_name="round",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Grows when a result is altered"
            ),
        ),
    ]
