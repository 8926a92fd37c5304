from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_replay_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="declined",
            field=models.JSONField(
                default=list,
                help_text="The seats that left a practice game before their first move.",
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="hinted",
            field=models.BooleanField(help_text="A keep that a hint pointed at.", null=True),
        ),
    ]
