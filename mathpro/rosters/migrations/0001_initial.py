import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("schools", "0004_erased_have_left"),
    ]

    operations = [
        migrations.CreateModel(
            name="RememberedChoices",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("header_digest", models.CharField(max_length=64)),
                ("choices", models.JSONField()),
                ("used_at", models.DateTimeField()),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="schools.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("school", "header_digest"), name="choices_for_header"
                    )
                ],
            },
        ),
    ]
