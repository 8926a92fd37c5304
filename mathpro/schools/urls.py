from django.urls import path

from mathpro.schools.views import audit_log, auth, base, classrooms, players, school, staff

# players/ is routed by `tournaments.privacy`, which adds erasure and export to its viewset.
router = base.router()
router.register("classrooms", classrooms.ClassroomViewSet, basename="classroom")
router.register("staff", staff.StaffViewSet, basename="staff")
router.register("audit-log", audit_log.AuditViewSet, basename="audit")

urlpatterns = [
    path("auth/logout/", auth.LogoutView.as_view()),
    path("auth/password/", auth.PasswordView.as_view()),
    path("school/", school.SchoolView.as_view()),
    path("bots/", players.HouseBotView.as_view()),
    *router.urls,
]
