"""Whether a name in a wish is one that posts use, and what it may be a slip for."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from koroman import romanize
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ml.patterns import any_of
from ml.places import HUB, Places
from ml.places.spellings import standard
from ml.places.vocabulary import WORDS
from ml.tokenizers import morphemes

_MOST_SUGGESTIONS = 2
_SHORTEST_MENDED = 7
"""In letters or jamo. A shorter name is one slip away from too many others to be corrected without asking."""
# Older and home-made romanisations differ in these: Pusan, Yusung, Choongnam, Shinchon.
_ALIKE = {
    "eo": "u", "oo": "u", "eu": "u", "ee": "i", "sh": "s", "ch": "j", "k": "g", "t": "d", "p": "b", "r": "l",
}  # fmt: skip
_ALIKE_LETTERS = re.compile(any_of(_ALIKE))
_ANYWHERE = re.compile(f".{{0,2}}(?:{HUB}|병원|시청|구청|도서관)")
_ENGLISH_KINDS = [word for word in WORDS["endings"]["english"] if len(word) > 5]
_INITIALS = re.compile("[ㄱ-ㅎ]+")


@dataclass(frozen=True, slots=True)
class Checked:
    name: str
    """As it is to be stored: as written, unless that would miss the posts that it means."""
    is_known: bool = True
    is_mended: bool = False
    suggestions: tuple[str, ...] = ()

    @property
    def choices(self) -> list[str]:
        """What it may stand for. Bare initials are no name to be matched by."""
        suggested = [] if self.is_known else list(self.suggestions)
        return suggested if _INITIALS.fullmatch(self.name) else [*suggested, self.name]


class Gazetteer:
    """Well-known names, after those that the rider's own groups use."""

    def __init__(self, local: Iterable[str] = ()) -> None:
        self._local = _index(name for name in local if not _is_misspelt(name))

    def find(self, name: str) -> str | None:
        """The known name that this one spells, in either script."""
        key = _key(name)
        return self._local.get(key) or _well_known().get(key)

    def check(self, name: str) -> Checked:
        if known := self._compose(name):
            is_as_good = Places().covers(name, known) and Places().covers(known, name)
            return Checked(name if is_as_good else known)
        if known := self._compose(_respelt(name)):
            return Checked(known, is_mended=True)
        near = self._near(_respelt(name))
        nearest = [known for known, distance in near.items() if distance == 1]
        local = [known for known in nearest if known in self._local.values()]
        if _is_in_the_dictionary(name):
            # 대정역 exists, but in a group that goes to 대전역 it is more likely a slip.
            return Checked(name, is_known=not local, suggestions=tuple(local[:_MOST_SUGGESTIONS]))
        likeliest = local or [known for known in nearest if _initials(known) == _initials(name)] or nearest
        if len(likeliest) == 1 and len(_key(name)) >= _SHORTEST_MENDED + 2 * (name.isascii() and not local):
            return Checked(likeliest[0], is_mended=True)
        if longer := self._longer(name):
            return Checked(name, is_known=Places().covers(name, longer[0]), suggestions=tuple(longer))
        return Checked(name, is_known=False, suggestions=tuple(near)[:_MOST_SUGGESTIONS])

    def _compose(self, name: str) -> str | None:
        """A known name, or one followed by others or by a spot in it: 유성 터미널, 대전역 3번 출구."""
        if known := self.find(name):
            return known
        for cut in range(len(name) - 1, 1, -1):
            head, rest = name[:cut], name[cut:].strip(" -")
            if (head[-1] + name[cut]).isascii() and (head[-1] + name[cut]).isalpha():
                continue
            if not (known := self.find(head)):
                continue
            if Places().covers(name, head):
                return name
            if tail := self._compose(rest):
                # Posts say 갤러리아 for 둔산동 갤러리아, but 유성 터미널 is not any terminal.
                return f"{known} {tail}" if _ANYWHERE.fullmatch(standard(tail)) else tail
        return None

    def _longer(self, name: str) -> list[str]:
        """Known names that this one may be short for: 복합 for 복합터미널, 청공 for 청주공항."""
        if name.isascii() or not 2 <= len(name) <= 4:
            return []
        in_order = re.compile(".*?".join(map(re.escape, name)))
        names = dict.fromkeys([*self._local.values(), *well_known_names()])
        return list(filter(in_order.match, names))[:_MOST_SUGGESTIONS]

    def _near(self, name: str) -> dict[str, int]:
        """Known names by how many letters they differ in: the nearest first, then the groups' own."""
        names = self._local | _well_known() | self._local  # The local names come first, and win.
        if _INITIALS.fullmatch(name):
            return {known: 2 for known in names.values() if _initials(known) == _initials(name)}
        key = _key(name)
        cutoff = 2 if len(key) >= _SHORTEST_MENDED else 1
        near: dict[str, int] = {}
        for found, distance, _ in process.extract(key, list(names), scorer=OSA.distance, score_cutoff=cutoff):
            near.setdefault(names[found], int(distance))
        return near


@lru_cache(maxsize=16_384)
def find_slip(name: str) -> str | None:
    """The well-known name that this one is a letter away from."""
    key = _key(_respelt(name))
    if len(key) < _SHORTEST_MENDED:
        return _well_known().get(key)
    found = process.extractOne(key, _well_known_keys(), scorer=OSA.distance, score_cutoff=1)
    return _well_known()[found[0]] if found else None


@cache
def well_known_names() -> list[str]:
    return Path(__file__).with_name("places.txt").read_text(encoding="utf-8").splitlines()


@cache
def _well_known() -> dict[str, str]:
    return _index(well_known_names())


@cache
def _well_known_keys() -> list[str]:
    return list(_well_known())


def _index(names: Iterable[str]) -> dict[str, str]:
    """Each name under its spelling and under its sound. Of two that share a key, the first counts."""
    index: dict[str, str] = {}
    for name in names:
        for key in filter(None, (_key(name), _sound(name), _sound(standard(name)))):
            index.setdefault(key, name)
    return index


@lru_cache(maxsize=16_384)
def _key(name: str) -> str:
    """Hangul as the parts of its syllables, so that a slip of one key is a difference of one."""
    if name.isascii():
        return _sound(standard(name))
    return unicodedata.normalize("NFD", standard(name).replace(" ", ""))


@lru_cache(maxsize=16_384)
def _sound(name: str) -> str:
    # Each word apart, for "Seoul station" is not pronounced as 서울역 is.
    letters = "".join(
        romanize(word) for word in re.findall("역$|[가-힣]+?(?=역$)|[가-힣]+|[a-z0-9]+", name.lower())
    )
    return _ALIKE_LETTERS.sub(lambda found: _ALIKE[found[0]], letters)


@lru_cache(maxsize=16_384)
def _is_misspelt(name: str) -> bool:
    """One post's slip must not make that slip a known name."""
    known = None if _key(name) in _well_known() else find_slip(name)
    return bool(known and _initials(known) == _initials(name) and not _is_in_the_dictionary(name))


def _respelt(name: str) -> str:
    """With slips mended in the English words for kinds of place: "airpot", "staton"."""

    def mend(word: re.Match[str]) -> str:
        found = process.extractOne(word[0].lower(), _ENGLISH_KINDS, scorer=OSA.distance, score_cutoff=1)
        return str(found[0]) if found else word[0]

    return re.sub("[A-Za-z]{5,}", mend, name)


@lru_cache(maxsize=16_384)
def _initials(name: str) -> str:
    return "".join(unicodedata.normalize("NFKD", syllable)[0] for syllable in name)


def _is_in_the_dictionary(name: str) -> bool:
    """Mecab knows some 30,000 places."""
    first, *_ = found = morphemes(name)
    return first.sense == "지명" and (len(found) == 1 or Places().covers(name, first.text))
