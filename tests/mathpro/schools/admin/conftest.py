from tests.support.admin import head, operator  # noqa: F401
