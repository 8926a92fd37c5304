"""Shows the times in /admin/ in the organiser's school's time zone, and an operator's in UTC."""

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from mathpro.core.logs import Handler
from mathpro.schools.models import School


def use_schools_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Looking at the user on any other page would make it vary by cookie.
        is_admin = request.path_info.startswith("/admin/")
        school_id = is_admin and getattr(request.user, "school_id", None)
        with timezone.override(School.zone_of(school_id) if school_id else None):
            return get_response(request)

    return middleware
