from django.apps import AppConfig
from django.contrib import admin

from mathpro.schools.admin_signin import explain_delays


class SchoolsConfig(AppConfig):
    name = "mathpro.schools"

    def ready(self) -> None:
        admin.site.login = explain_delays(admin.site.login)  # type: ignore[method-assign]
