from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_corrected_for"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="one_screen",
            field=models.BooleanField(
                default=False,
                help_text="The children make their own moves, under a teacher's sign-in.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="sums",
            field=models.CharField(
                choices=[("off", "Off"), ("dice", "Dice"), ("all", "All")],
                default="off",
                max_length=10,
            ),
        ),
    ]
