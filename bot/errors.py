"""The one kind of error that is meant for users."""


class UserError(Exception):
    """A refusal that names its cause.

    The message is translated plain text. It may hold names as they were typed, so whoever shows it
    escapes all of it. `example` is a correct line to show beneath.
    """

    def __init__(self, message: str, example: str | None = None) -> None:
        super().__init__(message)
        self.example = example
