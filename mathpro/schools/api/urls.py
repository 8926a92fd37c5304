from django.urls import path

from mathpro.schools.api import audit, base, classrooms, players, school, signin, staff

# players/ is routed by `tournaments.privacy`, which adds erasure and export to its viewset.
router = base.router()
router.register("classrooms", classrooms.ClassroomViewSet, basename="classroom")
router.register("staff", staff.StaffViewSet, basename="staff")
router.register("audit-log", audit.AuditViewSet, basename="audit")

urlpatterns = [
    path("auth/logout/", signin.LogoutView.as_view()),
    path("auth/password/", signin.PasswordView.as_view()),
    path("school/", school.SchoolView.as_view()),
    path("bots/", players.HouseBotView.as_view()),
    *router.urls,
]
