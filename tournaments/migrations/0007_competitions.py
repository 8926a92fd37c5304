import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.competitions


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0006_time_factor"),
        ("tournaments", "0006_sums"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="scratched",
            field=models.BooleanField(
                default=False, help_text="Out at the start, so not in the draw."
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="decided_by",
            field=models.CharField(blank=True, help_text="A tie-break's name.", max_length=30),
        ),
        migrations.AddField(
            model_name="tournament",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_first_scoring",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="left_out",
            field=models.JSONField(
                default=list, help_text="Ids of those whom staff took out again."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="qualifiers_changed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="takes_division",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="teachers_may_enter",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="entered_by",
            field=models.CharField(
                choices=[
                    ("name", "Name"),
                    ("classroom", "Classroom"),
                    ("qualifying", "Qualifying"),
                    ("division", "Division"),
                ],
                default="name",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="status",
            field=models.CharField(
                choices=[
                    ("active", "Active"),
                    ("absent", "Absent"),
                    ("withdrawn", "Withdrawn"),
                    ("disqualified", "Disqualified"),
                ],
                default="active",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="format",
            field=models.CharField(
                choices=[
                    ("points", "Points"),
                    ("swiss", "Swiss"),
                    ("round_robin", "Round Robin"),
                    ("knockout", "Knockout"),
                    ("open", "Open"),
                ],
                default="points",
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("best_of", models.PositiveSmallIntegerField(null=True)),
                (
                    "board_key",
                    models.CharField(
                        default=tournaments.models.competitions.new_key, max_length=32, unique=True
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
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
                        related_name="competitions",
                        to="schools.school",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="qualify_from",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="finals",
                to="tournaments.competition",
            ),
        ),
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("years", models.JSONField(default=list)),
                (
                    "classrooms",
                    models.JSONField(
                        default=list, help_text="Ids, of classes that may since have gone."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="divisions",
                        to="tournaments.competition",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="division",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="tournaments.division",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="qualify_division",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tournaments.division",
            ),
        ),
        migrations.CreateModel(
            name="DivisionStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField()),
                ("points", models.FloatField()),
                ("tournaments", models.PositiveSmallIntegerField()),
                (
                    "has_withdrawn",
                    models.BooleanField(help_text="From every one of those tournaments."),
                ),
                ("class_id", models.UUIDField(null=True)),
                ("class_name", models.CharField(max_length=100, null=True)),
                ("class_year", models.CharField(max_length=100, null=True)),
                (
                    "division",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="tournaments.division",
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
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("division", "position"), name="division_position"
                    )
                ],
            },
        ),
    ]
