"""The characters that a rule's match can start with, so that the lexer tries few rules at each place."""

import re
from collections.abc import Iterator
from string import digits

# An escape, a class, a group's opening or one character; then its quantifier.
_PIECE = re.compile(r"(\\.|\[(?:\\.|[^]])*]|\(\?<?[=!:]|.)((?:[?*+]|\{[\d,]+})?)\??")
_RANGE = re.compile(r"(.)-(.)")
_ZERO_WIDTH = ("\\b", "^", "$")


def openings(source: str) -> set[str]:
    """Knows as much of the syntax as the rules use: no flags, named groups or classes that are negated."""
    return _group(iter(_PIECE.findall(source)))[0]


def _group(pieces: Iterator[tuple[str, str]]) -> tuple[set[str], bool]:
    """Reads on to the group's end. Gives its first characters, and whether it may match nothing."""
    firsts: set[str] = set()
    may_be_empty, is_at_start = False, True
    for piece, quantifier in pieces:
        if piece == ")":
            return firsts, may_be_empty or is_at_start or _is_optional(quantifier)
        if piece == "|":
            may_be_empty, is_at_start = may_be_empty or is_at_start, True
        elif piece.startswith("("):
            inner, is_skippable = _group(pieces)
            if is_at_start and piece in ("(", "(?:"):  # A look-ahead or look-behind takes no character.
                firsts |= inner
                is_at_start = is_skippable
        elif is_at_start and piece not in _ZERO_WIDTH:
            firsts.update(_characters(piece))
            is_at_start = _is_optional(quantifier)
    return firsts, False


def _is_optional(quantifier: str) -> bool:
    return quantifier.startswith(("?", "*", "{0"))


def _characters(piece: str) -> str:
    piece = piece.replace("\\d", digits)
    if not piece.startswith("["):
        return piece.removeprefix("\\")
    return _RANGE.sub(lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))), piece[1:-1])
