from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_keep_classes_of_ended"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="sums",
            field=models.CharField(
                choices=[("off", "Off"), ("dice", "Dice"), ("all", "All")],
                default="off",
                max_length=10,
            ),
        ),
    ]
