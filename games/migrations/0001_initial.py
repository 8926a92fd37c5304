import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("tournament_id", models.UUIDField(null=True)),
                ("rules", models.JSONField()),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("dice_version", models.PositiveSmallIntegerField(default=1)),
                ("commitment", models.CharField(max_length=64)),
                (
                    "coach",
                    models.CharField(
                        choices=[("off", "Off"), ("odds", "Odds"), ("advice", "Advice")],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("state", models.JSONField()),
                ("last_move", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=0, help_text="Moves made.")),
                ("rolls_thrown", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                (
                    "seat_seconds",
                    models.FloatField(help_text="Each seat's time for the whole game.", null=True),
                ),
                ("clock", models.JSONField()),
                ("turn_started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(null=True)),
                ("bot_to_move", models.BooleanField(default=False)),
                ("paused_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("void_reason", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("roll", "Roll"),
                            ("keep", "Keep"),
                            ("bank", "Bank"),
                            ("take_over", "Take Over"),
                            ("resign", "Resign"),
                            ("timeout", "Timeout"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("staff", "Staff"),
                            ("bot", "Bot"),
                            ("clock", "Clock"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "actor_id",
                    models.UUIDField(
                        help_text="The player or member of staff who sent it.", null=True
                    ),
                ),
                ("at", models.DateTimeField()),
                ("dice", models.JSONField(help_text="The ids of the dice kept.")),
                ("points", models.PositiveIntegerField()),
                ("score", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("salt", models.CharField(blank=True, max_length=64)),
                ("faces", models.JSONField(help_text="Pairs of die id and face.")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("scored", "Scored"),
                            ("stopped", "Stopped"),
                            ("bust", "Bust"),
                            ("wipe_out", "Wipe Out"),
                        ],
                        max_length=10,
                    ),
                ),
                ("school_id", models.UUIDField()),
                ("player_id", models.UUIDField()),
                ("tournament_id", models.UUIDField(null=True)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("score", models.PositiveIntegerField(null=True)),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("resigned", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="secret",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("value", models.BinaryField()),
            ],
        ),
    ]
