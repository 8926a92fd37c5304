from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0002_chosen_origin"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="left_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="school",
            name="erase_leavers_after_days",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="school",
            name="time_zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="school",
            name="time_zone_chosen",
            field=models.BooleanField(default=False),
        ),
    ]
