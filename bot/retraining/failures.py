"""Why retraining stopped, for the command line and for an owner in either language."""

from bot.errors import TaxipotError
from bot.wording.notes import ENGLISH, Phrase


class RetrainingError(TaxipotError):
    def __init__(self, cause: Phrase, /, **values: object) -> None:
        super().__init__(cause.plain(ENGLISH, **values))
        self._cause, self._values = cause, values

    def worded(self, language: str) -> str:
        return self._cause.plain(language, **self._values)
