"""The one exception that users are meant to see."""


class InputError(ValueError):
    """A problem that the user can fix. The command line prints it without a traceback."""
