from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        # By name, because models cannot be imported while this module is.
        install = import_string("games.models.triggers.install_triggers")
        post_migrate.connect(install, sender=apps.get_app_config("games"))
