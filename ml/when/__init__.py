"""The time grammar: `find` picks a post's time words, and `resolve` turns them into a departure window.

`lexing` applies the rules of `korean` and `english`. From its tokens, `phrasing`, `finding` and `mending`
choose words; `assembling`, `hours`, `days` and `resolving` work out what they mean.
"""

from ml.when.finding import find
from ml.when.mending import mend
from ml.when.phrasing import Phrase, phrases
from ml.when.resolving import resolve

__all__ = ["Phrase", "find", "mend", "phrases", "resolve"]
