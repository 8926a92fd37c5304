"""What the API shows. `tournaments.api.shapes` describes the same for the schema."""
