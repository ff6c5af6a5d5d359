"""The one exception that users are meant to see."""


class InputError(ValueError):
    """A problem that the user can fix. The command line prints it without a traceback."""


def require_at_least(minimum: float, **settings: float) -> None:
    for name, value in settings.items():
        if not value >= minimum:
            raise InputError(f"{name} must be at least {minimum}, got {value}")
