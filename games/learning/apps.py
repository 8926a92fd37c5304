from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"
    # Its tables and released migrations carry this label.
    label = "coaching"
