from django.apps import AppConfig
from django.contrib import admin
from django.utils.module_loading import import_string


class SchoolsConfig(AppConfig):
    name = "mathpro.schools"

    def ready(self) -> None:
        explain_delays = import_string("mathpro.schools.admin.login.explain_delays")
        admin.site.login = explain_delays(admin.site.login)  # type: ignore[method-assign]
