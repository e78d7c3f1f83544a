"""The two characters that a rule's match can start with, so that the lexer tries few rules at each place."""

import re
from collections.abc import Iterator
from string import digits

OPENING = 2

# An escape, a class, a group's opening or one character; then its quantifier.
_PIECE = re.compile(r"(\\.|\[(?:\\.|[^]])*]|\(\?<?[=!:]|.)((?:[?*+]|\{[\d,]+})?)\??")
_RANGE = re.compile(r"(.)-(.)")
_ZERO_WIDTH = ("\\b", "^", "$")


def openings(source: str) -> set[str]:
    """A match of one character gives just that. Flags, named groups and negated classes are not known."""
    return _group(iter(_PIECE.findall(source)), is_wanted=True)


def quick_to_search(source: str) -> str:
    """The same pattern, which gives up at once where the character could start none of its alternatives."""
    return f"(?=[{re.escape(''.join(sorted({opening[0] for opening in openings(source)})))}])(?:{source})"


def _group(pieces: Iterator[tuple[str, str]], *, is_wanted: bool) -> set[str]:
    """Reads on to the group's end. One that takes no character, or comes too late, is not wanted."""
    found: set[str] = set()
    unfinished = {""} if is_wanted else set()
    for piece, quantifier in pieces:
        if piece == ")":
            return _repeated(found | unfinished, quantifier)
        if piece == "|":
            found, unfinished = found | unfinished, {""} if is_wanted else set()
            continue
        if piece.startswith("("):
            following = _group(pieces, is_wanted=bool(unfinished) and piece in ("(", "(?:")) or {""}
        elif unfinished and piece not in _ZERO_WIDTH:
            following = _repeated(set(_characters(piece)), quantifier)
        else:
            continue
        grown = _joined(unfinished, following)
        unfinished = {start for start in grown if len(start) < OPENING}
        found |= grown - unfinished
    return found | unfinished


def _repeated(starts: set[str], quantifier: str) -> set[str]:
    twice = _joined(starts, starts) if quantifier not in ("", "?") else set()
    return starts | twice | ({""} if quantifier.startswith(("?", "*", "{0")) else set())


def _joined(firsts: set[str], seconds: set[str]) -> set[str]:
    return {(first + second)[:OPENING] for first in firsts for second in seconds}


def _characters(piece: str) -> str:
    piece = piece.replace("\\d", digits)
    if not piece.startswith("["):
        return piece.removeprefix("\\")
    return _RANGE.sub(lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))), piece[1:-1])
