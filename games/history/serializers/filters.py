"""The filters that `rolls/` and `fairness/` share."""

from rest_framework import serializers

from games.models import OUTCOME_CHOICES
from mathpro.core.serializers import IdField
from mathpro.schools.serializers.periods import Period


class RollFilter(Period):
    player = IdField(required=False, help_text="Whose seat the roll was for.")
    game = IdField(required=False)
    tournament = IdField(required=False)
    classroom = IdField(required=False, help_text="The classroom that the player is in now.")
    outcome = serializers.ChoiceField(OUTCOME_CHOICES, required=False)
