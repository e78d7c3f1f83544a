"""One spelling for characters that look alike, and the way back to the original offsets."""

import re
import unicodedata

# Most chat is printable ASCII, Hangul and single spaces, and matches nothing here. Lone jamo (ㄱㄱ) are
# left alone as well: NFKC would turn them into letters that no keyboard types and Mecab does not know.
_IRREGULAR = re.compile(
    r"""[^!-~가-힣ㄱ-ㅣ](?:
        (?<=\ )\s+                          # a run of white space
      | (?<=[^\S ])\s*
      | (?<=[\u1100-\u1112])[\u1161-\u1175][\u11a8-\u11c2]?   # a syllable in pieces, as macOS writes it
      | (?<=\S)
    )""",
    re.VERBOSE,
)
_REGULAR = re.compile("[ -~가-힣ㄱ-ㅣ]*")
_LINE_BREAK = re.compile(r"[\n\r\x85\u2028\u2029]")
_INVISIBLE = ("Cc", "Cf", "Cs", "Mn", "Me")
_LONGEST_EXPANSION = 4


def normalise(text: str) -> str:
    """Fold width and composition, drop what is invisible, and shorten each run of white space to one."""
    if _REGULAR.fullmatch(text) and "  " not in text:  # quicker than a search that stops at every space
        return text
    return _IRREGULAR.sub(_fold, text)


def origins(text: str) -> list[tuple[int, int]]:
    """For each character of `normalise(text)`, the start and end of what it came from in `text`."""
    found: list[tuple[int, int]] = []
    position = 0
    for match in _IRREGULAR.finditer(text):
        found += [(kept, kept + 1) for kept in range(position, match.start())]
        found += [match.span()] * len(_fold(match))
        position = match.end()
    return found + [(kept, kept + 1) for kept in range(position, len(text))]


def _fold(match: re.Match[str]) -> str:
    piece = match[0]
    if piece.isspace():
        return "\n" if _LINE_BREAK.search(piece) else " "
    if unicodedata.category(piece[0]) in _INVISIBLE:
        return ""
    folded = unicodedata.normalize("NFKC", piece)
    return folded if len(folded) <= _LONGEST_EXPANSION else piece
