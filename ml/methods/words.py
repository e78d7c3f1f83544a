"""Texts as the words that `similarity` and `topics` count, and the query words among them."""

import difflib
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Literal

from ml.errors import DataError
from ml.files.source import quoted
from ml.normalise import normalise
from ml.tokenizers import Morpheme, morphemes

Keep = Literal["all", "content", "nouns"]
Splitter = Callable[[str], list[str]]

# Prefixes of Mecab's tags. Content is nouns, Latin and Chinese script, roots, verbs and adjectives.
_TAGS: dict[Keep, tuple[str, ...]] = {
    "all": ("",),
    "content": ("NNG", "NNP", "SL", "SH", "XR", "VV", "VA", "UNKNOWN"),
    "nouns": ("N",),
}
_NOT_HANGUL = re.compile("[^가-힣ㄱ-ㅣ]+")
_LARGE_CORPUS = 250_000
"""The number of words from which a minimum count applies in full."""


def as_word(query: str) -> str:
    """A query in the spelling of the vocabulary: "Galaxy S" is galaxys."""
    return "".join(_folded(query).split())


def morpheme_splitter(keep: Keep, *, whole: Collection[str] = (), hangul_only: bool = False) -> Splitter:
    """Splits with Mecab, but keeps the words in `whole` whole: it would cut 운영체제 in two."""
    tags = _TAGS[keep]
    longest_first = sorted(filter(None, whole), key=len, reverse=True)
    pattern = re.compile("|".join(" ?".join(map(re.escape, word)) for word in longest_first) or "(?!)")

    def split(text: str) -> list[str]:
        text = _NOT_HANGUL.sub(" ", _folded(text)) if hangul_only else _folded(text)
        pieces = morphemes(text)
        if ends := {found.start(): found.end() for found in pattern.finditer(text)}:
            pieces = list(_joined(pieces, ends))
        # Interned, a large file's millions of words take a pointer each.
        return [sys.intern(piece.text) for piece in pieces if piece.tag.startswith(tags)]

    return split


def cohesion_splitter(texts: Sequence[str], *, whole: Collection[str] = ()) -> Splitter:
    """Splits each word after the stem whose characters keep together most often in `texts`."""
    from soynlp.tokenizer import LTokenizer
    from soynlp.word import WordExtractor

    extractor = WordExtractor(verbose_points=0)
    extractor.train(map(_folded, texts))
    cohesion = {stem: extractor.cohesion_score(stem)[0] for stem in extractor.L}
    tokenizer = LTokenizer(cohesion | dict.fromkeys(whole, float("inf")))
    return lambda text: list(map(sys.intern, tokenizer.tokenize(_folded(text))))


def minimum_count(
    sentences: Collection[Sequence[str]], queries: Sequence[str], *, exactly: int | None, usually: int
) -> int:
    """How often a word must occur to get a vector. Refuses a query that would then have none.

    Unless it is given exactly, the usual count shrinks with a small corpus, and to keep a rare query.
    """
    counts = Counter(chain.from_iterable(sentences))
    require_known(queries, dict(counts.most_common()))
    rarest = min(queries, key=lambda query: counts[as_word(query)])
    occurrences = counts[as_word(rarest)]
    if exactly is None:
        return max(1, min(usually, usually * counts.total() // _LARGE_CORPUS, occurrences))
    if occurrences < exactly:
        raise DataError(f"{quoted(rarest)} is too rare for --min-count {exactly}; lower it to {occurrences}.")
    return exactly


def require_known(queries: Sequence[str], vocabulary: Collection[str]) -> None:
    """Names each query that is not in `vocabulary`, which has its commonest words first."""
    if unknown := [query for query in queries if as_word(query) not in vocabulary]:
        named = "; ".join(f"{quoted(query)}{_suggestions(as_word(query), vocabulary)}" for query in unknown)
        common = ", ".join(islice((word for word in vocabulary if word[1:] and word.isalpha()), 5))
        advice = f" The commonest words are {common}." if common else ""
        raise DataError(f"Not in the vocabulary: {named}.{advice}")


def _suggestions(word: str, vocabulary: Collection[str]) -> str:
    """Words spelt much like it. Compared jamo by jamo, 택씨 is close to 택시."""
    by_jamo = {unicodedata.normalize("NFD", known): known for known in vocabulary}
    close = difflib.get_close_matches(unicodedata.normalize("NFD", word), by_jamo, n=3, cutoff=0.55)
    return f" (try {', '.join(by_jamo[jamo] for jamo in close)})" if close else ""


def _folded(text: str) -> str:
    return normalise(text).lower()


def _joined(pieces: Sequence[Morpheme], ends: dict[int, int]) -> Iterator[Morpheme]:
    """Makes one noun of each run of morphemes that goes from a key of `ends` to its value."""
    stops = {piece.end: index + 1 for index, piece in enumerate(pieces)}
    index = 0
    while index < len(pieces):
        first = pieces[index]
        if stop := stops.get(ends.get(first.start, -1)):
            text = "".join(piece.text for piece in pieces[index:stop])
            first = first._replace(text=text, tag="NNG", end=ends[first.start])
        yield first
        index = stop or index + 1
