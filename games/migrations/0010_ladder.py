import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_analyses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Inspection",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When it was queued, or when a lease on it ends",
                        null=True,
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(
                        blank=True, db_index=True, help_text="A daily's", max_length=32
                    ),
                ),
                ("choices", models.PositiveIntegerField(default=0, help_text="In a ladder game")),
                (
                    "matches",
                    models.PositiveIntegerField(
                        default=0, help_text="Choices made as the coach would"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LadderDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draw", models.PositiveSmallIntegerField()),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("rating", models.IntegerField()),
                (
                    "difficulty",
                    models.CharField(
                        choices=[("easy", "easy"), ("medium", "medium"), ("hard", "hard")],
                        max_length=6,
                    ),
                ),
                ("deck", models.CharField(max_length=155)),
            ],
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("deal_rating", models.IntegerField()),
                ("win", models.IntegerField()),
                ("loss", models.IntegerField(help_text="Negative")),
                ("sigma_change", models.FloatField(help_text="The same for a win and a loss")),
            ],
        ),
        migrations.AddField(
            model_name="flag",
            name="cause",
            field=models.CharField(
                choices=[
                    ("report", "Report"),
                    ("pace", "Pace"),
                    ("copy", "Copy"),
                    ("scouting", "Scouting"),
                    ("coached", "Coached"),
                    ("fed", "Fed"),
                ],
                default="report",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="flag",
            name="evidence",
            field=models.JSONField(default=list, help_text="Clues, as secret as the game's cards"),
        ),
        migrations.AddField(
            model_name="race",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[("met_already", "Met Already"), ("no_moves", "No Moves")],
                max_length=11,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="provisional",
            field=models.BooleanField(blank=True, help_text="The rating after the race", null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="idle_at",
            field=models.DateTimeField(
                blank=True, help_text="Unless they play before then", null=True
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="provisional",
            field=models.BooleanField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="recent_rivals",
            field=models.JSONField(default=list, help_text="A player's id for each rated race"),
        ),
        migrations.AlterField(
            model_name="game",
            name="source",
            field=models.CharField(
                choices=[
                    ("random", "Random"),
                    ("winnable", "Winnable"),
                    ("daily", "Daily"),
                    ("race", "Race"),
                    ("ladder", "Ladder"),
                    ("numbered", "Numbered"),
                    ("typed", "Typed"),
                    ("practice", "Practice"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                models.F("secret_until"),
                condition=models.Q(("kind", "solo"), ("secret_until__isnull", False)),
                name="lookalikes",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("idle_at__isnull", False)),
                fields=["board", "-merit", "id", "provisional", "idle_at"],
                name="rating_order",
            ),
        ),
        migrations.AddIndex(
            model_name="inspection",
            index=models.Index(
                models.F("due_at"),
                condition=models.Q(("due_at__isnull", False)),
                name="inspection_queue",
            ),
        ),
    ]
