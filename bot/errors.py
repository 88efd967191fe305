"""The two ways of saying no."""


class Refusal(Exception):
    """For the host: one line that names the cause and the remedy, shown without a traceback."""


class Declined(Exception):
    """For a person in a chat: a phrase of bot/locales. Nothing that the handler wrote is kept."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values
