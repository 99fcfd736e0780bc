import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_put_sole_addresses_in_force"),
        ("games", "0007_tallies"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingRebuild",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "token",
                    models.UUIDField(default=uuid.uuid4, help_text="A later request replaces it"),
                ),
                (
                    "late_games",
                    models.JSONField(default=list, help_text="The ids of those entered meanwhile"),
                ),
            ],
        ),
    ]
