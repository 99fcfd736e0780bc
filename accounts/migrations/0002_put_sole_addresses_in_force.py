from typing import Any

from django.db import migrations


def put_sole_addresses_in_force(apps: Any, schema_editor: Any) -> None:
    """Release 0.1.0 dropped the old address as soon as a new one was typed, and sent resets to the
    new one. For such an account that is the only way back in, so it stays in force."""
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    rows = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    for row in rows.filter(user__email="").order_by("pk"):
        players.filter(pk=row.user_id).update(email=row.email)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(put_sole_addresses_in_force, migrations.RunPython.noop)]
