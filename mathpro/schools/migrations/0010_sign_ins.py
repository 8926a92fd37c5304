import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0009_find_namesakes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="last_sign_in",
            field=models.PositiveIntegerField(
                default=0, editable=False, help_text="Its number, which outlasts its row."
            ),
        ),
        migrations.CreateModel(
            name="SignIn",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ins",
                        to="schools.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-in",
            },
        ),
        migrations.AddField(
            model_name="token",
            name="sign_in",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="schools.signin",
            ),
        ),
        migrations.AddConstraint(
            model_name="signin",
            constraint=models.UniqueConstraint(fields=("player", "number"), name="sign_in_number"),
        ),
    ]
