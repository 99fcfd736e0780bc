"""Drops the view of all entries, and so its triggers. The tables under it stay as they are."""

from importlib import import_module

from django.db import migrations

packed_logs = import_module("games.migrations.0006_packed_logs")


class Migration(migrations.Migration):
    dependencies = [("games", "0020_race_ratings")]

    operations = [
        migrations.RunPython(packed_logs.drop_view, packed_logs.create_view),
        migrations.DeleteModel("Entry"),
    ]
