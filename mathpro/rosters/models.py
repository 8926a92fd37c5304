import uuid

from django.db import models

from mathpro.schools.models import School


class RememberedChoices(models.Model):
    """How a school chose to read the files that have one header.

    The row that was chosen as the header may in truth be a pupil's. So it is kept only as a keyed
    digest, and columns are kept by their letters.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    header_digest = models.CharField(max_length=64)
    choices = models.JSONField()
    used_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school", "header_digest"], name="choices_for_header")
        ]
