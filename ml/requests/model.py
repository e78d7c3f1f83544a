"""Two small conditional random fields: one tells what a request asks for, the other what each word is."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from pycrfsuite import Tagger

from ml.requests import features
from ml.requests.words import Word

WEIGHTS = Path(__file__).with_name("weights")
INTENTS, ROLES, FILLERS = "intents.crfsuite", "roles.crfsuite", "fillers.txt"

_PLAUSIBLE = 0.25


class Intent(StrEnum):
    FIND = "find"
    """Asks what rides there are, or only says where and when."""
    RIDE = "ride"
    """Reads as a post for the group."""
    SUBSCRIBE = "subscribe"
    STOP = "stop"
    PAUSE = "pause"
    RESUME = "resume"
    WISHES = "wishes"
    QUIET = "quiet"
    HELP = "help"
    LANGUAGE = "language"
    PRIVACY = "privacy"
    OTHER = "other"


class Role(StrEnum):
    FROM = "from"
    TO = "to"
    WHEN = "when"
    SEATS = "seats"
    ODD = "odd"
    """A condition that no post is read for: 여자만, 격주."""
    AFTER = "after"
    UNTIL = "until"
    EXCEPT = "except"
    CATCH = "catch"
    """A train to catch, or anything else that makes a time the one to arrive by."""
    BACK = "back"
    BOTH = "both"
    WEEKLY = "weekly"
    ONCE = "once"
    ALL = "all"
    ASIDE = "aside"


PLACES = (Role.FROM, Role.TO)


@dataclass(frozen=True, slots=True)
class Label:
    role: Role
    continues: bool
    """Whether the word goes on with the name of a place."""

    @property
    def name(self) -> str:
        return self.role.value + "+" * self.continues

    @classmethod
    def of(cls, name: str) -> "Label":
        return cls(Role(name.rstrip("+")), name.endswith("+"))


class RequestModel:
    def __init__(self, folder: Path) -> None:
        self._intents, self._roles = Tagger(), Tagger()
        self._intents.open(str(folder / INTENTS))
        self._roles.open(str(folder / ROLES))
        self.fillers = frozenset((folder / FILLERS).read_text(encoding="utf-8").splitlines())
        """The words that the corpus shows to say nothing of a wish."""

    def intents(self, words: Sequence[Word]) -> dict[Intent, float]:
        self._intents.set([features.of_request(words)])
        return {Intent(name): self._intents.marginal(name, 0) for name in self._intents.labels()}

    def labels(self, words: Sequence[Word]) -> tuple[list[Label], list[Label]]:
        """The likeliest labels; and the same with each word's runner-up, where that is plausible too."""
        best = self._roles.tag(features.of_words(words))
        names, rival = self._roles.labels(), []
        for index, own in enumerate(best):
            chance, name = max((self._roles.marginal(name, index), name) for name in names if name != own)
            rival.append(name if chance >= _PLAUSIBLE else own)
        return list(map(Label.of, best)), list(map(Label.of, rival))


@cache
def shipped() -> RequestModel:
    return RequestModel(WEIGHTS)
