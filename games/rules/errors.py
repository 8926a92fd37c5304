"""What the rules refuse."""


class InvalidRules(ValueError):
    """Settings that describe no game. `setting` names the one at fault."""

    def __init__(self, setting: str, message: str) -> None:
        super().__init__(f"{setting}: {message}")
        self.setting = setting
        self.message = message


class IllegalMove(ValueError):
    """A move that the position does not allow. `code` is stable; the text is for a child."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
