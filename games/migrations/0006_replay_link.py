from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_sums_of_last_moves"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="replay_id",
            field=models.UUIDField(help_text="The game that was played in its place.", null=True),
        ),
    ]
