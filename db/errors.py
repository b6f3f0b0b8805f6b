class StorageError(Exception):
    """The database could not be opened, read or written. The message names the cause."""


class Locked(StorageError):
    """Another program, such as a database browser, is in the middle of a change."""
