from django.apps import apps

from mathpro.schools.hooks import pupil_data
from mathpro.schools.models import Player, Token


def points_at_a_player(model):
    return any(
        field.related_model is Player or field.name in ("player_id", "actor_id")
        for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
    )


def test_every_model_about_a_pupil_has_an_app_that_exports_and_erases_it():
    answered_for = {model for app in pupil_data for model in app.models}

    # `schools` itself exports a pupil's tokens, and ends them when the pupil leaves.
    assert answered_for | {Token} == set(filter(points_at_a_player, apps.get_models()))


def test_apps_are_asked_in_the_order_of_their_locks():
    assert [type(app).__module__.removesuffix(".receivers") for app in pupil_data] == [
        "tournaments",
        "games.history",
        "games.learning",
        "games",
    ]
