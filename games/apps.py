from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # By name, because models cannot be imported while this module is.
        post_migrate.connect(import_string("games.models.triggers.install_triggers"), sender=self)
