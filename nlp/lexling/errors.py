"""Failures whose message is written for the user."""


class LexlingError(Exception):
    """A failure that a front shows as one line, without a traceback."""


class ModelError(LexlingError):
    """A model file is missing, damaged or of another version."""


class LimitError(LexlingError):
    """The input is past a stated limit."""
