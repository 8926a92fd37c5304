from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="school",
            name="chosen_origin",
            field=models.CharField(max_length=300, null=True),
        ),
        migrations.AddField(
            model_name="school",
            name="origin_was_found",
            field=models.BooleanField(default=False),
        ),
    ]
