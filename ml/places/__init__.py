"""Everything about places: finding them in a text, mending a tagger's, and comparing their names.

Particles, arrows and "from … to …" say where a ride starts and ends, so no list of places is needed. The
words that help are in words.toml.
"""

from ml.places.aliases import Places, same_place
from ml.places.ends import find, find_named
from ml.places.mending import are_alternatives, is_a_spot_in, is_headed, is_kept_from, mend
from ml.places.names import is_a_detail, looks_like_a_place, mentions
from ml.places.vocabulary import HUB, NEVER_A_NAME, NOT_A_NAME

__all__ = [
    "HUB",
    "NEVER_A_NAME",
    "NOT_A_NAME",
    "Places",
    "are_alternatives",
    "find",
    "find_named",
    "is_a_detail",
    "is_a_spot_in",
    "is_headed",
    "is_kept_from",
    "looks_like_a_place",
    "mend",
    "mentions",
    "same_place",
]
