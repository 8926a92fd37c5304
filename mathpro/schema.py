"""What the OpenAPI schema says of every route alike."""

from typing import Any

from mathpro.core.problems import CONTENT_TYPE

PROBLEM = {
    "type": "object",
    "description": "An error, as in RFC 9457.",
    "required": ["status", "title", "detail", "code"],
    "properties": {
        "status": {"type": "integer"},
        "title": {"type": "string"},
        "detail": {"type": "string", "description": "Fit to show to a child or teacher."},
        "code": {"type": "string", "description": "Stable; branch on this."},
        "errors": {
            "type": "object",
            "description": "The messages for each bad field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
        "game": {
            "allOf": [{"$ref": "#/components/schemas/Game"}],
            "description": "The game as it stands, when a move gets a 409.",
        },
    },
}
ANY_REQUEST = {
    "400": "The request is not valid.",
    "401": "The token or sign-in is missing, wrong or expired.",
    "403": "The caller's role or the game's settings do not allow this.",
    "404": "There is nothing here that the caller may see.",
    "429": "Too many requests. Wait for Retry-After.",
    "503": "The database is busy. Wait for Retry-After.",
}
ANY_CHANGE = {
    "409": "The present state does not allow this; `code` says why.",
    "413": "The body is over its limit.",
    "415": "The body has the wrong content type.",
}


def describe_conventions(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Add the errors to each operation, and close request bodies to unknown fields."""
    schemas = result["components"]["schemas"]
    for name, schema in schemas.items():
        if name.endswith("Request") and "properties" in schema:
            schema["additionalProperties"] = False
    # A whole player is also a valid name, and oneOf would forbid matching both.
    schemas["SeenPlayer"]["anyOf"] = schemas["SeenPlayer"].pop("oneOf")
    schemas["Problem"] = PROBLEM
    for operations in result["paths"].values():
        for method, operation in operations.items():
            errors = ANY_REQUEST if method == "get" else ANY_REQUEST | ANY_CHANGE
            for status, description in errors.items():
                response = operation["responses"].setdefault(status, {"description": description})
                response["content"] = {
                    CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}
                }
    return result
