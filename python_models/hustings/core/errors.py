"""The error that users see without a traceback."""


class InputError(ValueError):
    """Input that cannot be used. The message says where, what, and what to do."""
