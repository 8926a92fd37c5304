import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("schools", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "Playing"), ("finished", "Finished")],
                        default="playing",
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rematch", models.BooleanField(default=False)),
                (
                    "settled",
                    models.BooleanField(
                        default=False, help_text="A recount has dealt with its ending."
                    ),
                ),
                (
                    "through_seat",
                    models.PositiveSmallIntegerField(help_text="In a knockout.", null=True),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "original",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replays",
                        to="tournaments.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("rules", models.JSONField()),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("swiss", "Swiss"),
                            ("round_robin", "Round Robin"),
                            ("knockout", "Knockout"),
                        ],
                        default="points",
                        max_length=20,
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(default=3)),
                ("table_size", models.PositiveSmallIntegerField(default=4)),
                ("turn_seconds", models.PositiveIntegerField(default=60, null=True)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                ("break_seconds", models.PositiveIntegerField(default=15)),
                ("starts_at", models.DateTimeField(null=True)),
                ("seeded_top", models.PositiveIntegerField(null=True)),
                (
                    "coach",
                    models.CharField(
                        choices=[("off", "Off"), ("odds", "Odds"), ("advice", "Advice")],
                        default="off",
                        max_length=10,
                    ),
                ),
                (
                    "board_key",
                    models.CharField(
                        default=tournaments.models.new_key, max_length=32, unique=True
                    ),
                ),
                ("draw_seed", models.CharField(default=tournaments.models.new_key, max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("current_round", models.PositiveSmallIntegerField(default=0)),
                ("next_round_at", models.DateTimeField(null=True)),
                (
                    "break_left",
                    models.DurationField(
                        help_text="Of a break that a pause has frozen.", null=True
                    ),
                ),
                (
                    "held_because",
                    models.TextField(blank=True, help_text="Why a round that is due cannot start."),
                ),
                ("awaits_qualifiers", models.BooleanField(default=False)),
                (
                    "finishing",
                    models.BooleanField(default=False, help_text="No further round will start."),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("needs_recount", models.BooleanField(default=False)),
                ("counted_playing", models.PositiveIntegerField(default=0)),
                ("recount_after", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="schools.school",
                    ),
                ),
                (
                    "seeded_from",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        help_text="The row's place in the list; never shared."
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("points", models.FloatField()),
                ("score", models.PositiveIntegerField()),
                ("games", models.PositiveSmallIntegerField()),
                ("wins", models.PositiveSmallIntegerField()),
                ("byes", models.PositiveSmallIntegerField(default=0)),
                ("tiebreaks", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="played_rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("absent", "Absent"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="active",
                        max_length=10,
                    ),
                ),
                (
                    "status_set_at",
                    models.DateTimeField(
                        help_text="When a person last gave the status.", null=True
                    ),
                ),
                ("seed", models.PositiveIntegerField(default=0, help_text="1 is the top seed.")),
                (
                    "entered_by",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("classroom", "Classroom"),
                            ("qualifying", "Qualifying"),
                        ],
                        default="name",
                        max_length=10,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="schools.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="byes",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("round", "player"), name="one_bye")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="table_number"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status__in", ["draft", "running", "paused", "finished", "cancelled"])
                ),
                name="tournament_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("rounds__lte", 50), ("table_size__range", (1, 8))),
                name="tournament_limits",
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "position"), name="standing_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="standing_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="round_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="one_entry"),
        ),
    ]
