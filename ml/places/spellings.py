"""Whether two spellings name one place, with no knowledge of the group."""

import re
import unicodedata
from functools import lru_cache

from ml.patterns import any_of, fold, pattern
from ml.places.names import looks_like_a_place
from ml.places.vocabulary import GATE, NOT_A_NAME, WORDS, one_of
from ml.tokenizers import morphemes

_SAME_AS = WORDS["variants"]["of"]
_WHOLE_WORDS = WORDS["variants"]["whole_words"]
_STANDARD = {variant: name for name, variants in _SAME_AS.items() for variant in (name, *variants)}
_VARIANT = pattern(
    "|".join(
        f"(?<![a-z]){variant}(?![a-z])"
        if variant.isascii()
        else f"(?<![가-힣]){variant}"
        if variant in _WHOLE_WORDS
        else variant
        for variant in sorted(_STANDARD, key=len, reverse=True)
    )
)
# What a name is the same without: "|the |airport", "대전| |역", "정문| 앞|".
_STRAY_SPACE = pattern("(?<!\\S)the | (?=(?:역|대|공항)(?: |$))|(?<=^[동서남북신]) | (?:앞|근처|쪽|방향)$")

# A spot within a place: 정문, 동광장, 3번 출구, 공학관.
_SPOT = (
    f"{GATE}|{one_of('spots')}|(?:[동서남북]부?)?광장|\\d+(?:번(?:출구)?|출|동|호관|층|터미널|게이트)"
    "|(?![대역]|.?박물관)[가-힣0-9]{0,4}(?:관|기숙사|학사|캠)"
)
# What a wish may add to a post's name (오송|역), and what a post may add to a wish's (둔산|동, 인천|공항).
_STATION_OR_SPOT = pattern(f"(?:역|백화점)?(?:{_SPOT}){{0,3}}")
_INSIDE = pattern(f"(?:역|공항|(?:고속|시외|복합|종합)?터미널|시내|시청|백화점|동|시)?(?:{_SPOT}){{0,3}}")
# A wish for a kind of place is met by any of that kind. An airport's 2터미널 is no bus terminal.
_KINDS = {kind: pattern(f"(?<![12]){kind}" if kind == "터미널" else kind) for kind in WORDS["kinds"]}
_KINDS["학교"] = pattern(
    f"학교|{one_of('universities.endings')}|(?<![가-힣])(?:국립|한국)?{one_of('universities.stems')}대"
    "|(?<=[a-z])대"  # standard spelling of "Hanbat University"
)
_ON_CAMPUS = pattern(f"(?:학교|교내|캠)? ?(?:{GATE}|{one_of('on_campus')})?")
_UNIVERSITY = pattern("([가-힣])[가-힣]{1,2}대")
_FACULTIES = WORDS["universities"]["faculties"]

# The Latin letters for a syllable's three parts, in Unicode's order, and how neighbours change them.
_INITIALS = "g kk n d tt r m b pp s ss - j jj ch k t p h".split()  # noqa: SIM905
_VOWELS = "a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i".split()  # noqa: SIM905
_FINALS = "- k k k n n n t l k m p l l p l m p p t t ng t t k t p t".split()  # noqa: SIM905
_ASSIMILATED = {"ngr": "ngn", "nr": "ll", "lr": "ll", "ln": "ll", "kr": "ngn", "pr": "mn", "mr": "mn"}
# Syllables as Korean has them, in Latin letters: i-tae-won.
_ONSET = "(?:kk|tt|pp|ss|jj|ch|sh|[gkndtrlmbpsjh])?"
_ROMANISED = pattern(f"(?:{_ONSET}[aeiouwy]++(?>ng(?![aeiouwy])|[kntlmp](?![aeiouwy]))?-?)+")
_ENGLISH_PLACE = pattern(f"{one_of('english.words')}|[a-z]\\d+")
# Mecab's tags for verbs, endings, particles, adverbs, exclamations, pronouns and counters.
_NO_NOUN = ("V", "E", "J", "XSV", "XSA", "MA", "IC", "NP", "NNBC")
_ROAD_OR_COAST = pattern("..+(?<!으)로|[김동서남진흥]해")  # Mecab cuts 중앙|로 and 남|해


@lru_cache(maxsize=4096)
def standard(name: str) -> str:
    """One spelling for each everyday variant: "충남대학교 긱사" is "충남대 기숙사"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return _STRAY_SPACE.sub("", _VARIANT.sub(lambda variant: _STANDARD[variant[0]], " ".join(words)))


def covers(wanted: str, written: str) -> bool:
    """Whether someone who wants the one would want the other. Both are in standard spelling."""
    if not wanted or not written:
        return False
    if _is_of_kind(written, wanted) or _is_of_kind(wanted, written):
        return True
    if any(remainder(wanted, tail) is not None for tail in _tails(written)):
        return True
    # The post is the vaguer: 오송 for 오송역, 둔산 for 둔산동, 충남대 for 충남대 정문.
    rest = _after(written, wanted)
    return rest is not None and (rest == "동" or bool(_STATION_OR_SPOT.fullmatch(rest.replace(" ", ""))))


def remainder(place: str, name: str) -> str | None:
    """What `name` adds to `place`, if it is that place or a spot in it: 동광장 of 대전역동광장."""
    rest = _after(place, name)
    return (
        rest if rest is not None and (rest.startswith(" ") or _INSIDE.fullmatch(rest.split(" ")[0])) else None
    )


def is_on_campus(name: str) -> bool:
    """Whether it names a spot without saying whose, as people do of their own: 쪽문, 기숙사."""
    return bool(name and _ON_CAMPUS.fullmatch(name))


def is_surely_a_name(word: str) -> bool:
    """It ends as places do, has a capital, or is a proper noun to the dictionary."""
    if looks_like_a_place(word) or standard(word) in _SAME_AS or word != word.lower():
        return True
    return any(morpheme.tag == "NNP" for morpheme in morphemes(word))


def passes_for_a_name(word: str) -> bool:
    """Whether an unknown word could name a place: 판교 and pangyo could, but not 배고파, 나중에 or asdf."""
    if NOT_A_NAME.fullmatch(fold(word)):
        return False
    if is_surely_a_name(word):
        return True
    if word.isascii():
        return bool(_ROMANISED.fullmatch(word) or _ENGLISH_PLACE.fullmatch(word))
    is_inflected = any(morpheme.tag.startswith(_NO_NOUN) for morpheme in morphemes(word)[-1:])
    return not is_inflected or bool(_ROAD_OR_COAST.fullmatch(word))


def _is_of_kind(name: str, kind: str) -> bool:
    """인천공항 2터미널 is a 공항, and 대전역 동광장 a 역."""
    if kind not in _KINDS:
        return False
    rests = (name[found.end() :] for found in _KINDS[kind].finditer(name))
    return any(rest.startswith(" ") or _STATION_OR_SPOT.fullmatch(rest) for rest in rests if rest[:1] != "역")


def _tails(name: str) -> list[str]:
    """The name from each of its words on, for 영통 is in "수원 영통"."""
    words = name.split(" ")
    return [" ".join(words[start:]) for start in range(len(words))]


def _after(start: str, name: str) -> str | None:
    """The rest of `name`, if it begins with `start`, spaces and script aside."""
    start = start.replace(" ", "")
    if start[0] != name[0] and _sound(start)[:1] != _sound(name[0])[:1]:
        return None
    if _is_short_for(start[:2], name):
        name = _UNIVERSITY.sub("\\1대", name, count=1)
    elif _is_short_for(name[:2], start):
        start = _UNIVERSITY.sub("\\1대", start, count=1)
    across_scripts = start[0].isascii() != name[0].isascii()
    for cut in range(1, len(name) + 1):
        head = name[:cut].replace(" ", "")
        if head == start or (across_scripts and _sound(head) == _sound(start)):
            return name[cut:]
    return None


def _is_short_for(short: str, name: str) -> bool:
    """Students clip a university to its first syllable: 충대, 고대, 단대."""
    return (
        short == f"{name[0]}대"
        and short not in _FACULTIES
        and bool(_UNIVERSITY.match(name))
        and name[1] != "대"
    )


@lru_cache(maxsize=4096)
def _sound(name: str) -> str:
    """Hangul in the Revised Romanisation, near enough to tell that 동대구 is Dongdaegu."""
    letters = ""
    for character in name:
        if "가" <= character <= "힣":
            initial, rest = divmod(ord(character) - ord("가"), len(_VOWELS) * len(_FINALS))
            vowel, final = divmod(rest, len(_FINALS))
            character = (_INITIALS[initial] + _VOWELS[vowel] + _FINALS[final]).replace("-", "")
        letters += character
    return re.sub(any_of(_ASSIMILATED), lambda pair: _ASSIMILATED[pair[0]], letters)
