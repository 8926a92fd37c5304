"""What the API shows. `tournaments.serializers.tournaments` describes the same for the schema."""
