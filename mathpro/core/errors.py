"""The refusals that services raise. Each has a stable code and a reason a person can act on."""

from collections.abc import Mapping
from typing import Any


class Refusal(Exception):
    """A request that cannot be done. `extra` adds members to the problem document."""

    status = 400
    code = "invalid"

    def __init__(self, detail: str, *, code: str = "", **extra: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.extra = extra
        self.headers: dict[str, str] = {}


class Invalid(Refusal):
    """Bad fields, as {field: [messages]}. The detail repeats the first few."""

    def __init__(self, errors: Mapping[str, list[str]], *, code: str = "") -> None:
        lines = [f"{field}: {messages[0]}" for field, messages in errors.items()]
        super().__init__(" ".join(lines[:3]), code=code, errors=dict(errors))


class NotSignedIn(Refusal):
    status = 401
    code = "not_signed_in"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"

    def __init__(self, detail: str = "There is nothing here that you can see.") -> None:
        super().__init__(detail)


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class TryLater(Refusal):
    """A refusal that will not last, so the answer says when to try again."""

    def __init__(self, detail: str, *, seconds: int = 1, code: str = "") -> None:
        super().__init__(detail, code=code)
        self.headers["Retry-After"] = str(seconds)


class TooManyRequests(TryLater):
    status = 429
    code = "too_many_requests"


class Busy(TryLater):
    status = 503
    code = "busy"

    def __init__(self) -> None:
        super().__init__("The database is busy or out of reach. Try again in a moment.")
