"""What says nothing about a ride, yet would fill much of a short message: links, handles, ㅋㅋㅋㅋㅋㅋ."""

import re

_CLUTTER = re.compile(
    r"""(?:https?://|www\.|open\.kakao\.com/|t\.me/)[!-~]+
      | (?:\b[\w.]{1,64})?@[a-z][\w.]{4,}            # a handle or an address, but not "@ 6" or "@gate"
      | \b01\d[- ]?\d{3,4}[- ]?\d{4}\b
      | </?[a-z]{1,10}> | &[a-z]{2,4};
      | (?P<kept>([^\s\d])\2\2)\2+                   # a run, past its first three
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def without_clutter(text: str) -> str:
    """Spaces take its place, so that every other character keeps its offset."""
    return _CLUTTER.sub(lambda found: (found["kept"] or "").ljust(len(found[0])), text)
