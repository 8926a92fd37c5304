from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0005_sums"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="time_factor",
            field=models.FloatField(default=1, help_text="Multiplies every clock for their seat."),
        ),
    ]
