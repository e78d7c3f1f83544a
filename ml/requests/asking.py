"""A private message, split and labelled."""

from collections.abc import Iterable
from functools import cached_property

from ml.normalise import normalise
from ml.requests import mentions, model, vocabulary, words
from ml.requests.gazetteer import Gazetteer
from ml.requests.mentions import Mention
from ml.requests.model import Intent, Label, Role

LONGEST_REQUEST = 200

_NEEDED = (0.5, 0.75, 0.95, 0.995)
"""The probability needed to act on a message with 0, 1, 2 or more words that the corpus lacks."""
_SEARCH = 0.85
"""The probability needed for a search that names no known place or day."""

# Mecab's tags for the words that carry a meaning: nouns, verbs, adjectives and those in other letters.
_MEANINGFUL = ("NNG", "NNP", "VV", "VA", "XR", "SL", "SH", "UN", "time", "place", "count")
_NAMES = ("NNP 지명", words.ROMANISED, "place")


class Said:
    def __init__(self, text: str, local_names: Iterable[str] = ()) -> None:
        """`local_names` are the places that the writer's groups speak of."""
        self.text = " ".join(normalise(text[:LONGEST_REQUEST]).split())
        self.gazetteer = Gazetteer(
            name for name in local_names if name.lower() not in model.shipped().fillers
        )
        self._words = words.split(self.text, self.gazetteer)

    @cached_property
    def intent(self) -> Intent:
        chances = model.shipped().intents(self._words)
        intent = max(chances, key=chances.__getitem__)
        unknown_words = len(self._passed_over(_MEANINGFUL).split())
        is_about_the_bot = vocabulary.is_about_the_bot(self.text)
        if chances[intent] < _NEEDED[0 if is_about_the_bot else min(unknown_words, len(_NEEDED) - 1)]:
            intent = max((Intent.FIND, Intent.RIDE, Intent.OTHER), key=chances.__getitem__)
        if intent is Intent.QUIET and any(map(_is_an_end, self.mentions)):
            return Intent.PAUSE
        if intent not in (Intent.FIND, Intent.OTHER):
            return intent
        names_a_place = any(word.is_place for word in self._words)
        if intent is Intent.FIND:
            is_a_bare_time = not unknown_words and any(each.is_day for each in self.mentions)
            is_a_search = names_a_place or is_a_bare_time or is_about_the_bot or chances[intent] >= _SEARCH
            return intent if is_a_search else Intent.OTHER
        # A message that only says where and when is worth a search, whatever else it may be.
        is_a_bare_wish = not unknown_words and any(each.is_place for each in self.mentions)
        is_past = any(each.moment.is_past for each in self.mentions)
        return Intent.FIND if names_a_place and is_a_bare_wish and not is_past else intent

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions.collect(self.text, self._words, self._labels[0])

    @cached_property
    def rival_mentions(self) -> list[Mention]:
        """The next likeliest reading. Where the model is sure, it is the same."""
        return mentions.collect(self.text, self._words, self._labels[1])

    @property
    def names_rides(self) -> bool:
        """Whether it says anything of which rides are meant."""
        return any(
            each.role not in (Role.AFTER, Role.UNTIL, Role.EXCEPT, Role.BACK, Role.BOTH)
            for each in self.mentions
        )

    def has(self, role: Role) -> bool:
        return any(each.role is role for each in self.mentions)

    def unread(self) -> str:
        """The words that may have been meant as a condition. Beside a place, they are only remarks."""
        if any(each.is_place or each.role is Role.CATCH for each in self.mentions):
            return ""
        return self._passed_over(_MEANINGFUL)

    def stray_names(self) -> str:
        """Words that look like names, and were taken for no part of the wish."""
        return self._passed_over(_NAMES)

    def _passed_over(self, tags: tuple[str, ...]) -> str:
        """As whole words, the way they were typed."""
        numbers = {
            self.text.count(" ", 0, word.start)
            for word, label in zip(self._words, self._labels[0], strict=True)
            if label.role is Role.ASIDE
            and word.tag.startswith(tags)
            and word.text not in model.shipped().fillers
        }
        return " ".join(typed for number, typed in enumerate(self.text.split(" ")) if number in numbers)

    @cached_property
    def _labels(self) -> tuple[list[Label], list[Label]]:
        return model.shipped().labels(self._words)


def _is_an_end(mention: Mention) -> bool:
    return bool(mention.length) or (mention.is_day and mention.cue is Role.UNTIL)
