import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatingBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tables",
                    models.JSONField(help_text="Each one's number, players' ids and `rematch`."),
                ),
                (
                    "byes",
                    models.JSONField(
                        help_text="Each as the player's id, and any absent opponent's."
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
    ]
