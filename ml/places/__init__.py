"""Where a ride starts and ends, told by particles, arrows and "from … to …" instead of a list of places."""

from ml.places.ends import find, find_named
from ml.places.mending import mend
from ml.places.names import looks_like_a_place, mentions
from ml.places.stop_words import NOT_A_NAME

__all__ = ["NOT_A_NAME", "find", "find_named", "looks_like_a_place", "mend", "mentions"]
