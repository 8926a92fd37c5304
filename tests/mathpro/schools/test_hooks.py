from django.apps import apps

from mathpro.schools.hooks import pupil_data
from mathpro.schools.models import Player


def points_at_a_player(model):
    return any(
        field.related_model is Player or field.name in ("player_id", "actor_id")
        for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
    )


def test_every_model_about_a_pupil_has_an_app_that_exports_and_erases_it():
    answered_for = {model for app in pupil_data for model in app.models}
    above_schools = {
        model for model in apps.get_models() if model._meta.app_label != Player._meta.app_label
    }

    assert answered_for == set(filter(points_at_a_player, above_schools))


def test_apps_are_asked_in_the_order_of_their_locks():
    assert [app.models[0]._meta.app_label for app in pupil_data] == [
        "tournaments",
        "coaching",
        "games",
    ]
