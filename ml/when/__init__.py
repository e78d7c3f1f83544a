"""The time grammar: `find` picks a post's time words, and `resolve` turns them into a departure window.

korean, english ─► lexing ─► assembling ─► hours, days ─► resolving
                     └─────► finding
"""

from ml.when.finding import find, mend, phrases
from ml.when.resolving import resolve

__all__ = ["find", "mend", "phrases", "resolve"]
