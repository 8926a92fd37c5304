from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0007_apps"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_namesake",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
