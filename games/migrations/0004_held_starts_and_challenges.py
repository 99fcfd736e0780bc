from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_played_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="call_off_at",
            field=models.DateTimeField(
                blank=True,
                help_text="Set while the start is held for a player who is away",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="recording_is_random",
            field=models.BooleanField(
                default=False, help_text="We chose the recording, so it is not a challenge"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_away",
            field=models.BooleanField(
                default=False, help_text="Not looking, before the start", verbose_name="away"
            ),
        ),
    ]
