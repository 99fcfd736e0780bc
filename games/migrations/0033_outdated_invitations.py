from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import Concat


def withdraw_outdated(apps: Any, schema_editor: Any) -> None:
    """Earlier versions kept an invitation after its room had started or gone, or its game had."""
    notifications = apps.get_model("games", "Notification").objects
    lobbies = apps.get_model("games", "Race").objects.filter(starts_at=None)
    paths = lobbies.values(path=Concat(models.Value("/race/"), "code", models.Value("/")))
    notifications.filter(kind="room_invitation").exclude(path__in=paths).delete()
    games = apps.get_model("games", "Game").objects
    challenges = notifications.filter(kind="challenge_invitation")
    for path in set(challenges.values_list("path", flat=True)):
        if not games.filter(public_id=path.strip("/").rpartition("/")[2]).exists():
            challenges.filter(path=path).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0032_shared_tables"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                models.F("path"),
                condition=models.Q(
                    ("kind", "room_invitation"), ("kind", "challenge_invitation"), _connector="OR"
                ),
                name="invitations",
            ),
        ),
        migrations.RunPython(withdraw_outdated, migrations.RunPython.noop),
    ]
