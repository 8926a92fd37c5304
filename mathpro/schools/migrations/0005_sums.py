from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0004_erased_have_left"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="fluent_seconds",
            field=models.PositiveSmallIntegerField(blank=True, default=6, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="sums",
            field=models.CharField(
                blank=True,
                choices=[("off", "Off"), ("dice", "Dice"), ("all", "All")],
                max_length=10,
                null=True,
            ),
        ),
    ]
