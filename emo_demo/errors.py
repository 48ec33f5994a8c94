"""Errors that a user can cause and mend. Each message names the cause and the remedy."""


class EmoDemoError(Exception):
    """Pages and commands show these as one sentence, with no traceback."""


class InputError(EmoDemoError, ValueError):
    """A text, file or option cannot be used as given."""


class CheckpointError(EmoDemoError):
    """A checkpoint is missing, broken, or cannot be written."""
