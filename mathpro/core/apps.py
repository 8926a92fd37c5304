from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    name = "mathpro.core"

    def ready(self) -> None:
        # Services queue tasks by name, because tasks import services. This makes the names known.
        autodiscover_modules("tasks")
        autodiscover_modules("receivers")
