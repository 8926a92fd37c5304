"""Turns the errors of the readers, which know nothing of the API, into the API's refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from mathpro.core.errors import Invalid, Refusal, TooLarge
from mathpro.rosters.readers.entries import BadColumns, BadRoster, OverLimit


@contextmanager
def as_refusals() -> Iterator[None]:
    try:
        yield
    except BadRoster as error:
        detail = str(error)
        raise Refusal(detail, code=error.code, errors={"file": [detail]}, row=error.row) from None
    except BadColumns as error:
        raise Invalid({"columns": [str(error)]}) from None
    except OverLimit as error:
        raise TooLarge(str(error)) from None
