import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_chore_indexes"),
        ("games", "0029_ladder_by_many_tries"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyPuzzle",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("puzzle", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Puzzler",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.IntegerField()),
                ("sigma", models.FloatField()),
                ("attempts", models.PositiveIntegerField(default=0, help_text="That were rated")),
                (
                    "via_api",
                    models.BooleanField(
                        default=False, help_text="Any of them was sent with a token"
                    ),
                ),
                (
                    "rated_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The latest of them"
                    ),
                ),
                (
                    "is_unlisted",
                    models.BooleanField(
                        default=False, help_text="An operator took it off the board"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PuzzleRating",
            fields=[
                ("puzzle", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("rating", models.IntegerField()),
                ("sigma", models.FloatField()),
                (
                    "moved_on",
                    models.DateField(
                        blank=True, help_text="The latest day that it moved", null=True
                    ),
                ),
                ("moved_by", models.IntegerField(default=0, help_text="On that day, in all")),
            ],
        ),
        migrations.CreateModel(
            name="WithdrawnPuzzle",
            fields=[
                ("puzzle", models.CharField(max_length=16, primary_key=True, serialize=False)),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Only operators see this.", max_length=200
                    ),
                ),
                ("withdrawn_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="DailyPuzzleResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("solved", models.BooleanField()),
                ("attempted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "daily",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.dailypuzzle",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "daily"), name="one_result_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="LessonDone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=40)),
                ("done_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "lessons done",
                "constraints": [
                    models.UniqueConstraint(fields=("player", "slug"), name="lesson_done_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="OpenPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "theme",
                    models.CharField(blank=True, help_text="That was asked for", max_length=20),
                ),
                ("puzzle", models.CharField(max_length=16)),
                ("is_rated", models.BooleanField()),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "theme"), name="one_open_a_theme")
                ],
            },
        ),
        migrations.CreateModel(
            name="PuzzleResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("puzzle", models.CharField(max_length=16)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("first_at", models.DateTimeField()),
                ("first_solved", models.BooleanField()),
                (
                    "rating",
                    models.IntegerField(
                        blank=True, help_text="The player's after it, if rated", null=True
                    ),
                ),
                ("change", models.IntegerField(default=0)),
                ("last_at", models.DateTimeField()),
                ("last_solved", models.BooleanField()),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="The client's, for the latest", max_length=64
                    ),
                ),
                (
                    "streak",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Its length after the latest, if that was part of one",
                        null=True,
                    ),
                ),
                (
                    "solved_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="At the first attempt, or when it came back",
                        null=True,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, help_text="When a failed one comes back", null=True
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "last_at"], name="latest_puzzles"),
                    models.Index(fields=["puzzle"], name="results_of_a_puzzle"),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["player", "due_at"],
                        name="puzzles_to_retry",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "puzzle"), name="one_result_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="PuzzleStreak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("length", models.PositiveIntegerField(default=0)),
                (
                    "grown_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it reached that length"
                    ),
                ),
                (
                    "puzzle",
                    models.CharField(blank=True, help_text="That it waits for", max_length=16),
                ),
                (
                    "rating",
                    models.IntegerField(
                        default=0, help_text="Of the latest puzzle that it was dealt"
                    ),
                ),
                ("is_over", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_over", False)),
                        fields=("player",),
                        name="one_open_streak",
                    )
                ],
            },
        ),
    ]
