"""A classroom's login cards."""

from collections import Counter
from collections.abc import Sequence

import segno
from django.db.models import QuerySet

from mathpro.schools.models import Classroom, Player
from mathpro.schools.serializers.cards import LoginCardShape
from mathpro.schools.serializers.players import PlayerNameShape
from mathpro.schools.services import keys
from mathpro.schools.services.classrooms import pupils_of


def card_holders(classroom: Classroom) -> QuerySet[Player]:
    return pupils_of(classroom).order_by("first_name", "last_name", "id")


def make_cards(
    classroom: Classroom, pupils: Sequence[Player], *, origin: str
) -> list[LoginCardShape]:
    names = card_holders(classroom).values_list("first_name", "last_name")
    named = Counter((first.casefold(), last.casefold()) for first, last in names)
    cards = []
    for pupil in pupils:
        code = keys.printable_code(pupil)
        # A browser never sends the fragment, so the code reaches no server's log.
        url = f"{origin}/#code={code}"
        # A card gets left on a desk, so it shows the student id only where that is needed.
        needs_id = named[pupil.first_name.casefold(), pupil.last_name.casefold()] > 1
        id_hint = f"ID {pupil.student_id} · " if needs_id and pupil.student_id else ""
        cards.append(
            LoginCardShape(
                player=PlayerNameShape.of(pupil),
                id=pupil.id,
                name=pupil.name,
                alias=pupil.alias,
                hint=id_hint + pupil.alias,
                classroom_name=classroom.name,
                code=code,
                url=url,
                qr=_qr(url),
            )
        )
    return cards


def _qr(url: str) -> str:
    # Every mask is valid, and trying all eight for the best would take most of the time.
    symbol = segno.make_qr(url, error="m", mask=2)
    return symbol.svg_data_uri(omitsize=True, light="#fff")
