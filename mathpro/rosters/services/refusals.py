"""Turns the errors of the readers, which know nothing of the API, into the API's refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from mathpro.core.errors import Invalid, TooLarge
from mathpro.rosters.readers.entries import BadChoice, BadRoster, OverLimit, Place
from mathpro.rosters.serializers import RosterDoubtShape, RosterReadingShape


class InDoubt(BadRoster):
    """Rows that the uploader must settle. The message is about the first of them."""

    def __init__(self, cause: str, place: Place, doubts: list[RosterDoubtShape]) -> None:
        super().__init__(cause, place, code="ambiguous_pupil")
        self.doubts = doubts


@contextmanager
def as_refusals() -> Iterator[None]:
    try:
        yield
    except (BadRoster, BadChoice) as error:
        detail = str(error)
        if isinstance(error, BadChoice):
            refusal = Invalid(error.field, "invalid", detail)
        else:
            refusal = Invalid("file", error.code, detail, row=error.row)
            refusal.detail, refusal.code, refusal.params = detail, error.code, {"row": error.row}
            refusal.extra["row"] = error.row
        if error.reading:
            refusal.extra |= vars(RosterReadingShape.of(error.reading))
        if isinstance(error, InDoubt):
            refusal.extra["doubts"] = error.doubts
        raise refusal from None
    except OverLimit as error:
        raise TooLarge(str(error)) from None
