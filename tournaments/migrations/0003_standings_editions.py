from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0002_chosen_origin"),
        ("tournaments", "0002_seating_batch"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="standing",
            name="standing_position",
        ),
        migrations.RemoveConstraint(
            model_name="standing",
            name="standing_player",
        ),
        migrations.AddField(
            model_name="standing",
            name="edition",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="standings_edition",
            field=models.BigIntegerField(default=0, help_text="The one that readers see."),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "edition", "position"), name="standing_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "edition", "player"), name="standing_player"
            ),
        ),
    ]
