"""Failures whose message is one line that names the cause and says what to do."""


class MlError(Exception):
    pass


class DataError(MlError):
    """A file or a set of examples cannot be used."""


class ModelError(MlError):
    """A model is missing, damaged or unfit for the job."""
