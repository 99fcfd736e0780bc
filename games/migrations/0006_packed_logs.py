"""Packs ended games' logs, and puts a view of all entries where their table was.

The view must not name games_game: SQLite could then not remake that table in a later migration.
"""

from collections import defaultdict
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

GAMES_AT_ONCE = 500

MOVES = (
    *"DUARX",
    *(f"{rank}{suit}>{to}" for suit in "CDHS" for rank in "A23456789TJQK" for to in "F1234567"),
)
INDEX = {move: index for index, move in enumerate(MOVES)}

NAMES = "".join(move.ljust(4) for move in [*MOVES, *"?" * (512 - len(MOVES))])
REFUSAL = "The log of an ended game is packed, and cannot be changed"
IS_PACKED = "EXISTS (SELECT 1 FROM games_packedlog WHERE game_id IN ({}))"
INSERT = "INSERT INTO games_openentry (game_id, seq, move, ms) VALUES (NEW.game_id, NEW.seq, NEW.move, NEW.ms)"
UPDATE = "UPDATE games_openentry SET game_id = NEW.game_id, seq = NEW.seq, move = NEW.move, ms = NEW.ms WHERE id = OLD.id"
DELETE = "DELETE FROM games_openentry WHERE id = OLD.id"


def view(seq: str, number: str, source: str) -> str:
    return f"""
        CREATE VIEW games_entry AS
        SELECT id, game_id, seq, move, ms FROM games_openentry
        UNION ALL
        SELECT
            CAST({seq} - (game_id << 32) AS bigint),
            game_id,
            CAST({seq} AS integer),
            CAST(rtrim(substr('{NAMES}', CAST({number} & 511 AS integer) * 4 + 1, 4)) AS varchar(4)),
            CAST({number} >> 9 AS integer)
        FROM games_packedlog CROSS JOIN {source}
    """


# SQLite has no generate_series, so json_each counts along an array of zeros. Nor can it read a
# blob as a number, so that is summed from hex digits.
DIGITS = " + ".join(
    f"(instr('123456789ABCDEF', substr(digits, {place + 1}, 1)) << {36 - 4 * place})"
    for place in range(10)
)
SQLITE = [
    view(
        seq="slot.key + 1",
        number=f"(SELECT {DIGITS} FROM (SELECT hex(substr(entries, slot.key * 5 + 1, 5)) AS digits))",
        source="json_each('[' || rtrim(replace(hex(zeroblob(length(entries) / 5)), '00', '0,'), ',') || ']') AS slot",
    ),
    *(
        f"""
        CREATE TRIGGER games_entry_{event.lower()} INSTEAD OF {event} ON games_entry BEGIN
            SELECT RAISE(ABORT, '{REFUSAL}') WHERE {IS_PACKED.format(games)};
            {write};
        END
        """
        for event, games, write in [
            ("INSERT", "NEW.game_id", INSERT),
            ("UPDATE", "OLD.game_id, NEW.game_id", UPDATE),
            ("DELETE", "OLD.game_id", DELETE),
        ]
    ),
]
POSTGRESQL = [
    view(
        seq="slot.seq",
        number="('x' || slot.digits[1])::bit(40)::bigint",
        source="regexp_matches(encode(entries, 'hex'), '.{10}', 'g') WITH ORDINALITY AS slot (digits, seq)",
    ),
    f"""
    CREATE FUNCTION games_entry_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF {IS_PACKED.format("OLD.game_id, NEW.game_id")} THEN
            RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}';
        ELSIF TG_OP = 'INSERT' THEN {INSERT} RETURNING id INTO NEW.id;
        ELSIF TG_OP = 'UPDATE' THEN {UPDATE};
        ELSE {DELETE}; RETURN OLD;
        END IF;
        RETURN NEW;
    END $$
    """,
    """
    CREATE TRIGGER games_entry_write INSTEAD OF INSERT OR UPDATE OR DELETE ON games_entry
    FOR EACH ROW EXECUTE FUNCTION games_entry_write()
    """,
]


def create_view(apps: Any, editor: Any) -> None:
    for statement in SQLITE if editor.connection.vendor == "sqlite" else POSTGRESQL:
        editor.execute(statement, None)


def drop_view(apps: Any, editor: Any) -> None:
    editor.execute("DROP VIEW games_entry")
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION games_entry_write")


def pack(entries: list[tuple[int, str, int]], last_seq: int) -> bytes | None:
    """Five bytes an entry: 31 bits of `ms`, then 9 that index MOVES. None if the log is damaged."""
    if not entries or len(entries) != last_seq:
        return None
    packed = bytearray()
    for expected, (seq, move, ms) in enumerate(entries, 1):
        if seq != expected or move not in INDEX or ms >> 31:
            return None
        packed += (ms << 9 | INDEX[move]).to_bytes(5)
    return bytes(packed)


def pack_logs(apps: Any, editor: Any) -> None:
    games, rows, logs = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("Game", "OpenEntry", "PackedLog")
    )
    ended, last = games.exclude(status="playing").order_by("pk").values_list("pk", "seq"), 0
    while seqs := dict(ended.filter(pk__gt=last)[:GAMES_AT_ONCE]):
        entries = defaultdict(list)
        stored = rows.filter(game__in=list(seqs)).order_by("game", "seq")
        for game_id, seq, move, ms in stored.values_list("game", "seq", "move", "ms"):
            entries[game_id].append((seq, move, ms))
        packed = {pk: log for pk, seq in seqs.items() if (log := pack(entries[pk], seq))}
        logs.bulk_create(logs.model(game_id=pk, entries=log) for pk, log in packed.items())
        rows.filter(game__in=list(packed)).delete()
        last = max(seqs)


def unpack_logs(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":  # a table with checks pending cannot be altered
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    editor.execute(
        "INSERT INTO games_openentry (game_id, seq, move, ms)"
        " SELECT game_id, seq, move, ms FROM games_entry WHERE id < 0 ORDER BY game_id, seq"
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0005_rulings_outlive_accounts")]

    operations = [
        migrations.RenameModel("Entry", "OpenEntry"),
        migrations.AlterModelOptions("openentry", {"verbose_name_plural": "open entries"}),
        migrations.AlterField(
            "openentry",
            "game",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.CreateModel(
            "PackedLog",
            [
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("entries", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            "Entry",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("move", models.CharField(max_length=4)),
                ("ms", models.PositiveIntegerField(help_text="The game's clock at this move")),
            ],
            options={"verbose_name_plural": "entries", "managed": False, "select_on_save": True},
        ),
        migrations.RunPython(create_view, drop_view),
        migrations.RunPython(pack_logs, unpack_logs),
    ]
