from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_find_declines"),
    ]

    operations = [
        migrations.AddField(
            model_name="move",
            name="sign_in_id",
            field=models.UUIDField(help_text="The pupil's sign-in that sent it.", null=True),
        ),
    ]
