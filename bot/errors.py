class TaxipotError(Exception):
    """A failure whose message is one line that names the cause and says what to do."""
