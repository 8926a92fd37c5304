import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("schools", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="school",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="schools.school",
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="moves",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rolls",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="move",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="roll", to="games.move"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to="schools.player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["school", "-created_at", "id", "ended_at", "tournament_id", "owner"],
                name="game_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["tournament_id", "status"], name="game_by_tournament"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["status"], name="game_by_status"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("coach__in", ["off", "odds", "advice"])), name="game_coach"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("status__in", ["playing", "paused"])),
                    models.Q(("ended_at__isnull", False), ("status__in", ["finished", "void"])),
                    _connector="OR",
                ),
                name="game_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="move_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("action__in", ["roll", "keep", "bank", "take_over", "resign", "timeout"]),
                    ("by__in", ["player", "staff", "bot", "clock"]),
                    ("number__gte", 1),
                ),
                name="move_is_well_formed",
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["school_id", "at", "id"], name="roll_by_time"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                fields=["game", "at", "id", "player_id", "outcome"], name="roll_by_game"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(
                    ("outcome", "stopped"), ("outcome", "wipe_out"), _connector="OR"
                ),
                fields=["school_id", "outcome", "at", "id", "game", "player_id"],
                name="roll_by_rare_outcome",
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="roll_number"),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("number__gte", 1), ("outcome__in", ["scored", "stopped", "bust", "wipe_out"])
                ),
                name="roll_is_well_formed",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="seat_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="seat_player"),
        ),
    ]
