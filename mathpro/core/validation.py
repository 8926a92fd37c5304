"""Checking a request with a serializer, and turning DRF's tree of errors into a flat list."""

from collections.abc import Iterator
from typing import Any

from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.serializers import Serializer

from mathpro.core.errors import FieldError, Invalid, Params

MOST_FAULTS = 100
_LIMITS = ("min_value", "max_value", "min_length", "max_length")


class _Code(str):
    """DRF copies an error's text and code alone, so the code carries the params."""

    __slots__ = ("params",)
    params: Params


def field_error(code: str, message: str, /, **params: Any) -> ValidationError:
    """For a field to raise. Unlike `Invalid`, it lets the other fields be checked as well."""
    carrier = _Code(code)
    carrier.params = params
    return ValidationError(message, code=carrier)


def validated(serializer: Serializer[Any], data: Any) -> dict[str, Any]:
    try:
        return dict(serializer.run_validation(data))
    except ValidationError as error:
        raise Invalid.among(list(_faults(error.detail, serializer))[:MOST_FAULTS]) from None


def _faults(
    detail: Any, field: Any, path: str = "", item: int | None = None
) -> Iterator[FieldError]:
    """A nested field gets a dotted name. In a list, `item` is the place in the outermost one."""
    if isinstance(detail, ErrorDetail):
        code = str(detail.code)
        params = getattr(detail.code, "params", None) or _limits(field, code)
        params = params | ({} if item is None else {"item": item})
        yield FieldError(path or "body", code, str(detail), params)
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(inner, ErrorDetail) or key == "non_field_errors":
            yield from _faults(inner, field, path, item)
        elif isinstance(key, int):
            child = getattr(field, "child", None)
            yield from _faults(inner, child, path, key if item is None else item)
        else:
            named = getattr(field, "fields", {}).get(key)
            yield from _faults(inner, named, f"{path}.{key}".lstrip("."), item)


def _limits(field: Any, code: str) -> Params:
    if code in _LIMITS and (limit := getattr(field, code, None)) is not None:
        return {code: limit}
    if code == "invalid_choice" and hasattr(field, "choices"):
        return {"choices": list(field.choices)}
    return {}
