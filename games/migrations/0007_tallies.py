"""Counts each board's rows by merit and by score, and adds the triggers that keep the counts."""

from typing import Any

from django.db import migrations, models

KEYS = {level: f"{{0}}.merit >> {level}" for level in (55, 32, 12, 0)} | {-1: "{0}.score"}

FILL = [
    f"""
    INSERT INTO games_tally (board, level, key, count)
    SELECT board, {level}, {key.format("games_standing")}, count(*) FROM games_standing GROUP BY 1, 3
    """
    for level, key in KEYS.items()
]
ADD = f"""
    INSERT INTO games_tally (board, level, key, count)
    VALUES {", ".join(f"(NEW.board, {level}, {key.format('NEW')}, 1)" for level, key in KEYS.items())}
    ON CONFLICT (board, level, key) DO UPDATE SET count = games_tally.count + 1;
"""
# It never inserts, so the two tables can be emptied in either order.
SUBTRACT = "".join(
    f"""
    DELETE FROM games_tally WHERE {row} AND count = 1;
    UPDATE games_tally SET count = count - 1 WHERE {row};
    """
    for level, key in KEYS.items()
    for row in [f"board = OLD.board AND level = {level} AND key = {key.format('OLD')}"]
)

SQLITE = [
    # Stored in key order, so that a sum reads adjacent rows and needs no second index.
    "DROP TABLE games_tally",
    """
    CREATE TABLE games_tally (
        board varchar(40) NOT NULL, level smallint NOT NULL, key bigint NOT NULL,
        count integer NOT NULL, PRIMARY KEY (board, level, key)
    ) WITHOUT ROWID
    """,
    f"CREATE TRIGGER games_tally_insert AFTER INSERT ON games_standing BEGIN {ADD} END",
    f"CREATE TRIGGER games_tally_delete AFTER DELETE ON games_standing BEGIN {SUBTRACT} END",
    f"""
    CREATE TRIGGER games_tally_update AFTER UPDATE OF board, merit, score ON games_standing
    BEGIN {SUBTRACT} {ADD} END
    """,
]
# Transactions touch the same tallies in any order, and would deadlock on them. So they count one
# at a time, and only at the commit, when they have taken their other locks.
POSTGRESQL = [
    f"""
    CREATE FUNCTION games_tally_count() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_advisory_xact_lock(53);
        IF TG_OP <> 'INSERT' THEN {SUBTRACT} END IF;
        IF TG_OP <> 'DELETE' THEN {ADD} END IF;
        RETURN NULL;
    END $$
    """,
    """
    CREATE CONSTRAINT TRIGGER games_tally_count
    AFTER INSERT OR DELETE OR UPDATE OF board, merit, score ON games_standing
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION games_tally_count()
    """,
]


def start_counting(apps: Any, editor: Any) -> None:
    for statement in (SQLITE if editor.connection.vendor == "sqlite" else POSTGRESQL) + FILL:
        editor.execute(statement, None)


def stop_counting(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        for event in ("insert", "delete", "update"):
            editor.execute(f"DROP TRIGGER games_tally_{event}")
    else:
        editor.execute("DROP FUNCTION games_tally_count CASCADE")


class Migration(migrations.Migration):
    dependencies = [("games", "0006_packed_logs")]

    operations = [
        migrations.CreateModel(
            "Tally",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "board",
                        "level",
                        "key",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("board", models.CharField(max_length=40)),
                ("level", models.SmallIntegerField()),
                ("key", models.BigIntegerField()),
                ("count", models.IntegerField()),
            ],
            options={"verbose_name_plural": "tallies"},
        ),
        migrations.RunPython(start_counting, stop_counting),
        migrations.RemoveIndex("standing", "board_scores"),
    ]
