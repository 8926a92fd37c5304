from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_standings_editions"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="kept_classroom_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="kept_classroom_name",
            field=models.CharField(max_length=100, null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="kept_year",
            field=models.CharField(max_length=100, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
    ]
