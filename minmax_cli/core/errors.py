"""The ways a request can fail."""


class InputError(ValueError):
    """A position, move or option that cannot be used. The message gives cause and remedy."""


class OutOfTimeError(Exception):
    """The time limit came before the answer."""
