"""Where a ride starts and ends, told by particles, arrows and "from … to …" instead of a list of places."""

from ml.routes.ends import find, find_named
from ml.routes.mending import mend
from ml.routes.names import looks_like_a_place, mentions
from ml.routes.stop_words import NOT_A_NAME

__all__ = ["NOT_A_NAME", "find", "find_named", "looks_like_a_place", "mend", "mentions"]
