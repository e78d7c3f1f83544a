"""Failures whose message is one line that names the cause and says what to do."""


class StorageError(Exception):
    pass


class Unavailable(StorageError):
    """The database cannot be reached or written just now; the same work may succeed later."""


class WrongKey(StorageError):
    """The stored text was encrypted under another key."""
