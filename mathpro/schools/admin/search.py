"""What the lists' search boxes need beyond `search_fields`."""

from django import forms
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from mathpro.core.serializers import MAX_NAME
from mathpro.schools.admin.scope import in_scope
from mathpro.schools.models import Player
from mathpro.schools.services.search import holds, words_of

NAME_FIELDS = ("first_name", "last_name", "alias")


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=MAX_NAME)


class ShortSearchChangeList(ChangeList):
    """Limits a search's length. Each word adds to the query, and SQLite refuses a deep one."""

    search_form_class = SearchForm


def find_players(request: HttpRequest, text: str) -> QuerySet[Player]:
    """The players for whom each word is part of a name or alias, the student id or the class.

    Django's own search would not do, because it tells "Zoë" from "Zoe".
    """
    players = in_scope(request, Player.objects.all())
    for word in words_of(text):
        named = holds(word, *NAME_FIELDS)
        players = players.filter(named | Q(student_id=word) | Q(classroom__name__iexact=word))
    return players
