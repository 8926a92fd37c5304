from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="corrected_for",
            field=models.DateTimeField(null=True),
        ),
    ]
