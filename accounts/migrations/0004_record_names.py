from typing import Any

from django.db import migrations

from accounts import spelling


def record_names(apps: Any, schema_editor: Any) -> None:
    """Every stored name stays, even one that is now reserved or looks like another."""
    alias, model = schema_editor.connection.alias, apps.get_model("accounts", "Name")
    accounts = apps.get_model("accounts", "Player").objects.using(alias).filter(is_guest=False)

    def row(player: int, text: str) -> Any:
        look, capital_look = spelling.looks(text)
        keys = {"folded": spelling.folded(text), "look": look, "capital_look": capital_look}
        return model(player_id=player, text=text, **keys)

    rows = [row(*account) for account in accounts.values_list("pk", "username")]
    model.objects.using(alias).bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_names_and_ways_in")]

    operations = [migrations.RunPython(record_names, migrations.RunPython.noop)]
